"""Deadlines: ends a turn or a poll whose time has run out, and gives back the time that an outage took."""

import asyncio

from domain.table import clocks
from domain.table.commands import Command, Extend
from domain.table.due_commands import due_command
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
        if clocks.is_owed_time(table, clock.resumed):
            return Extend(max(now, clock.resumed))
        if clock.last_beat is not None and clock.last_beat < clocks.due(table)["timers"]:
            # An outage may have begun just before the deadline.
            return None
        return due_command(table, "timers", now, stream.events)

    streams, _ = await asyncio.gather(batch.load(), clock.read())
    await batch.commit(streams, choose, until=now_ms() + _FOLLOW_UP_MS, is_deadline=True)
