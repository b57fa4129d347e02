"""Rooms: makes and steers their tables, and takes in the results. A batch here names rooms or ended games."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from services.eventstore.errors import NotFound
from services.eventstore.store import Projection
from services.tables.aggregate import TableStream
from workers.handlers.batch import Batch

# Then other work has a turn.
_SLICE_SECONDS = 0.05


async def handle(batch: Batch) -> None:
    await asyncio.gather(*(_reconcile(batch, room_id) for room_id in batch.game_ids))


async def handle_reports(batch: Batch) -> None:
    by_room = defaultdict(list)
    # Their counts are made from all their steps.
    for game in await batch.load(with_past=True):
        by_room[game.head.state.room].append(game)
    await asyncio.gather(*(_report(batch, room_id, games) for room_id, games in by_room.items()))


async def _reconcile(batch: Batch, room_id: str) -> None:
    with batch.contained(room_id, "room"):
        try:
            await batch.backend.reconciler.reconcile(room_id, _SLICE_SECONDS)
        except NotFound:
            await batch.backend.rooms.release(room_id, None)


async def _report(batch: Batch, room_id: str | None, games: list[TableStream]) -> None:
    """A room that does not expect a result yet, or is imported later, will find it by itself."""
    backend, done = batch.backend, Projection({batch.due_set.name: None})
    ended = {game.id: game.head.stamp for game in games}
    with batch.contained(room_id or "", "room"):
        with suppress(NotFound):
            await backend.reconciler.record_results(await backend.rooms.load(room_id or ""), ended)
        await asyncio.gather(*(backend.store.append(each, stamp, [], done) for each, stamp in ended.items()))
