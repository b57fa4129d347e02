"""Plays bots' moves. Thinking takes time, so a job stops as soon as more urgent work comes up."""

import asyncio

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.process.clock import now_ms
from services.tables.aggregate import TableStream
from workers.handlers.batch import Batch

# Shorter than the shortest clock, so every deadline that falls within a job is known when it starts.
_SLICE_MS = 100
# A person's bot that falls due meanwhile waits this long.
_BACKGROUND_SLICE_MS = 40
_NO_SPACE_MS = 5000


async def handle(batch: Batch) -> None:
    await (_play_alone if batch.due_set.is_background else _play_with_people)(batch)


async def _play_with_people(batch: Batch) -> None:
    due_sets = batch.backend.due_sets
    streams, urgent, waiting = await asyncio.gather(
        batch.load(), due_sets.earliest(batch.more_urgent), due_sets.earliest([batch.due_set.name])
    )
    end = _end_of_slice(_SLICE_MS, urgent)
    # A game makes a second move only while no game outside this batch has waited longer.
    await _play(batch, streams, end, until=min(end, waiting or end))


async def _play_alone(batch: Batch) -> None:
    """Nobody waits for these games, so they stand still while the store has no room for them."""
    quota = batch.backend.quota
    streams, urgent, found = await asyncio.gather(
        batch.load(), batch.backend.due_sets.earliest(batch.more_urgent), quota.of_games(batch.game_ids)
    )
    allowances = dict(zip(batch.game_ids, found, strict=True))
    held = {id_ for id_, each in allowances.items() if each.is_store_full or each.is_share_spent}
    end = _end_of_slice(_BACKGROUND_SLICE_MS, urgent)
    await asyncio.gather(
        _play(batch, [stream for stream in streams if stream.id not in held], end, until=end),
        *(batch.postpone(stream.id, _NO_SPACE_MS) for stream in streams if stream.id in held),
    )
    await asyncio.gather(*(quota.charge(allowances[id_], size) for id_, size in batch.stored.items() if size))


def _end_of_slice(milliseconds: int, urgent: int | None) -> int:
    end = now_ms() + milliseconds
    return end if urgent is None else min(end, urgent)


async def _play(batch: Batch, streams: list[TableStream], end: int, until: int) -> None:
    """Makes at least one decision. Games that there is no time for keep their places in the due set."""
    has_decided = False

    def choose(stream: TableStream, now: int) -> Command | None:
        nonlocal has_decided
        if has_decided and now >= end:
            return None
        command = due_command(stream.head.state, "bots", now, stream.events)
        has_decided |= command is not None
        return command

    await batch.commit(streams, choose, until=until)
