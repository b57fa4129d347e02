"""What the commands that use the store share: their settings, and finding Redis."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tablee.failure import fail, wrong_call

if TYPE_CHECKING:
    from services.eventstore.redis.connections import ConnectionFactory
    from services.settings import Settings
    from services.wiring import Backend

T = TypeVar("T")

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Where `tablee serve` keeps its Redis's files.  [default: ./tablee-data]"
    ),
]

SOCKET_NAME = "redis.sock"


def read_settings(data: Path | None = None) -> "Settings":
    from pydantic import ValidationError

    from services.settings import Settings

    try:
        return Settings() if data is None else Settings(data=data)
    except ValidationError as error:
        first = error.errors()[0]
        wrong_call(f"TABLEE_{str(first['loc'][0]).upper()}: {first['msg'].removeprefix('Value error, ')}.")


def configured_redis(settings: "Settings") -> "ConnectionFactory | None":
    """The Redis that the settings name, if they name one."""
    from services.eventstore.redis.connections import at_url, through_sentinels

    url, password, sentinel_password = (
        None if secret is None else secret.get_secret_value()
        for secret in (settings.redis_url, settings.redis_password, settings.sentinel_password)
    )
    timeout = settings.redis_timeout_seconds
    if settings.sentinels:
        if url is not None:
            wrong_call("Set TABLEE_REDIS_URL or TABLEE_SENTINELS, not both.")
        return through_sentinels(
            settings.sentinels, settings.sentinel_master, timeout, password, sentinel_password
        )
    try:
        return None if url is None else at_url(url, timeout, password)
    except ValueError:
        wrong_call(
            "TABLEE_REDIS_URL is not a Redis URL. It starts with redis://, rediss:// or unix://, "
            "and its password is percent-encoded."
        )


def has_redis(settings: "Settings") -> bool:
    return configured_redis(settings) is not None or (settings.data / SOCKET_NAME).exists()


def find_redis(settings: "Settings") -> "ConnectionFactory":
    """The Redis in the settings, else that of a `tablee serve` on the data folder. It has answered."""
    from services.eventstore.redis.connections import at_url

    connections = configured_redis(settings)
    if connections is None:
        if not has_redis(settings):
            fail(
                f"No Redis to use. Set TABLEE_REDIS_URL, or run `tablee serve --data {settings.data}` first."
            )
        connections = at_url(socket_url(settings.data), settings.redis_timeout_seconds)
    await_redis(connections)
    return connections


def with_backend(data: Path | None, work: Callable[["Backend"], Awaitable[T]]) -> T:
    import asyncio

    from services.eventstore.errors import StoreFull, StoreUnavailable
    from services.wiring import Backend

    settings = read_settings(data)
    connections = find_redis(settings)

    async def run() -> T:
        async with Backend(settings, connections) as backend:
            return await work(backend)

    try:
        return asyncio.run(run())
    except StoreFull:
        fail(f"Redis at {connections.name} is full. Make room, then run this again.")
    except StoreUnavailable as error:
        fail(f"Redis at {connections.name} failed: {error}. It is safe to run this again.")


def socket_url(data: Path) -> str:
    from urllib.parse import quote

    return f"unix://{quote(str((data / SOCKET_NAME).resolve()))}"


def await_redis(connections: "ConnectionFactory", is_starting: Callable[[], bool] = lambda: False) -> None:
    """Returns once Redis answers. Waits only while it loads its data, or while `is_starting` says so."""
    from services.eventstore.errors import StoreUnavailable

    while True:
        try:
            if connections.has_loaded():
                return
        except StoreUnavailable as error:
            if not is_starting():
                fail(f"Cannot reach Redis at {connections.name}: {error}")
        time.sleep(0.02)
