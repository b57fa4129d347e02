"""Whether a new table may be made. Redis keeps the count, so it holds across API processes."""

from domain.errors import Refusal
from services.eventstore.redis.client import PipelinedClient, Script
from services.eventstore.redis.info import info, memory_in
from services.eventstore.retries import fingerprint
from services.limits.rates import too_many
from services.process.clock import now_ms

_ADMIT = Script(__package__, "admit.lua")
_MINUTE_MS = 60_000


class TableLimits:
    def __init__(self, client: PipelinedClient, per_minute: int, full_percent: int) -> None:
        self._client = client
        self._per_minute = per_minute
        self._full_percent = full_percent

    async def admit(self, address: str, made: str) -> None:
        """Refuses, or counts the table. A request that has made its table, and so the key `made`, passes."""
        if await self._is_nearly_full() and not await self._client.call("EXISTS", made):
            raise Refusal(
                "store_full",
                "The store is nearly full, and keeps its room for the games under way. Try later.",
                retry_after=30,
            )
        if not self._per_minute:
            return
        wait_ms = await self._client.run(
            _ADMIT,
            [f"tablee:creates:{fingerprint(address)}", made],
            [now_ms(), _MINUTE_MS, self._per_minute, fingerprint(made)],
        )
        if wait_ms:
            raise too_many("new tables", self._per_minute, wait_ms / 1000)

    async def _is_nearly_full(self) -> bool:
        if not self._full_percent:
            return False
        memory = memory_in(await info(self._client, "memory"))
        return memory is not None and memory.has_reached(self._full_percent)
