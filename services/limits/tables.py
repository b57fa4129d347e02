"""Whether a new table may be made. Redis keeps the count, so it holds across API processes."""

from domain.errors import Refusal
from services.eventstore.idempotency import fingerprint
from services.eventstore.redis.client import PipelinedClient, Script
from services.limits.rates import too_many
from services.limits.storage import Allowance
from services.process.clock import now_ms

_ADMIT = Script(__package__, "admit.lua")
_MINUTE_MS = 60_000


class TableLimits:
    def __init__(self, client: PipelinedClient, per_minute: int) -> None:
        self._client = client
        self._per_minute = per_minute

    async def admit(
        self, address: str, made: str, allowance: Allowance, ticket: str | None = None, count: int = 1
    ) -> None:
        """Refuses, or counts the table. A request that has made its table, and so the key `made`, passes.

        Where that key serves for one table after another, `ticket` tells their requests apart.
        """
        try:
            allowance.require_space()
        except Refusal:
            if not await self._client.call("EXISTS", made):
                raise
        if not self._per_minute:
            return
        wait_ms = await self._client.run(
            _ADMIT,
            [f"tablee:creates:{fingerprint(address)}", made],
            [now_ms(), _MINUTE_MS, self._per_minute, fingerprint(ticket or made), count],
        )
        if wait_ms:
            raise too_many("new tables", self._per_minute, wait_ms / 1000)
