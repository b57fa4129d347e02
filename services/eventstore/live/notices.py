"""Hearing that other processes have changed streams. A notice is only a hint: the stream is the truth."""

import asyncio
from collections.abc import Callable
from typing import NoReturn

import structlog

from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.adapter import subscribe
from services.eventstore.redis.connections import ConnectionFactory
from services.eventstore.store import EventStore

log = structlog.get_logger()

_RETRY_SECONDS = 0.5


async def listen(
    connections: ConnectionFactory,
    store: EventStore,
    on_change: Callable[[str], None],
    on_gap: Callable[[bool], None],
) -> NoReturn:
    """Runs until cancelled. `on_gap` says that notices may have been lost, and whether it hears them now."""
    pool, was_connected = connections.new_pool(), True

    def on_subscribed() -> None:
        nonlocal was_connected
        was_connected = True
        on_gap(True)

    def on_message(message: bytes) -> None:
        stream_id, _, origin = message.decode(errors="replace").partition(" ")
        if origin != store.origin:
            on_change(stream_id)

    while True:
        try:
            await subscribe(pool, store.channel, connections.timeout, on_subscribed, on_message)
        except StoreUnavailable as error:
            if was_connected:
                log.warning("live updates lost Redis, and will reconnect", reason=str(error))
            was_connected = False
            on_gap(False)
        await asyncio.sleep(_RETRY_SECONDS)
