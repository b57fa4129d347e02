"""Deletes games some time after they have ended. Any number of workers may do so at once."""

import asyncio
import time

import structlog

from domain.instants import DAY_MS
from services.eventstore.store import EventStore
from services.process.clock import now_ms
from services.tables.deletion import ended_before, expire_game
from services.tables.due_sets import REPORTS

log = structlog.get_logger()

# Few enough that a deadline never waits long behind them.
_BATCH = 50
_SWEEP_SECONDS = 2


class Retention:
    def __init__(self, store: EventStore, days: float) -> None:
        self._store = store
        self._kept_ms = days * DAY_MS
        self._next_sweep = 0.0

    @property
    def is_due(self) -> bool:
        return self._kept_ms > 0 and time.monotonic() >= self._next_sweep

    async def sweep(self) -> None:
        self._next_sweep = time.monotonic() + _SWEEP_SECONDS
        expired = await ended_before(self._store, int(max(0, now_ms() - self._kept_ms)), _BATCH)
        if any(await asyncio.gather(*map(self._delete, expired))) and len(expired) >= _BATCH:
            self._next_sweep = 0

    async def _delete(self, game_id: str) -> bool:
        """False if it must wait, until its room has its result."""
        if await self._store.indexes.is_due(REPORTS.name, game_id):
            return False
        if await expire_game(self._store, game_id):
            log.info("game deleted after its retention", game_id=game_id)
        return True
