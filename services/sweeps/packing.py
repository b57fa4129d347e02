"""Packs games some time after they have ended. Any number of workers may do so at once."""

import random
import time
from collections.abc import AsyncIterator

import structlog

from domain.errors import Unreadable
from services.eventstore.cold.packer import Packer
from services.eventstore.indexes import Position
from services.eventstore.store import EventStore
from services.process.clock import now_ms
from services.tables import keys

log = structlog.get_logger()

_BATCH = 200
_SWEEP_SECONDS = 1
# Short enough that a deadline never waits long behind it.
_SLICE_SECONDS = 0.005
# A game can be imported behind the place that a sweep has reached, so sweeps start again from the oldest.
# The more games there are, the more seldom: this long for each.
_REST_SECONDS = 0.01


class Packing:
    def __init__(self, store: EventStore, packer: Packer, seconds: float) -> None:
        self._store = store
        self._packer = packer
        self._wait_ms = round(seconds * 1000)
        # Release 0.1.0 cannot read a packed game, so an upgrade has this long to finish.
        self._next_sweep = time.monotonic() + seconds
        self._work: AsyncIterator[None] | None = None
        self._reached: dict[str, Position] = {}
        self._start_again_at = 0.0

    @property
    def is_due(self) -> bool:
        return self._work is not None or time.monotonic() >= self._next_sweep

    async def sweep(self) -> None:
        """Goes on with the sweep for a few milliseconds."""
        # Put back only if it has not failed.
        work, self._work = self._work or self._whole_sweep(), None
        began = time.monotonic()
        self._next_sweep = began + _SWEEP_SECONDS
        async for _ in work:
            if time.monotonic() - began > _SLICE_SECONDS:
                self._work = work
                return

    async def _whole_sweep(self) -> AsyncIterator[None]:
        is_from_oldest, games = time.monotonic() >= self._start_again_at, 0
        if is_from_oldest:
            self._reached = dict.fromkeys(keys.ENDED, Position(0))
        stop = Position(now_ms() - self._wait_ms + 1)
        for index in keys.ENDED:
            while batch := await self._store.indexes.members_between(
                index, self._reached[index], stop, _BATCH
            ):
                async for _ in self._pack([each.member for each in batch]):
                    yield
                self._reached[index], games = batch[-1].next, games + len(batch)
                yield
        if is_from_oldest:
            self._start_again_at = time.monotonic() + games * _REST_SECONDS

    async def _pack(self, game_ids: list[str]) -> AsyncIterator[None]:
        unpacked = await self._packer.unpacked(game_ids)
        # Other workers have the same list.
        random.shuffle(unpacked)
        for game_id in unpacked:
            try:
                async for _ in self._packer.in_pages(game_id):
                    yield
            except Unreadable as error:
                log.debug("a game cannot be packed", game_id=game_id, reason=str(error))
            yield
