"""One connection to Redis. Commands that wait at the same moment share a pipeline, and so one fsync."""

import asyncio
from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

import hiredis

from services.eventstore.errors import StoreUnavailable, UnknownScript
from services.eventstore.redis.adapter import exchange
from services.eventstore.redis.connections import ConnectionFactory

Argument = str | bytes | int

_TIMEOUT_TICKS = 6


class Script:
    """A Lua script, from files of a package."""

    def __init__(self, package: str | None, *names: str) -> None:
        assert package is not None
        self.source = b"".join(files(package).joinpath(name).read_bytes() for name in names)
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


class PipelinedClient:
    """Callers resume in the order in which Redis ran their commands."""

    def __init__(self, connections: ConnectionFactory) -> None:
        self._pool = connections.new_pool()
        self._timeout = connections.timeout
        self._commands: list[bytes] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._sender: asyncio.Task[None] | None = None

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        """The reply as Redis gives it: bytes, integers, lists and None."""
        loop = asyncio.get_running_loop()
        self._commands.append(hiredis.pack_command(command))  # type: ignore[arg-type]
        self._replies.append(reply := loop.create_future())
        if self._sender is None:
            self._sender = loop.create_task(self._send_until_idle())
        return reply

    async def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except UnknownScript:
            return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

    async def write(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        """Runs a script whose writes a client is told of."""
        return await self.run(script, keys, arguments)

    async def waits_for_replica(self) -> bool:
        return False

    async def close(self) -> None:
        if self._sender is not None:
            await self._sender
        await self._pool.disconnect()

    async def _send_until_idle(self) -> None:
        while self._commands:
            commands, replies = self._commands, self._replies
            self._commands, self._replies = [], []
            try:
                async with asyncio.timeout(None) as limit:
                    self._count_down(limit, _TIMEOUT_TICKS)
                    try:
                        await exchange(self._pool, b"".join(commands), replies)
                    finally:
                        self._tick.cancel()
            except Exception as error:
                # Those queued behind would only wait out another timeout.
                reason = str(error) or f"no answer in {self._timeout:g} s"
                for reply in (*replies, *self._replies):
                    if not reply.done():
                        reply.set_exception(StoreUnavailable(reason))
                self._commands, self._replies = [], []
            # One turn of the loop for callers to answer their clients, and one for what those send next:
            # fewer, fuller pipelines cost less.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
        self._sender = None

    def _count_down(self, limit: asyncio.Timeout, ticks: int) -> None:
        """Counts in ticks, so that a long spell of our own work, one tick, is not blamed on Redis."""
        if ticks == 0:
            limit.reschedule(0)
        else:
            loop = asyncio.get_running_loop()
            self._tick: asyncio.TimerHandle = loop.call_later(
                self._timeout / _TIMEOUT_TICKS, self._count_down, limit, ticks - 1
            )
