"""Where Redis is, and how to open connections to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import redis
import redis.asyncio
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry


@dataclass(frozen=True)
class RedisSource:
    # For people: it holds no password.
    name: str
    # Each event loop needs a pool of its own.
    new_pool: Callable[[], redis.asyncio.ConnectionPool]
    # For RQ, and for commands that need no event loop. It does not decode replies.
    new_client: Callable[[], redis.Redis]
    timeout: float


def at_url(url: str, timeout: float) -> RedisSource:
    """Raises ValueError for a URL that redis-py cannot read."""
    redis.ConnectionPool.from_url(url)
    parts = urlsplit(url)
    # No retries: a write whose answer was lost must not be sent again behind our back.
    common: dict[str, Any] = {"protocol": 2, "socket_connect_timeout": timeout}
    return RedisSource(
        name=f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}",
        new_pool=lambda: redis.asyncio.ConnectionPool.from_url(
            url, socket_timeout=None, retry=AsyncRetry(NoBackoff(), 0), **common
        ),
        new_client=lambda: redis.Redis.from_url(
            url, socket_timeout=timeout, retry=Retry(NoBackoff(), 0), **common
        ),
        timeout=timeout,
    )


def in_memory(timeout: float) -> RedisSource:
    """A Redis that lives and ends with this process."""
    import fakeredis

    server = fakeredis.FakeServer()
    return RedisSource(
        name="memory",
        new_pool=lambda: fakeredis.FakeAsyncRedis(server=server, protocol=2).connection_pool,
        new_client=lambda: fakeredis.FakeRedis(server=server, protocol=2),
        timeout=timeout,
    )
