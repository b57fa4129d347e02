"""All that Tablée does with redis-py below its client: raw connections, and a Sentinel subclass.

The version is capped, and tests/services/eventstore/redis/test_adapter.py holds what this assumes.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.sentinel import MasterNotFoundError, SentinelManagedConnection
from redis.exceptions import (
    ConnectionError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
)

from services.eventstore.errors import CommandRefused, StoreFull, StoreUnavailable, UnknownScript
from services.process.tasks import cancel_all

_PING_SECONDS = 2
_ASK_SECONDS = 0.5
# Commands wait while it asks, so silent Sentinels get no more than this share of the time.
_ASKING_SHARE = 0.2


async def exchange(pool: ConnectionPool, commands: bytes, replies: Sequence[asyncio.Future[Any]]) -> None:
    """Sends packed commands in one write. Unlike redis-py's pipeline, it gives each caller its own reply."""
    connection, is_replica = await pool.get_connection(), False
    try:
        await connection.send_packed_command(commands, check_health=False)
        for reply in replies:
            try:
                result = await connection.read_response()
            except ResponseError as error:
                # Redis 6.2 wraps this error in that of the script which met it.
                is_replica |= isinstance(error, ReadOnlyError) or "-READONLY " in str(error)
                if not reply.done():
                    reply.set_exception(_refusal(error))
            else:
                if not reply.done():
                    reply.set_result(result)
        if is_replica:
            # A failover: the next connection will find the new master.
            await connection.disconnect(nowait=True)
    except BaseException:
        await connection.disconnect(nowait=True)
        raise
    finally:
        await pool.release(connection)


def _refusal(error: ResponseError) -> StoreUnavailable:
    if isinstance(error, OutOfMemoryError) or "OOM command not allowed" in str(error):
        return StoreFull(str(error))
    return (UnknownScript if isinstance(error, NoScriptError) else CommandRefused)(str(error))


async def subscribe(
    pool: ConnectionPool,
    channel: str,
    patience: float,
    on_subscribed: Callable[[], None],
    on_message: Callable[[bytes], None],
) -> NoReturn:
    """Raises `StoreUnavailable` when the connection is lost. redis-py's PubSub would hide the gap."""
    connection, loop, pinger = pool.make_connection(), asyncio.get_running_loop(), None
    try:
        # A connection can die without a word: only the answers to pings show that it lives.
        async with asyncio.timeout(patience) as silence:
            await connection.send_command("SUBSCRIBE", channel)
            while True:
                reply = await connection.read_response(timeout=math.inf)
                if isinstance(reply, list) and reply[0] == b"message":
                    on_message(reply[2])
                    continue
                silence.reschedule(loop.time() + _PING_SECONDS + patience)
                if pinger is None:
                    pinger = loop.create_task(_keep_pinging(connection))
                    on_subscribed()
    except (RedisError, OSError) as error:
        raise StoreUnavailable(str(error) or "no answer") from error
    finally:
        if pinger is not None:
            await cancel_all([pinger])
        await connection.disconnect(nowait=True)


async def _keep_pinging(connection: AbstractConnection) -> None:
    while True:
        await asyncio.sleep(_PING_SECONDS)
        await connection.send_command("PING")


def master_address(pool: ConnectionPool) -> tuple[str, int]:
    """Where a pool that follows the Sentinels last connected."""
    host, port = pool.master_address  # type: ignore[attr-defined]
    return host, int(port)


class MasterConnection(SentinelManagedConnection):
    """Follows the master that the Sentinels name.

    redis-py asks them only as it connects, but a replaced master takes writes, all lost, for many seconds.
    """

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
