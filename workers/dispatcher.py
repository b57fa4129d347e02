"""Turns due games into RQ jobs. Every worker has one, and there is no leader."""

import structlog

from services.process.clock import now_ms
from services.scheduling.leases import FAILING_ATTEMPTS, NothingDue
from services.tables.due_sets import VOTES, WORK_SETS
from workers.context import WorkerContext
from workers.handlers import handler_of
from workers.jobs import attend
from workers.rq_adapter import RqWorker

log = structlog.get_logger()

# How often a worker looks for work that has come up since it last looked: soon after a job, and when idle.
# Both are well under the shortest clock, so it knows of every deadline before it falls.
_BUSY_POLL_MS = 10
_IDLE_POLL_MS = 50
_BUSY_FOR_MS = 1000
# A deadline that has passed and was not leased is waiting for the API's next heartbeat.
_HEARTBEAT_POLL_MS = 4
# A job costs far more than counting a vote, so votes gather for this long after one that was not full.
# Under load, a move of Mazad then costs a tenth less.
_VOTES_LINGER_MS = 50


class Dispatcher:
    def __init__(self, context: WorkerContext, rq: RqWorker) -> None:
        self._context = context
        self._rq = rq
        self._batch_sizes = {name: handler_of(WORK_SETS[name]).batch_size for name in context.due_sets}
        self._last_job = self._next_votes = 0

    def dispatch(self) -> float | None:
        """Enqueues one job, or else returns the seconds until it is worth trying again."""
        loop, backend, _ = self._context
        sizes, now = dict(self._batch_sizes), now_ms()
        if 0 < self._next_votes - now <= _VOTES_LINGER_MS:
            del sizes[VOTES.name]
        leased = loop.run_until_complete(backend.due_sets.lease(sizes, now))
        if isinstance(leased, NothingDue):
            now = now_ms()
            poll = _BUSY_POLL_MS if 0 <= now - self._last_job < _BUSY_FOR_MS else _IDLE_POLL_MS
            wait = poll if leased.next_due is None else leased.next_due - now
            return (_HEARTBEAT_POLL_MS if wait < 0 else min(wait, poll)) / 1000
        self._last_job = now_ms()
        name, game_ids, attempt = leased
        if name == VOTES.name and len(game_ids) < sizes[name]:
            self._next_votes = self._last_job + _VOTES_LINGER_MS
        if attempt >= FAILING_ATTEMPTS:
            log.warning("a game keeps failing", game_id=game_ids[0], queue=name, attempt=attempt)
        queue = WORK_SETS[name].queue
        self._rq.enqueue(queue, attend, [queue, game_ids], f"{len(game_ids)} due", {"due_set": name})
        return None
