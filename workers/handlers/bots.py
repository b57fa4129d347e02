"""Plays bots' moves. Thinking takes time, so games that a job has no time for stay due."""

from functools import partial

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.scheduling.leases import NextDue
from services.tables.aggregate import TableStream
from workers.batch import Batch
from workers.handlers.games import commit_due, load


async def play(batch: Batch) -> NextDue:
    async def play_one(game_id: str) -> int | None:
        return await commit_due(batch, await load(batch, game_id), "bots", partial(_choose, batch))

    return await batch.each(play_one)


def _choose(batch: Batch, stream: TableStream, now: int) -> Command | None:
    return due_command(stream.head.state, "bots", now, stream.events) if batch.has_time() else None
