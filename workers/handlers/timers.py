"""Deadlines: ends a turn or a poll whose time has run out, and gives back the time that an outage took."""

import asyncio
from itertools import starmap

from domain.outages import time_lost
from domain.table import clocks
from domain.table.commands import Command, Extend
from domain.table.due_commands import due_command
from services.eventstore.clock import StoreClock
from services.process.clock import now_ms
from services.tables.aggregate import TableStream
from workers.handlers.batch import Batch

# Bots that still owe their answers to a poll give them one after another, and the poll then closes.
_FOLLOW_UP_MS = 100


async def handle(batch: Batch) -> None:
    clock = batch.backend.store.clock

    def choose(stream: TableStream, now: int) -> Command | None:
        table = stream.head.state
        if clock.is_outage:
            return None
        now = max(now, clock.resumed, stream.imported_at)
        if (lost := clocks.time_owed(table, clock.outages_of(stream), now)) is not None:
            return Extend(now, lost)
        if clock.last_beat is not None and clock.last_beat < clocks.due(table)["timers"]:
            # An outage may have begun just before the deadline.
            return None
        return due_command(table, "timers", now, stream.events)

    streams, _ = await asyncio.gather(batch.load(), clock.read())
    spared = {each.id: left for each in streams if (left := _time_to_abandonment(each, clock)) > 0}
    await asyncio.gather(
        batch.commit(
            [each for each in streams if each.id not in spared],
            choose,
            until=now_ms() + _FOLLOW_UP_MS,
            is_deadline=True,
        ),
        *starmap(batch.postpone, spared.items()),
    )


def _time_to_abandonment(stream: TableStream, clock: StoreClock) -> int:
    """For a table that is due to be abandoned, what is left of the time that outages took from it."""
    table, now = stream.head.state, now_ms()
    if table.has_ended or clocks.deadline(table) is not None or now < (due := clocks.abandonment(table)):
        return 0
    return due + time_lost(clock.outages_of(stream), clocks.idle_since(table), now) - now
