"""A worker's loop: it feeds RQ from the due sets, runs RQ's jobs, and outlives Redis's outages."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress

import structlog
import uvloop

from services.backend import Backend
from services.eventstore.errors import StoreUnavailable
from services.monitoring.processes import this_release
from services.sweeps.packing import Packing
from services.sweeps.retention import Retention
from services.tables.due_sets import WORK_SETS
from workers.context import WorkerContext, current_worker
from workers.dispatcher import Dispatcher
from workers.handlers import HANDLERS
from workers.rq_adapter import RqWorker, rq_worker

log = structlog.get_logger()

_HEARTBEAT_SECONDS = 1
_RETRY_SECONDS = 0.25


class Worker:
    """`run` works until `stop` is called, from a signal handler or another thread."""

    def __init__(
        self,
        backend: Backend,
        queues: Collection[str] = HANDLERS,
        on_turn: Callable[[], None] = lambda: None,
    ) -> None:
        self._backend = backend
        self._queues = tuple(queue for queue in HANDLERS if queue in queues)
        self._on_turn = on_turn
        self._loop = uvloop.new_event_loop()
        due_sets = tuple(name for name, each in WORK_SETS.items() if each.queue in queues)
        self._context = WorkerContext(self._loop, backend, due_sets)
        self._sweeps: tuple[Retention, Packing] = (
            Retention(backend.store, backend.settings.retention_days),
            Packing(backend.store, backend.packer, backend.settings.pack_seconds),
        )
        self._is_stopping = False
        self._is_cut_off = False

    def stop(self) -> None:
        self._is_stopping = True

    def run(self) -> None:
        current_worker.set(self._context)
        try:
            self._loop.run_until_complete(self._backend.require_fit_redis())
            log.info("worker started", queues=",".join(self._queues), release=this_release())
            while not self._is_stopping:
                self._on_turn()
                try:
                    with rq_worker(self._backend.connections, self._queues) as rq:
                        self._work(rq)
                except StoreUnavailable as error:
                    self._note_outage(error)
                    self._sweep_until(time.monotonic() + _RETRY_SECONDS)
        finally:
            self._loop.run_until_complete(self._backend.close())
            self._loop.close()
        log.info("worker stopped")

    def _work(self, rq: RqWorker) -> None:
        dispatcher, next_heartbeat = Dispatcher(self._context, rq), 0.0
        busy_since = time.perf_counter()
        while not self._is_stopping:
            self._on_turn()
            if rq.is_suspended or time.monotonic() >= next_heartbeat:
                next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS
                rq.heartbeat(self._loop.run_until_complete(self._report()))
                self._note_outage(None)
            if rq.is_suspended:
                time.sleep(_RETRY_SECONDS)
            elif rq.has_jobs:
                if (label := rq.run_next_job()) is not None:
                    self._backend.work.count_busy(label, time.perf_counter() - busy_since)
            elif self._is_sweep_due:
                self._sweep_if_due()
                dispatcher.dispatch()
            elif (pause := dispatcher.dispatch()) is None:
                # Leasing and enqueueing count as part of the job.
                continue
            else:
                rq.clean_up()
                time.sleep(pause)
            busy_since = time.perf_counter()
        self._loop.run_until_complete(self._backend.work.send())

    async def _report(self) -> dict[str, str | float]:
        """Sends its counts, and gives what `status` shows of it."""
        backend = self._backend
        fields, *_ = await asyncio.gather(
            backend.processes.worker_fields(), backend.work.send(), backend.store.clock.read()
        )
        return fields

    @property
    def _is_sweep_due(self) -> bool:
        return any(each.is_due for each in self._sweeps)

    def _sweep_if_due(self) -> None:
        for each in self._sweeps:
            if each.is_due:
                self._loop.run_until_complete(each.sweep())

    def _sweep_until(self, end: float) -> None:
        """RQ cannot start on a full Redis, and sweeps are what frees it."""
        with suppress(StoreUnavailable):
            while self._is_sweep_due and time.monotonic() < end:
                self._sweep_if_due()
        time.sleep(max(0, end - time.monotonic()))

    def _note_outage(self, error: Exception | None) -> None:
        """Logs the start and the end of an outage, not each try in between."""
        if error is not None and not self._is_cut_off:
            log.warning("the worker cannot use Redis, and will keep trying", reason=str(error))
        elif error is None and self._is_cut_off:
            log.info("the worker can use Redis again")
        self._is_cut_off = error is not None
