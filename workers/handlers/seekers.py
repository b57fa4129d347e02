"""Frees the seats of seekers who have gone. A batch here names seekers, not games."""

import asyncio
from contextlib import suppress

from domain.errors import Unreadable
from domain.table.commands import Command, Leave
from services.eventstore.errors import NotFound
from services.matchmaking.seekers import GONE_AFTER_MS, Seeker, waiting_seekers
from services.process.clock import now_ms
from services.tables.aggregate import TableStream
from workers.handlers.batch import Batch


async def handle(batch: Batch) -> None:
    await batch.backend.store.clock.read()
    await asyncio.gather(*(_look_for(batch, Seeker.named(member)) for member in batch.game_ids))


async def _look_for(batch: Batch, seeker: Seeker) -> None:
    backend, clock = batch.backend, batch.backend.store.clock

    def plan(stream: TableStream) -> Command | None:
        seat = waiting_seekers(stream).get(seeker)
        return None if seat is None else Leave(now_ms(), seat)

    with batch.contained(seeker.game_id):
        last_seen = await backend.presence.last_seen(seeker.member)
        # Nobody can be seen during an outage.
        gone_at = (now_ms() if clock.is_outage else max(last_seen, clock.resumed)) + GONE_AFTER_MS
        if gone_at > now_ms():
            await batch.postpone(seeker.member, gone_at - now_ms())
            return
        with suppress(NotFound, Unreadable):
            # The workers' own repository drops the past steps, which say whose each seat is.
            await backend.repository.commit(seeker.game_id, plan)
        await backend.presence.forget(seeker.member, last_seen)
