"""One handler for each kind of due work."""

from collections.abc import Awaitable, Callable

from services.tables.due_sets import REPORTS, ROOMS, SEEKERS, DueSet
from workers.handlers import bots, rooms, seekers, timers, votes
from workers.handlers.batch import Batch

# By queue, most urgent first.
HANDLERS: dict[str, Callable[[Batch], Awaitable[None]]] = {
    "timers": timers.handle,
    "votes": votes.handle,
    "bots": bots.handle,
}
_OWN_HANDLERS = {SEEKERS: seekers.handle, ROOMS: rooms.handle, REPORTS: rooms.handle_reports}
# As many games as one job can see to in a moment, so that a backlog stays in the due sets.
BATCH_SIZES = {"timers": 100, "votes": 100, "bots": 32}


def handler_of(due_set: DueSet) -> Callable[[Batch], Awaitable[None]]:
    return _OWN_HANDLERS.get(due_set, HANDLERS[due_set.queue])
