"""Who may add to a store that is filling up, with anything but the moves of games that people are playing.

From `TABLEE_STORE_FULL_PERCENT` nobody may. The last eighth below that is closed to an address that has
itself added an eighth of it today and yesterday, so that others can still open tables.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.errors import Refusal
from domain.instants import DAY_MS
from services.eventstore.errors import StoreUnavailable
from services.eventstore.idempotency import fingerprint
from services.eventstore.redis.client import PipelinedClient, Script
from services.limits.memory import StoreMemory
from services.process.clock import now_ms

_USAGE = Script(__package__, "usage.lua")
_SHARE = 1 / 8


class Allowance(NamedTuple):
    # The account that pays for what is added. None if Redis has no limit, so that nothing is counted.
    account: str | None = None
    is_store_full: bool = False
    is_share_spent: bool = False

    def require_share(self) -> None:
        """For what a table needs once it has been admitted: its first joins, and its start."""
        if self.is_share_spent:
            raise _full("The store is filling up, and your address has used its share. Try later.")

    def require_space(self) -> None:
        if self.is_store_full:
            raise _full("The store is nearly full, and keeps its room for the games under way. Try later.")
        self.require_share()


class StorageQuota:
    """An account is a client's address. A game of bots alone draws on that of whoever started it."""

    def __init__(self, client: PipelinedClient, memory: StoreMemory) -> None:
        self._client = client
        self._memory = memory

    async def of_address(self, address: str) -> Allowance:
        [allowance] = await self._allowances([fingerprint(address)])
        return allowance

    async def of_games(self, game_ids: Sequence[str]) -> list[Allowance]:
        return await self._allowances([_game_field(game_id) for game_id in game_ids])

    async def charge(self, allowance: Allowance, size: int, *, also_for: str | None = None) -> None:
        """`also_for` is a game whose growth this account pays for from now on."""
        if allowance.account is None:
            return
        game_field = "" if also_for is None else _game_field(also_for)
        # What is being paid for is stored already.
        with suppress(StoreUnavailable):
            await self._client.run(_USAGE, _days(), [allowance.account, size, game_field, 2 * DAY_MS])

    async def _allowances(self, fields: list[str]) -> list[Allowance]:
        if (memory := await self._memory.limited()) is None or memory.limit is None:
            return [Allowance()] * len(fields)
        percent = self._memory.full_percent
        if not memory.has_reached(percent * (1 - _SHARE)):
            return [Allowance(each) for each in fields]
        share = memory.limit * percent / 100 * _SHARE
        used = await asyncio.gather(*(self._client.run(_USAGE, _days(), [each, 0, "", 0]) for each in fields))
        is_full = memory.has_reached(percent)
        return [Allowance(each, is_full, size >= share) for each, size in zip(fields, used, strict=True)]


def _days() -> list[str]:
    """Hashes, kept for two days: the bytes that each account has added, and which account pays for a game."""
    today = now_ms() // DAY_MS
    return [f"tablee:usage:{today}", f"tablee:usage:{today - 1}"]


def _game_field(game_id: str) -> str:
    return f"game:{fingerprint(game_id)}"


def _full(detail: str) -> Refusal:
    return Refusal("store_full", detail, retry_after=30)
