"""Counts the ballots of a closed vote."""

from collections.abc import Sequence

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.tables.aggregate import TableStream
from services.wiring import Backend
from workers.handlers.batch import Batch

BATCH_SIZE = 100


async def handle(backend: Backend, game_ids: list[str], more_urgent: Sequence[str] = ()) -> None:
    await Batch(backend.repository, "votes", _choose).process(game_ids)


def _choose(stream: TableStream, now: int) -> Command | None:
    return due_command(stream.head.state, "votes", now, stream.events)
