"""Turns due games into RQ jobs. Every worker has one, and there is no leader."""

from collections.abc import Mapping

import rq
import structlog

from services.clock import now_ms
from services.monitoring.figures import FAILING_ATTEMPTS
from services.store.leases import NothingDue, lease
from workers.jobs import Workshop, attend

log = structlog.get_logger()

# How often a worker looks for work that has come up since it last looked: soon after a job, and when idle.
# Both are well under the shortest clock, so it knows of every deadline before it falls.
_BUSY_POLL_MS = 10
_IDLE_POLL_MS = 50
_BUSY_FOR_MS = 1000
_JOB_TIMEOUT_SECONDS = 20
_JOB_LIFETIME_SECONDS = 300


class Dispatcher:
    def __init__(self, workshop: Workshop, queues: Mapping[str, rq.Queue], lease_seconds: float) -> None:
        self._workshop = workshop
        self._queues = queues
        self._last_job = 0
        self._lease_ms = round(lease_seconds * 1000)

    def dispatch(self) -> float | None:
        """Enqueues one job, or else returns the seconds until it is worth trying again."""
        loop, games, names = self._workshop
        leased = loop.run_until_complete(lease(games.store.link, names, now_ms(), self._lease_ms))
        if isinstance(leased, NothingDue):
            now = now_ms()
            poll = _BUSY_POLL_MS if 0 <= now - self._last_job < _BUSY_FOR_MS else _IDLE_POLL_MS
            return max(0, poll if leased.next_due is None else min(leased.next_due - now, poll)) / 1000
        self._last_job = now_ms()
        if leased.attempt >= FAILING_ATTEMPTS:
            log.warning(
                "a game keeps failing", game_id=leased.game_ids[0], queue=leased.queue, attempt=leased.attempt
            )
        queue = self._queues[leased.queue]
        with queue.connection.pipeline() as pipeline:
            queue.enqueue_call(
                attend,
                args=(leased.queue, leased.game_ids),
                description=f"{len(leased.game_ids)} due",
                timeout=_JOB_TIMEOUT_SECONDS,
                ttl=_JOB_LIFETIME_SECONDS,
                result_ttl=0,
                failure_ttl=_JOB_LIFETIME_SECONDS,
                pipeline=pipeline,
            )
            pipeline.execute()
        return None
