"""One connection to Redis. Commands that wait at the same moment share a pipeline, and so one fsync."""

import asyncio
from hashlib import sha1
from importlib.resources import files
from typing import Any

import hiredis
from redis.exceptions import NoScriptError, OutOfMemoryError, ReadOnlyError, RedisError, ResponseError

from services.store.source import RedisSource

Argument = str | bytes | int

_TIMEOUT_TICKS = 6


class StoreUnavailable(Exception):
    """Redis did not answer, or could not serve. A write may or may not have happened."""


class StoreFull(StoreUnavailable):
    """Redis is at its memory limit, and wrote nothing."""


class CommandRefused(StoreUnavailable):
    """Redis answered one command with an error."""


class Script:
    """A Lua script that lies beside this module."""

    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(name).read_bytes()
        self.sha = sha1(self.source, usedforsecurity=False).hexdigest()


class Link:
    """Callers resume in the order in which Redis ran their commands."""

    def __init__(self, source: RedisSource) -> None:
        self._pool = source.new_pool()
        self._timeout = source.timeout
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

    async def run(self, script: Script, keys: list[str], arguments: list[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except CommandRefused as refusal:
            if not isinstance(refusal.__cause__, NoScriptError):
                raise
        return await self.call("EVAL", script.source, len(keys), *keys, *arguments)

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
                        await self._exchange(commands, replies)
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

    async def _exchange(self, commands: list[bytes], replies: list[asyncio.Future[Any]]) -> None:
        connection = await self._pool.get_connection()
        try:
            await connection.send_packed_command(b"".join(commands), check_health=False)
            for reply in replies:
                try:
                    result = await connection.read_response()
                except ReadOnlyError:
                    # A failover: the next connection will find the new master.
                    raise
                except ResponseError as error:
                    if not reply.done():
                        reply.set_exception(_refusal(error))
                else:
                    if not reply.done():
                        reply.set_result(result)
        except BaseException:
            await connection.disconnect(nowait=True)
            raise
        finally:
            await self._pool.release(connection)


def _refusal(error: RedisError) -> StoreUnavailable:
    full = isinstance(error, OutOfMemoryError) or "OOM command not allowed" in str(error)
    refusal = (StoreFull if full else CommandRefused)(str(error))
    refusal.__cause__ = error
    return refusal
