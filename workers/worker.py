"""An RQ worker that feeds itself from the due sets, and outlives Redis's outages."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import rq
import structlog
import uvloop
from redis.client import Pipeline
from redis.exceptions import RedisError
from rq import worker_registration
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from domain.table.clocks import QUEUES, Queue
from services.settings import Settings
from services.store import keys
from services.store.info import clock_offset
from services.store.link import StoreUnavailable
from services.store.source import RedisSource
from services.wiring import open_games
from workers.dispatcher import Dispatcher
from workers.jobs import Workshop, workshop
from workers.retention import Retention

log = structlog.get_logger()

_HEARTBEAT_SECONDS = 2
# A worker that has been silent for this long drops out of RQ's list of workers.
_PRESENCE_SECONDS = 10
_RETRY_SECONDS = 0.25


class Worker:
    """`run` works until `stop` is called, from a signal handler or another thread."""

    def __init__(self, settings: Settings, source: RedisSource, queues: Collection[Queue] = QUEUES) -> None:
        self._settings = settings
        self._source = source
        self._queues = tuple(queue for queue in QUEUES if queue in queues)
        self.stopping = False
        self._is_cut_off = False

    def stop(self) -> None:
        self.stopping = True

    def run(self) -> None:
        shop = Workshop(uvloop.new_event_loop(), open_games(self._settings, self._source), self._queues)
        workshop.set(shop)
        retention = Retention(shop.games.store, self._settings.retention_days)

        def sweep_if_due() -> None:
            if retention.is_due:
                shop.loop.run_until_complete(retention.sweep())

        log.info("worker started", queues=",".join(self._queues))
        try:
            # RQ gives up when Redis goes away, so each outage ends one of its workers and starts another.
            while not self.stopping:
                try:
                    # Here too, because RQ cannot start on a full Redis, and a sweep is what frees it.
                    sweep_if_due()
                    with self._source.new_client() as client:
                        _RqWorker(self, shop, client, self._settings.lease_seconds, sweep_if_due).work()
                except (RedisError, OSError, StoreUnavailable) as error:
                    self.note_outage(error)
                time.sleep(0 if self.stopping else _RETRY_SECONDS)
        finally:
            shop.loop.run_until_complete(shop.games.store.close())
            shop.loop.close()
        log.info("worker stopped")

    def note_outage(self, error: Exception | None) -> None:
        """Logs the start and the end of an outage, not each try in between."""
        if error is not None and not self._is_cut_off:
            log.warning("the worker cannot use Redis, and will keep trying", reason=str(error))
        elif error is None and self._is_cut_off:
            log.info("the worker can use Redis again")
        self._is_cut_off = error is not None


class _RqWorker(rq.SimpleWorker):
    """Under `appendfsync always` each write of RQ's is a disk sync, so this one makes few."""

    def __init__(
        self, owner: Worker, shop: Workshop, client: Any, lease_seconds: float, chore: Callable[[], None]
    ) -> None:
        if threading.current_thread() is not threading.main_thread():
            self.death_penalty_class = TimerDeathPenalty
        super().__init__(shop.queues, connection=client, serializer=JSONSerializer)
        self._owner = owner
        self._shop = shop
        self._chore = chore
        self._dispatcher = Dispatcher(shop, {queue.name: queue for queue in self.queues}, lease_seconds)
        self._next_heartbeat = 0.0

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, rq.Queue] | None:
        # After a job, and on each heartbeat, it also looks for jobs that another worker left in the queues.
        looks = True
        try:
            while not self._owner.stopping:
                looks = self._beat_if_due() or looks
                self._chore()
                pause = self._dispatcher.dispatch()
                self._owner.note_outage(None)
                if (pause is None or looks) and (found := self._dequeue()) is not None:
                    return found
                looks = False
                time.sleep(pause or 0)
        except (RedisError, StoreUnavailable) as error:
            self._owner.note_outage(error)
        return None

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        try:
            super().execute_job(job, queue)
        except (RedisError, StoreUnavailable) as error:
            # The job's games are taken again when their lease ends.
            self._owner.note_outage(error)

    def _finalize_failure(self, job: Job, queue: rq.Queue, execution: Execution, exc_info: Any) -> None:
        """An outage is not the job's failure, and RQ could not record one anyway."""
        if isinstance(exc_info[1], RedisError | StoreUnavailable):
            raise exc_info[1]
        super()._finalize_failure(job, queue, execution, exc_info)

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        # RQ's own line would quote the exception's message.
        log.error("a job failed", queue=job.origin, exc_info=exc_info)

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        """Does nothing: `_beat_if_due` beats by the clock, not several times a job."""

    def set_state(self, state: str, pipeline: Pipeline | None = None) -> None:
        self._state = state

    def check_for_suspension(self, burst: bool) -> None:
        """Does nothing: to hold work back, stop the worker."""

    def bootstrap(self, *_: object, **__: object) -> None:
        """Leaves logging as it is, and starts no thread for RQ's remote commands."""
        self.register_birth()  # type: ignore[no-untyped-call]

    def teardown(self) -> None:
        with suppress(RedisError):
            super().teardown()  # type: ignore[no-untyped-call]

    def _install_signal_handlers(self) -> None:
        """Does nothing: signals belong to whoever owns the process."""

    def _set_connection(self, connection: Any) -> Any:
        # RQ would lengthen the socket timeout for blocking reads, which this worker never makes.
        return connection

    def _dequeue(self) -> tuple[Job, rq.Queue] | None:
        return rq.Queue.dequeue_any(self.queues, None, self.connection, serializer=self.serializer)

    def _beat_if_due(self) -> bool:
        if time.monotonic() < self._next_heartbeat:
            return False
        self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
        offset = self._shop.loop.run_until_complete(clock_offset(self._shop.games.store.link))
        with self.connection.pipeline() as pipeline:
            # Registers afresh each time, in case RQ's keys were wiped.
            pipeline.hset(self.key, mapping={**self.serialize(), keys.CLOCK_OFFSET_FIELD: offset})
            worker_registration.register(self, pipeline)
            super().heartbeat(_PRESENCE_SECONDS, pipeline)
            pipeline.execute()
        return True
