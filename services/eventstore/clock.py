"""The clock that every process of the service follows, and the API's heartbeat, which Redis holds with it.

The time is Redis's own, so no other computer's clock matters. If Redis's clock is set back, the service's
keeps a lead over it, and gives that up by running 5% slow.

An outage is a gap of over 2 s in the heartbeat: no API process could write, so nobody could move.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

import structlog

from domain.outages import Outage
from services.eventstore import keys
from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.client import PipelinedClient, Script
from services.eventstore.stream import LoadedStream
from services.process import clock

log = structlog.get_logger()

_READ = Script(__package__, "lua/clock.lua", "lua/read_clock.lua")
_BEAT = Script(__package__, "lua/clock.lua", "lua/probe.lua", "lua/beat.lua")
TRY_WRITE = Script(__package__, "lua/probe.lua", "lua/try_write.lua")

# The heartbeat is written this often, and also just after each deadline.
_WRITE_MS = 500
# How soon it looks again. No clock is shorter than the longest pause, so it knows of a deadline in time.
_SHORTEST_PAUSE_MS, _LONGEST_PAUSE_MS = 20, 200


class StoreClock:
    """The heartbeat as this process last read it."""

    def __init__(self, client: PipelinedClient) -> None:
        self._client = client
        # None if no API process has ever written one, as with release 0.1.0.
        self.last_beat: int | None = None
        # When the latest outage ended, or 0.
        self.resumed = 0
        self._outages = b""
        self.is_outage = False
        self.lead_ms = 0

    async def read(self) -> None:
        asked = clock.now_ms()
        self.take(await self._client.run(_READ, [keys.HEARTBEAT], []), asked)

    def take(self, reply: Sequence[Any], asked: int) -> None:
        """Takes in the clock of a script that was sent at `asked`."""
        now, last_beat, self.resumed, is_outage, self.lead_ms, self._outages = reply
        self.last_beat, self.is_outage = None if last_beat < 0 else last_beat, bool(is_outage)
        clock.follow(now, asked)

    def outages_of(self, stream: LoadedStream[Any]) -> list[Outage]:
        """The latest outages that have ended. For an imported stream, all the time before that is one."""
        outages = [Outage(*map(int, each.split(b"-"))) for each in self._outages.split()]
        return [*outages, Outage(0, stream.imported_at)] if stream.imported_at else outages


class Heartbeat:
    """An API process's proof that it can write.

    `due_sets` begins with the two whose members may be owed time: the set of deadlines, then that of rounds.
    After an outage, those due within `soon_ms` are looked at at once.
    """

    def __init__(
        self, client: PipelinedClient, store_clock: StoreClock, due_sets: Sequence[str], soon_ms: int
    ) -> None:
        self._client = client
        self._clock = store_clock
        self._keys = [keys.HEARTBEAT, keys.PROBE, *map(keys.due, due_sets)]
        self._soon_ms = soon_ms
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True

    async def beat(self) -> int | None:
        """Gives the time of the next deadline."""
        if await self._client.waits_for_replica():
            # First, so that no beat is stored while moves cannot be acknowledged.
            await self._client.write(TRY_WRITE, [keys.PROBE], [])
        asked = clock.now_ms()
        reply, next_deadline = await self._client.run(_BEAT, self._keys, [_WRITE_MS, self._soon_ms])
        self._clock.take(reply, asked)
        return None if next_deadline < 0 else next_deadline

    async def keep_beating(self) -> None:
        could_write = True
        while not self._is_stopped:
            pause = _LONGEST_PAUSE_MS
            try:
                if (deadline := await self.beat()) is not None:
                    # A timer may fire a millisecond early.
                    pause = max(_SHORTEST_PAUSE_MS, min(pause, deadline + 2 - clock.now_ms()))
                if not could_write:
                    log.info("this API process can write to Redis again")
                could_write = True
            except StoreUnavailable as error:
                if could_write:
                    log.warning("this API process cannot write to Redis", reason=str(error))
                could_write = False
            await asyncio.sleep(pause / 1000)
