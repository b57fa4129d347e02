"""Changing what a stream's steps say, while steps are still being added to it."""

from collections.abc import Awaitable, Callable
from typing import Any

import orjson

from services.eventstore import drafts
from services.eventstore.drafts import Draft
from services.eventstore.entries import Entry, new_generation, with_generation
from services.eventstore.errors import DraftLost
from services.eventstore.stream import LoadedStream
from services.eventstore.writer import StreamWriter
from services.eventstore.writes import Projection
from services.process.pacing import time_slice

# It gives each step as it should be. Its versions, and what follows from it for indexes, must not change.
Edit = Callable[[Entry], Entry]

_MOST_CATCHING_UP = 200
_FEW_STEPS = 10


async def rewrite(
    writer: StreamWriter,
    draft: Draft,
    load: Callable[[], Awaitable[LoadedStream[Any]]],
    edit: Edit,
    stream_format: int,
    feed_record: bytes | None,
) -> bool:
    """False if there was nothing to change. The summary is left empty, and rebuilt when a list needs it."""
    stream, generation, copied = await load(), new_generation(), 0
    if not await _would_change(stream, edit):
        return False
    for _ in range(_MOST_CATCHING_UP):
        head = stream.head.entry
        while True:
            async with time_slice():
                page = [
                    edit(each)._replace(stamp=with_generation(each.stamp, generation))
                    for each in stream.entries(copied, drafts.PAGE_STEPS)
                    if each.version <= head.version
                ]
            if not copied:
                page[0] = _with_private(page[0], format=stream_format)
            if page[-1].version == head.version:
                break
            await draft.add(page, head)
            copied = page[-1].version
        page[-1] = _with_private(page[-1], rewritten=True)
        if await writer.install(stream.id, draft, page, Projection(feed_record=feed_record), head):
            return True
        if not (stream := await load()).holds(head.version, head.stamp):
            break
        if len(page) > _FEW_STEPS:
            # The next try then has little to send, so that moves seldom overtake it.
            await draft.add(page[:-1], head)
            copied = page[-2].version
    raise DraftLost


async def _would_change(stream: LoadedStream[Any], edit: Edit) -> bool:
    version = 0
    while page := stream.entries(version, drafts.PAGE_STEPS):
        async with time_slice():
            if any(edit(entry) != entry for entry in page):
                return True
        version = page[-1].version
    return False


def _with_private(entry: Entry, **fields: object) -> Entry:
    return entry._replace(private=orjson.dumps(orjson.loads(entry.private) | fields))
