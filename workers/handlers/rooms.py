"""Rooms: makes and steers their tables, and takes in the results."""

from services.scheduling.leases import NextDue
from workers.batch import SLICE_MS, Batch


async def reconcile(batch: Batch) -> NextDue:
    async def reconcile_one(room_id: str) -> int:
        # A long room takes several jobs to load. While it is held here, no cache is too small for it.
        room = await batch.backend.rooms.load(room_id, batch.most_steps)
        return await batch.backend.reconciler.reconcile(room.id, SLICE_MS / 1000)

    return await batch.each(reconcile_one, "room")


async def report(batch: Batch) -> NextDue:
    """A room that does not expect a result yet, or is imported later, will find it by itself."""
    backend = batch.backend

    async def report_one(game_id: str) -> None:
        # Its counts are made from all its steps.
        game = await backend.repository.load(game_id, batch.most_steps)
        await backend.reconciler.record_results(
            await backend.rooms.load(game.head.state.room or "", batch.most_steps), [game_id]
        )

    return await batch.each(report_one)
