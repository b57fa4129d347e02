"""Keeping RQ's client on the master that the Sentinels name."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import Redis, RedisError, SentinelConnectionPool

_ASK_SECONDS = 0.5


@contextmanager
def following_the_master(client: Redis) -> Iterator[None]:
    """Closes the client at its end.

    redis-py asks the Sentinels only as it connects, but a replaced master serves its own queues for many
    seconds. A thread asks, so that silent Sentinels hold up no job.
    """
    has_ended = threading.Event()

    def keep_asking(pool: SentinelConnectionPool) -> None:
        while not has_ended.wait(_ASK_SECONDS):
            with suppress(RedisError, OSError):
                # On hearing of another master, the pool drops its connections to the old one.
                pool.get_master_address()

    if isinstance(pool := client.connection_pool, SentinelConnectionPool):
        threading.Thread(target=keep_asking, args=[pool], name="sentinels", daemon=True).start()
    with client:
        try:
            yield
        finally:
            has_ended.set()
