"""Makes reviews, a slice at a time, so that whatever people wait for at a table goes first."""

from services.eventstore.errors import NotFound
from services.process.clock import now_ms
from services.scheduling.leases import NextDue
from workers.batch import SLICE_MS, Batch


async def advance(batch: Batch) -> NextDue:
    backend = batch.backend

    async def advance_one(game_id: str) -> int | None:
        try:
            # The workers' own repository drops the past steps.
            game = await backend.repository.load(game_id, batch.most_steps)
        except NotFound:
            await backend.reviews.discard(game_id)
            raise
        # If this stores anything, its append sets when the review is next due.
        if (due := await backend.reviews.advance(game, now_ms() + SLICE_MS)) is not None:
            batch.count_step(due)
        return due

    return await batch.each(advance_one)
