"""Makes reviews, a slice at a time, so that whatever people wait for at a table goes first."""

from services.eventstore.errors import NotFound, StillLoading
from services.process.clock import now_ms
from workers.handlers.batch import STEPS_A_JOB, Batch

# Other work waits this long, and for the turn that is being judged.
_SLICE_MS = 20


async def handle(batch: Batch) -> None:
    for game_id in batch.game_ids:
        with batch.contained(game_id):
            await _advance(batch, game_id)


async def _advance(batch: Batch, game_id: str) -> None:
    backend = batch.backend
    try:
        # The workers' own repository drops the past steps.
        game = await backend.repository.load(game_id, STEPS_A_JOB)
    except NotFound:
        await backend.reviews.discard(game_id)
    except StillLoading:
        await batch.postpone(game_id, 0)
    else:
        due = await backend.reviews.advance(game, now_ms() + _SLICE_MS)
        if due is not None:
            backend.work.count_step(batch.label, max(0, now_ms() - due))
