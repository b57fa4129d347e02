"""Taking due streams for a while. A lease ends with the next append, or runs out and is taken again."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from services.eventstore import keys
from services.eventstore.clock import StoreClock
from services.eventstore.redis.client import PipelinedClient, Script
from services.process.clock import now_ms

_LEASE = Script(__package__, "../eventstore/lua/clock.lua", "lua/lease.lua")
_LONGEST_LEASE_MS = 60_000
# Leases without an append. A killed worker explains two, but seldom more.
FAILING_ATTEMPTS = 3


class Lease(NamedTuple):
    due_set: str
    stream_ids: list[str]
    # Above 1, the one stream here was leased before and nothing came of it.
    attempt: int


class NothingDue(NamedTuple):
    next_due: int | None


class DueSets:
    """The set named `deadlines` waits for the API's heartbeat."""

    def __init__(self, client: PipelinedClient, clock: StoreClock, lease_ms: int, deadlines: str) -> None:
        self._clock = clock
        self._deadlines = keys.due(deadlines)
        self._client = client
        self._lease_ms = lease_ms

    async def lease(self, batch_sizes: Mapping[str, int], now: int) -> Lease | NothingDue:
        """Leases the oldest streams of the first of these sets in which any is due."""
        asked, longest = now_ms(), max(self._lease_ms, _LONGEST_LEASE_MS)
        clock, *reply = await self._client.run(
            _LEASE,
            [keys.HEARTBEAT, keys.ATTEMPTS, *map(keys.due, batch_sizes)],
            [now, self._lease_ms, longest, self._deadlines, *batch_sizes.values()],
        )
        self._clock.take(clock, asked)
        if reply[0] == 0:
            return NothingDue(None if reply[1] < 0 else reply[1])
        return Lease(list(batch_sizes)[reply[0] - 1], [each.decode() for each in reply[2]], reply[1])

    async def hand_back(self, name: str, stream_id: str, until: int) -> None:
        """Ends a lease without reading the stream. At worst, a worker then looks at it for nothing."""
        await asyncio.gather(
            self._client.call("ZADD", keys.due(name), "XX", until, stream_id),
            self._client.call("HDEL", keys.ATTEMPTS, stream_id),
        )

    async def earliest(self, names: Iterable[str]) -> int | None:
        firsts = await asyncio.gather(
            *(self._client.call("ZRANGE", keys.due(name), 0, 0, "WITHSCORES") for name in names)
        )
        return min((int(float(first[1])) for first in firsts if first), default=None)
