"""All that Tablée does with RQ. tests/workers/test_rq_adapter.py holds what this assumes of it.

RQ's own loop, `Worker.work`, makes about 17 round trips to Redis around each job, and most are disk syncs.
So this calls RQ's public methods itself, in pipelines, and makes 4.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import rq
import structlog
from redis.client import Pipeline
from redis.exceptions import RedisError
from rq import worker_registration
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.suspension import WORKERS_SUSPENDED
from rq.timeouts import JobTimeoutException, TimerDeathPenalty
from rq.worker import WorkerStatus

from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.connections import ConnectionFactory

log = structlog.get_logger()

_JOB_TIMEOUT_SECONDS = 20
_JOB_LIFETIME_SECONDS = 300
# A worker that has been silent for this long drops out of RQ's list of workers.
_PRESENCE_SECONDS = 10


class _Worker(rq.SimpleWorker):
    @property
    def connection_timeout(self) -> int:
        """RQ would raise the socket timeout to 7 minutes, for blocking reads that are never made here."""
        return 0


class RqWorker:
    """Each exchange with Redis also brings `is_suspended` and `has_jobs` up to date."""

    def __init__(self, worker: rq.SimpleWorker) -> None:
        self._worker = worker
        self._queues = {queue.name: queue for queue in worker.queues}
        self._with_jobs: list[rq.Queue] = []
        self._enqueued: Job | None = None
        self.is_suspended = False

    @property
    def has_jobs(self) -> bool:
        return bool(self._with_jobs)

    def heartbeat(self, fields: Mapping[Any, str | float]) -> None:
        """Registers afresh each time, in case RQ's keys were wiped. `fields` go into the worker's hash."""
        worker = self._worker
        with self._pipeline() as pipeline:
            pipeline.hset(worker.key, mapping={**worker.serialize(), **fields})
            worker_registration.register(worker, pipeline)
            worker.set_state(WorkerStatus.SUSPENDED if self.is_suspended else WorkerStatus.IDLE, pipeline)
            worker.heartbeat(_PRESENCE_SECONDS, pipeline)

    def enqueue(
        self,
        queue: str,
        function: Callable[..., object],
        arguments: list[Any],
        description: str,
        meta: dict[str, str],
    ) -> None:
        with self._pipeline() as pipeline:
            self._enqueued = self._queues[queue].enqueue_call(
                function,
                args=arguments,
                description=description,
                meta=meta,
                timeout=_JOB_TIMEOUT_SECONDS,
                ttl=_JOB_LIFETIME_SECONDS,
                result_ttl=0,
                failure_ttl=_JOB_LIFETIME_SECONDS,
                pipeline=pipeline,
            )

    def run_next_job(self) -> Any:
        """Gives the result, if any, of the most urgent job: not always the one that this worker enqueued."""
        queue, job = self._with_jobs.pop(0), self._enqueued
        if (job_id := self._worker.connection.lpop(queue.key)) is None:
            return None
        if job is None or job.id.encode() != job_id:
            job = queue.fetch_job(job_id.decode())  # type: ignore[union-attr]
        if job is None:
            self._with_jobs.insert(0, queue)
            return None
        return self._perform(job, queue)

    def clean_up(self) -> None:
        """Now and then, removes what killed workers have left. It takes many round trips."""
        if self._worker.should_run_maintenance_tasks:
            self._worker.run_maintenance_tasks()  # type: ignore[no-untyped-call]

    def _perform(self, job: Job, queue: rq.Queue) -> Any:
        worker = self._worker
        with self._pipeline() as pipeline:
            execution = Execution.create(job, worker.get_heartbeat_ttl(job), pipeline, worker.name)
            job.prepare_for_execution(worker.name, pipeline)
            worker.set_state(WorkerStatus.BUSY, pipeline)
        began = time.monotonic()
        try:
            with worker.death_penalty_class(job.timeout or _JOB_TIMEOUT_SECONDS, JobTimeoutException):
                result = job.perform()
        except StoreUnavailable:
            # An outage is not the job's failure, and RQ could not record one anyway.
            raise
        except Exception as error:
            log.exception("a job failed", queue=queue.name)
            # The exception's message could hold a card.
            worker.handle_job_failure(job, queue, exc_string=type(error).__name__, execution=execution)
            self.heartbeat({})
            return None
        with self._pipeline() as pipeline:
            worker.cleanup_execution(job, pipeline, execution)
            # `job.delete` would make round trips of its own.
            pipeline.delete(job.key)
            worker.increment_successful_job_count(pipeline)
            worker.increment_total_working_time(timedelta(seconds=time.monotonic() - began), pipeline)
            worker.set_state(WorkerStatus.IDLE, pipeline)
            worker.heartbeat(_PRESENCE_SECONDS, pipeline)
        return result

    @contextmanager
    def _pipeline(self) -> Iterator[Pipeline]:
        queues = self._worker.queues
        with self._worker.connection.pipeline() as pipeline:
            yield pipeline
            pipeline.exists(WORKERS_SUSPENDED)
            for queue in queues:
                pipeline.llen(queue.key)
            is_suspended, *lengths = pipeline.execute()[-1 - len(queues) :]
        self.is_suspended = bool(is_suspended)
        self._with_jobs = [queue for queue, length in zip(queues, lengths, strict=True) if length]


def current_job_meta() -> dict[str, str]:
    job = rq.get_current_job()
    return {} if job is None else job.meta


@contextmanager
def rq_worker(connections: ConnectionFactory, queues: Sequence[str]) -> Iterator[RqWorker]:
    """Registered with RQ inside the `with`, from which Redis's errors come as `StoreUnavailable`."""
    try:
        with connections.new_client() as client:
            worker = _Worker(
                queues, connection=client, serializer=JSONSerializer, worker_ttl=_PRESENCE_SECONDS
            )
            if threading.current_thread() is not threading.main_thread():
                # RQ's usual timeout is a signal, which only the main thread can get.
                worker.death_penalty_class = TimerDeathPenalty
            worker.register_birth()  # type: ignore[no-untyped-call]
            try:
                yield RqWorker(worker)
            finally:
                with suppress(RedisError):
                    worker.register_death()  # type: ignore[no-untyped-call]
    except (RedisError, OSError) as error:
        raise StoreUnavailable(str(error)) from error
