"""Counts the ballots of a closed vote."""

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.scheduling.leases import NextDue
from services.tables.aggregate import TableStream
from workers.batch import Batch
from workers.handlers.games import commit_due, load


async def count(batch: Batch) -> NextDue:
    async def count_one(game_id: str) -> int | None:
        return await commit_due(batch, await load(batch, game_id), "votes", _choose)

    return await batch.each(count_one)


def _choose(stream: TableStream, now: int) -> Command | None:
    return due_command(stream.head.state, "votes", now, stream.events)
