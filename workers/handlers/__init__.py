"""One handler for each kind of due work."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from services.tables.due_sets import REPORTS, REVIEWS, ROOMS, SEEKERS, DueSet
from workers.handlers import bots, reviews, rooms, seekers, timers, votes
from workers.handlers.batch import Batch


class Handler(NamedTuple):
    handle: Callable[[Batch], Awaitable[None]]
    # As many as one job can see to in a moment, so that a backlog stays in the due sets.
    batch_size: int = 100


# By queue, most urgent first.
HANDLERS = {
    "timers": Handler(timers.handle),
    "votes": Handler(votes.handle),
    "bots": Handler(bots.handle, 32),
}
_OWN_HANDLERS = {
    SEEKERS: Handler(seekers.handle),
    ROOMS: Handler(rooms.handle),
    REPORTS: Handler(rooms.handle_reports),
    REVIEWS: Handler(reviews.handle, 1),
}


def handler_of(due_set: DueSet) -> Handler:
    return _OWN_HANDLERS.get(due_set, HANDLERS[due_set.queue])
