"""Hearing that other processes have changed games. A notice is only a hint: the stream is the truth."""

import asyncio
import math
from collections.abc import Callable

import structlog
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from services.store import keys
from services.store.store import Store

log = structlog.get_logger()

_PING_SECONDS = 2
_RETRY_SECONDS = 0.2


async def listen(store: Store, on_change: Callable[[str], None], on_connect: Callable[[], None]) -> None:
    """Runs until cancelled. Notices sent while it was not connected are lost, hence `on_connect`."""
    pool, was_connected = store.source.new_pool(), True
    while True:
        connection = pool.make_connection()
        try:
            async with asyncio.timeout(store.source.timeout):
                await connection.send_command("SUBSCRIBE", keys.CHANGES)
                await connection.read_response()
            was_connected = True
            on_connect()
            await _relay(connection, store, on_change)
        except (RedisError, OSError) as error:
            if was_connected:
                log.warning("live updates lost Redis, and will reconnect", reason=str(error) or "no answer")
            was_connected = False
        finally:
            await connection.disconnect(nowait=True)
        await asyncio.sleep(_RETRY_SECONDS)


async def _relay(connection: AbstractConnection, store: Store, on_change: Callable[[str], None]) -> None:
    patience = _PING_SECONDS + store.source.timeout
    loop = asyncio.get_running_loop()
    pinger = loop.create_task(_keep_pinging(connection))
    try:
        # A connection can die without a word: only the answers to pings show that it lives.
        async with asyncio.timeout(patience) as silence:
            while True:
                reply = await connection.read_response(timeout=math.inf)
                if isinstance(reply, list) and reply[0] == b"message":
                    game_id, _, origin = reply[2].decode(errors="replace").partition(" ")
                    if origin != store.origin:
                        on_change(game_id)
                else:
                    silence.reschedule(loop.time() + patience)
    finally:
        pinger.cancel()
        await asyncio.gather(pinger, return_exceptions=True)


async def _keep_pinging(connection: AbstractConnection) -> None:
    while True:
        await asyncio.sleep(_PING_SECONDS)
        await connection.send_command("PING")
