"""Changing what a stream's steps say. A draft is built beside it, and takes its place in one write."""

import asyncio
import random
import time
from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, NamedTuple

import orjson

from services.eventstore import keys
from services.eventstore.aggregate import State
from services.eventstore.cold.packer import Packer
from services.eventstore.entries import Entry, new_generation, with_generation
from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.client import Argument, PipelinedClient, Script
from services.eventstore.repository import Repository
from services.eventstore.store import step_arguments
from services.eventstore.stream import LoadedStream
from services.process.pacing import time_slice

_REWRITE = Script(__package__, "lua/stamps.lua", "lua/feed.lua", "lua/removals.lua", "lua/rewrite.lua")
_PAGE_STEPS = 300
# How long the draft of a killed process holds up the next rewrite.
DRAFT_MS = 4000
_PATIENCE_SECONDS = 25


class Rewrite(NamedTuple):
    # Gives each step as it should be. Its versions and what follows from it for lists must not change.
    edit: Callable[[Entry], Entry]
    # What the stream is marked with afterwards, unless it has a later format.
    format: int
    feed_record: bytes = b""


class _Reply(IntEnum):
    BEGIN_AGAIN = 0
    REPLACED = 1
    NEEDS_MORE = 2


class Rewriter(Generic[State]):
    def __init__(
        self, client: PipelinedClient, repository: Repository[State, Any], packer: Packer | None = None
    ) -> None:
        self._client = client
        self._repository = repository
        self._packer = packer

    async def rewrite(self, stream_id: str, rewrite: Rewrite) -> bool:
        """False if there was nothing to change."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            stream = await self._repository.load(stream_id)
            if not await _changes(stream, rewrite.edit):
                await self._repository.confirm(stream_id)
                return False
            was_packed = self._packer is not None and not await self._packer.unpacked([stream_id])
            if await self._replace(stream, rewrite, give_up):
                if self._packer is not None and was_packed:
                    await self._packer.pack(stream_id)
                return True
            if time.monotonic() > give_up:
                raise StoreUnavailable("too many requests are changing this stream at once")
            await asyncio.sleep(random.random() / 20)

    async def _replace(self, stream: LoadedStream[State], rewrite: Rewrite, give_up: float) -> bool:
        generation, copied, draft_stamp = new_generation(), 0, ""
        while True:
            async with time_slice():
                head, page = stream.head.entry, stream.entries(copied, _PAGE_STEPS)
                edited = [
                    rewrite.edit(each)._replace(stamp=with_generation(each.stamp, generation))
                    for each in page
                ]
            if not copied:
                edited[0] = _with_format(edited[0], rewrite.format)
            if page[-1].version == head.version:
                edited[-1] = _with_private(edited[-1], rewritten=True)
            reply = await self._send(stream.id, head, draft_stamp, edited, rewrite)
            if reply != _Reply.NEEDS_MORE:
                return reply == _Reply.REPLACED
            copied, draft_stamp = page[-1].version, edited[-1].stamp
            if copied == stream.head.version:
                # Steps were stored meanwhile.
                stream = await self._repository.load(stream.id)
                goes_on = stream.head.version > copied and stream.holds(copied, page[-1].stamp)
                if not goes_on or time.monotonic() > give_up:
                    return False

    async def _send(
        self, stream_id: str, head: Entry, draft_stamp: str, entries: list[Entry], rewrite: Rewrite
    ) -> _Reply:
        store = self._repository.store
        script_keys = [
            store.key(stream_id),
            keys.draft(store.kind, stream_id),
            keys.summary(store.kind, stream_id),
            keys.FEED,
            keys.receipts(store.kind, stream_id),
            keys.REMOVALS,
        ]
        arguments: list[Argument] = [
            f"{head.version}-0",
            head.stamp,
            draft_stamp,
            DRAFT_MS,
            "yes" if entries[-1].version == head.version else "",
            store.channel,
            # No origin: this process's own subscribers must hear of it too.
            f"{stream_id} ",
            rewrite.feed_record,
            store.feed_records,
        ]
        arguments += step_arguments(entries)
        return _Reply(await self._client.write(_REWRITE, script_keys, arguments))


async def _changes(stream: LoadedStream[Any], edit: Callable[[Entry], Entry]) -> bool:
    version = 0
    while page := stream.entries(version, _PAGE_STEPS):
        async with time_slice():
            if any(edit(entry) != entry for entry in page):
                return True
        version = page[-1].version
    return False


def _with_format(first: Entry, least: int) -> Entry:
    return _with_private(first, format=max(orjson.loads(first.private)["format"], least))


def _with_private(entry: Entry, **fields: object) -> Entry:
    return entry._replace(private=orjson.dumps(orjson.loads(entry.private) | fields))
