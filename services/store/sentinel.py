"""A connection that follows the master which the Sentinels name."""

import math
import time
from collections.abc import Iterable

from redis.asyncio.sentinel import MasterNotFoundError, SentinelManagedConnection
from redis.exceptions import ConnectionError

_ASK_SECONDS = 0.5
# Commands wait while it asks, so silent Sentinels get no more than this share of the time.
_ASKING_SHARE = 0.2


class MasterConnection(SentinelManagedConnection):
    """redis-py asks only as it connects, but a replaced master takes writes, all lost, for many seconds."""

    _next_asking = 0.0

    async def connect_to(self, address: tuple[str, int]) -> None:
        # Not in the middle of the handshake.
        self._next_asking = math.inf
        await super().connect_to(address)  # type: ignore[no-untyped-call]
        self._next_asking = time.monotonic() + _ASK_SECONDS

    async def connect(self) -> None:
        """The pool calls this before each use, so commands move to a new master without failing."""
        await self._leave_if_replaced()
        await super().connect()  # type: ignore[no-untyped-call]

    async def send_packed_command(
        self, command: bytes | str | Iterable[bytes], check_health: bool = True
    ) -> None:
        if not self.is_connected:
            # Left to itself, redis-py would skip the Sentinels here, and dial localhost.
            await self.connect()
        elif await self._leave_if_replaced():
            # A subscriber must know that it has to subscribe again.
            raise ConnectionError("the Sentinels name another master")
        await super().send_packed_command(command, check_health)

    async def _leave_if_replaced(self) -> bool:
        asked = time.monotonic()
        if not self.is_connected or asked < self._next_asking:
            return False
        try:
            master = await self.connection_pool.get_master_address()
        except MasterNotFoundError:
            return False
        finally:
            self._next_asking = asked + max(_ASK_SECONDS, (time.monotonic() - asked) / _ASKING_SHARE)
        if master == (self.host, self.port):
            return False
        await self.disconnect(nowait=True)
        return True
