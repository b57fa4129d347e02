"""When clients were last seen. Each is also in a due set, so that a worker notices when it has gone."""

import asyncio
from collections.abc import Iterable

from services.eventstore import keys
from services.eventstore.redis.client import PipelinedClient, Script
from services.process.clock import now_ms

_FORGET = Script(__package__, "lua/forget_presence.lua")


class Presence:
    def __init__(self, client: PipelinedClient, due_set: str, lasts_ms: int) -> None:
        self._client = client
        self._due = keys.due(due_set)
        self._lasts_ms = lasts_ms

    async def mark(self, members: Iterable[str]) -> None:
        now, call = now_ms(), self._client.call
        replies = []
        for member in members:
            # In this order, a `forget` that comes between the two changes nothing.
            replies.append(call("SET", _last_seen(member), now, "PX", 2 * self._lasts_ms))
            replies.append(call("ZADD", self._due, "NX", now + self._lasts_ms, member))
        await asyncio.gather(*replies)

    async def last_seen(self, member: str) -> int:
        """0 if that was long ago."""
        return int(await self._client.call("GET", _last_seen(member)) or 0)

    async def forget(self, member: str, last_seen: int) -> None:
        """Does nothing if it has been seen since."""
        await self._client.run(_FORGET, [_last_seen(member), self._due, keys.ATTEMPTS], [member, last_seen])


def _last_seen(member: str) -> str:
    return f"tablee:seen:{member}"
