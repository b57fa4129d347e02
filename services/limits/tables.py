"""Whether a new table may be made. Redis keeps the count, so it holds across API processes."""

from domain.errors import Refusal
from services.clock import now_ms
from services.credentials import RetryKey, fingerprint
from services.limits.rates import too_many
from services.store import keys
from services.store.info import info, memory_in
from services.store.link import Link, Script

_ADMIT = Script("admit.lua")
_MINUTE_MS = 60_000


class TableLimits:
    def __init__(self, link: Link, per_minute: int, full_percent: int) -> None:
        self._link = link
        self._per_minute = per_minute
        self._full_percent = full_percent

    async def admit(self, address: str, game_id: str, retry: RetryKey | None = None) -> None:
        """Refuses, or counts the table. A request that has made its table already always passes."""
        made = keys.stream(game_id) if retry is None else keys.claim(retry.key)
        if await self._is_nearly_full() and not await self._link.call("EXISTS", made):
            raise Refusal(
                "store_full",
                "The store is nearly full, and keeps its room for the games under way. Try later.",
                retry_after=30,
            )
        if not self._per_minute:
            return
        wait_ms = await self._link.run(
            _ADMIT,
            [keys.creates(fingerprint(address)), made],
            [now_ms(), _MINUTE_MS, self._per_minute, fingerprint(made)],
        )
        if wait_ms:
            raise too_many("new tables", self._per_minute, wait_ms / 1000)

    async def _is_nearly_full(self) -> bool:
        if not self._full_percent:
            return False
        memory = memory_in(await info(self._link, "memory"))
        return memory is not None and memory.has_reached(self._full_percent)
