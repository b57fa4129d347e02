"""Plays bots' moves. Thinking takes time, so games that a job has no time for stay due."""

from functools import partial

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.process.clock import now_ms
from services.scheduling.leases import NextDue
from services.tables.aggregate import TableStream
from workers.batch import Batch
from workers.handlers.games import commit_due, load

_NO_SPACE_MS = 5000


async def play(batch: Batch) -> NextDue:
    async def play_one(game_id: str) -> int | None:
        return await commit_due(batch, await load(batch, game_id), "bots", partial(_choose, batch))

    return await batch.each(play_one)


async def play_alone(batch: Batch) -> NextDue:
    """Nobody waits for these games, so they stand still while the store has no room for them."""
    quota = batch.backend.quota
    allowances = dict(zip(batch.ids, await quota.of_games(batch.ids), strict=True))

    async def play_one(game_id: str) -> int | None:
        stream, allowance = await load(batch, game_id), allowances[game_id]
        if allowance.is_store_full or allowance.is_share_spent:
            return now_ms() + _NO_SPACE_MS
        sizes: list[int] = []
        next_due = await commit_due(batch, stream, "bots", partial(_choose, batch), sizes)
        if sizes:
            await quota.charge(allowance, sum(sizes))
        return next_due

    return await batch.each(play_one)


def _choose(batch: Batch, stream: TableStream, now: int) -> Command | None:
    return due_command(stream.head.state, "bots", now, stream.events) if batch.has_time() else None
