"""The due sets that tables wait in. Games of bots alone have their own, which workers serve last."""

from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from domain.table import clocks
from domain.table.state import Table


class DueSet(NamedTuple):
    queue: clocks.Queue
    is_background: bool = False
    # For a set whose members are not games.
    own_name: str | None = None

    @property
    def name(self) -> str:
        return self.own_name or (f"background:{self.queue}" if self.is_background else self.queue)


DEADLINES, VOTES = DueSet("timers"), DueSet("votes")
# By name, most urgent first. Bots miss no deadline, so the background has no timers.
DUE_SETS = {
    each.name: each
    for each in (DEADLINES, VOTES, DueSet("bots"), DueSet("votes", True), DueSet("bots", True))
}
SEEKERS = DueSet("timers", own_name="seekers")
# Games that have ended, and whose rooms have not heard. And rooms.
REPORTS = DueSet("timers", own_name="reports")
ROOMS = DueSet("timers", own_name="rooms")
# Someone is looking at a screen, so these go before games of bots alone.
REVIEWS = DueSet("bots", is_background=True, own_name="reviews")
# All that workers serve, in the same order.
WORK_SETS = {
    each.name: each
    for each in sorted(
        [DEADLINES, ROOMS, REPORTS, REVIEWS, *DUE_SETS.values(), SEEKERS], key=attrgetter("is_background")
    )
}


def due_with_background(table: Table) -> Mapping[str, int]:
    due = clocks.due(table)
    # A paused game waits only to be abandoned.
    if table.has_people or table.paused:
        return {str(queue): time for queue, time in due.items()}
    return {DueSet(queue, True).name: time for queue, time in due.items() if queue != DEADLINES.queue}
