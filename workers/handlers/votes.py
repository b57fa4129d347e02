"""Counts the ballots of a closed vote."""

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.tables.aggregate import TableStream
from workers.handlers.batch import Batch


async def handle(batch: Batch) -> None:
    await batch.commit(await batch.load(), _choose)


def _choose(stream: TableStream, now: int) -> Command | None:
    return due_command(stream.head.state, "votes", now, stream.events)
