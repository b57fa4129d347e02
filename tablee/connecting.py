"""What the commands that use the store share: their settings, and finding Redis."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tablee.failure import fail, wrong_call

if TYPE_CHECKING:
    from services.settings import Settings
    from services.store.source import RedisSource
    from services.store.store import Store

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


def configured_redis(settings: "Settings") -> "RedisSource | None":
    """The Redis that the settings name, if they name one."""
    from services.store.source import at_url, through_sentinels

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


def find_redis(settings: "Settings") -> "RedisSource":
    """The Redis in the settings, else that of a `tablee serve` on the data folder. It has answered."""
    from services.store.source import at_url

    source = configured_redis(settings)
    if source is None:
        if not has_redis(settings):
            fail(
                f"No Redis to use. Set TABLEE_REDIS_URL, or run `tablee serve --data {settings.data}` first."
            )
        source = at_url(socket_url(settings.data), settings.redis_timeout_seconds)
    await_redis(source)
    return source


def with_store(data: Path | None, work: Callable[["Store"], Awaitable[T]]) -> T:
    import asyncio

    from services.store.link import StoreFull, StoreUnavailable
    from services.store.store import Store

    source = find_redis(read_settings(data))

    async def run() -> T:
        store = Store(source)
        try:
            return await work(store)
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except StoreFull:
        fail(f"Redis at {source.name} is full. Make room, then run this again.")
    except StoreUnavailable as error:
        fail(f"Redis at {source.name} failed: {error}. It is safe to run this again.")


def socket_url(data: Path) -> str:
    from urllib.parse import quote

    return f"unix://{quote(str((data / SOCKET_NAME).resolve()))}"


def await_redis(source: "RedisSource", is_starting: Callable[[], bool] = lambda: False) -> None:
    """Returns once Redis answers. Waits only while it loads its data, or while `is_starting` says so."""
    from redis.exceptions import BusyLoadingError, RedisError

    while True:
        try:
            with source.new_client() as client:
                client.ping()
        except BusyLoadingError:
            pass
        except (RedisError, OSError, TypeError, ValueError) as error:
            if not is_starting():
                fail(f"Cannot reach Redis at {source.name}: {error}")
        else:
            return
        time.sleep(0.02)
