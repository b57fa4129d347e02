"""Taking due games for a while. A lease ends with the game's next append, or runs out and is taken again."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from domain.table.clocks import Queue
from services.store import keys
from services.store.link import Link, Script

_LEASE = Script("lease.lua")
_LONGEST_LEASE_MS = 60_000
# As many games as one job can see to in a moment, so that the backlog stays in the due sets.
_BATCH: dict[Queue, int] = {"timers": 100, "votes": 100, "bots": 32}


class Lease(NamedTuple):
    queue: Queue
    game_ids: list[str]
    # Above 1, the one game here was leased before and nothing came of it.
    attempt: int


class NothingDue(NamedTuple):
    next_due: int | None


async def lease(link: Link, queues: Sequence[Queue], now: int, lease_ms: int) -> Lease | NothingDue:
    """Leases from the first of these queues that has due games."""
    reply = await link.run(
        _LEASE,
        [keys.ATTEMPTS, *map(keys.due, queues)],
        [now, lease_ms, max(lease_ms, _LONGEST_LEASE_MS), *(_BATCH[queue] for queue in queues)],
    )
    if reply[0] == 0:
        return NothingDue(None if reply[1] < 0 else reply[1])
    return Lease(queues[reply[0] - 1], [game_id.decode() for game_id in reply[2]], reply[1])


async def earliest_due(link: Link, queues: Sequence[Queue]) -> int | None:
    firsts = await asyncio.gather(
        *(link.call("ZRANGE", keys.due(queue), 0, 0, "WITHSCORES") for queue in queues)
    )
    return min((int(float(first[1])) for first in firsts if first), default=None)
