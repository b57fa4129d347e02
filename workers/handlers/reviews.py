"""Makes reviews, a slice at a time, so that whatever people wait for at a table goes first."""

from services.eventstore.errors import NoSpace, NotFound
from services.process.clock import now_ms
from services.scheduling.leases import NextDue
from workers.batch import SLICE_MS, Batch

# A slice that cannot be stored is wasted, so it is seldom tried again.
_HELD_MS = 60_000


async def advance(batch: Batch) -> NextDue:
    backend = batch.backend

    async def advance_one(game_id: str) -> int | None:
        try:
            game = await backend.repository.load(game_id, batch.most_steps)
        except NotFound:
            await backend.reviews.discard(game_id)
            raise
        try:
            # If this stores anything, its append sets when the review is next due.
            due = await backend.reviews.advance(game, now_ms() + SLICE_MS, batch.follow)
        except NoSpace:
            return now_ms() + _HELD_MS
        if due is not None:
            batch.count_step(due)
        return due

    return await batch.each(advance_one)
