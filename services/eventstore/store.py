"""The streams of one kind of aggregate, and what is stored beside them."""

import asyncio
import math
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from domain.errors import Refusal, Unreadable
from domain.instants import DAY_MS
from services.eventstore import keys
from services.eventstore.aggregate import IndexEntry
from services.eventstore.clock import TRY_WRITE, StoreClock
from services.eventstore.cold.format import PAGE_STEPS, unpack_page
from services.eventstore.entries import Entry, with_generation
from services.eventstore.errors import (
    AlreadyClaimed,
    CommandRefused,
    KeySpent,
    Mistimed,
    StoreUnavailable,
    Superseded,
)
from services.eventstore.idempotency import Receipt, RetryKey
from services.eventstore.indexes import Indexes, scan
from services.eventstore.redis.client import Argument, PipelinedClient, Script

_APPEND = Script(
    __package__, "lua/stamps.lua", "lua/clock.lua", "lua/feed.lua", "lua/steps.lua", "lua/append.lua"
)
_ADD_TO_DRAFT = Script(__package__, "lua/stamps.lua", "lua/steps.lua", "lua/add_to_draft.lua")
_DELETE = Script(__package__, "lua/feed.lua", "lua/removals.lua", "lua/delete.lua")
_SETTLE = Script(__package__, "lua/stamps.lua", "lua/probe.lua", "lua/settle.lua")
_READ_PACKED = Script(__package__, "lua/stamps.lua", "lua/read_packed.lua")
_READ_SUMMARIES = Script(__package__, "lua/stamps.lua", "lua/read_summaries.lua")
_SAVE_SUMMARY = Script(__package__, "lua/stamps.lua", "lua/save_summary.lua")
# More at once would hold Redis up for over a few milliseconds.
_STEPS_A_WRITE = 500
_DRAFT_MS = 30_000
MAX_RECEIPTS = 10_000
_NOT_A_STREAM = "its key does not hold a stream"


class Claim(NamedTuple):
    """A create's idempotency key, which no other stream may take for a while."""

    key_hash: str
    lifetime_ms: int


class Projection(NamedTuple):
    """What an append writes beside its steps."""

    # For each due set that changes, the new time, or None to leave the set.
    due: Mapping[str, int | None] = {}
    indexes: Sequence[IndexEntry] = ()
    summary: bytes = b""
    feed_record: bytes | None = None


class Timing(NamedTuple):
    """What an append checks against the store's clock."""

    decided_at: int
    # For a deadline: the end of the latest outage that was known when it was decided.
    resumed: int | None = None


class Guard(NamedTuple):
    """Another stream, which must still end at this stamp."""

    key: str
    stamp: str


class EventStore:
    def __init__(
        self, client: PipelinedClient, kind: str, feed_records: int = 100_000, channel: str = keys.CHANGES
    ) -> None:
        self._client = client
        self.kind = kind
        self.channel = channel
        self.feed_records = feed_records
        self.indexes = Indexes(client)
        self.clock = StoreClock(client)
        # Marks this process's notices, so that it need not read back what it has just written.
        self.origin = secrets.token_hex(4)

    def key(self, stream_id: str) -> str:
        return keys.stream(self.kind, stream_id)

    async def read(self, stream_id: str, start: int = 0, count: int | None = None) -> list[Entry]:
        """The steps that end at version `start` or later. None at all if there is no such stream."""
        limit = () if count is None else ("COUNT", count)
        while True:
            try:
                rows = await self._client.call("XRANGE", self.key(stream_id), start, "+", *limit)
                return [_as_entry(id_, fields) for id_, fields in rows]
            except (IndexError, ValueError) as error:
                raise Unreadable("its stream has an entry that is not a step") from error
            except CommandRefused as error:
                if "WRONGTYPE" not in str(error):
                    raise
            if (entries := await self._read_packed(stream_id, start, count)) is not None:
                return entries

    async def append(
        self,
        stream_id: str,
        expected_stamp: str,
        entries: Sequence[Entry],
        projection: Projection,
        claim: Claim | None = None,
        *,
        timing: Timing | None = None,
        replaces: bool = False,
        guard: Guard | None = None,
        even_if_full: bool = False,
        retry: RetryKey | None = None,
    ) -> bool:
        """Writes all, or returns False if the stream does not end at this stamp (empty for a new one).

        With `replaces`, the entries take the place of the stream's own. `even_if_full` is for a small step
        that leads to removing more.
        """
        mode = "replacing" if replaces else "even if full" if even_if_full else ""
        if len(entries) > _STEPS_A_WRITE and guard is None and (replaces or not expected_stamp):
            guard, mode, entries = await self._draft(stream_id, entries[:-1]), "from the draft", entries[-1:]
        script_keys = [
            *self._own_keys(stream_id, claim.key_hash if claim else None),
            keys.HEARTBEAT,
            keys.FEED,
            self.key(stream_id) if guard is None else guard.key,
            keys.receipts(self.kind, stream_id),
        ]
        arguments: list[Argument] = [
            stream_id,
            expected_stamp,
            claim.lifetime_ms if claim else "",
            self.channel,
            f"{stream_id} {self.origin}",
            projection.summary,
            mode,
            "" if timing is None else timing.decided_at,
            "" if timing is None or timing.resumed is None else timing.resumed,
            projection.feed_record or "",
            self.feed_records,
            "" if guard is None else guard.stamp,
            "" if retry is None else retry.key,
        ]
        for name, time in projection.due.items():
            script_keys.append(keys.due(name))
            arguments += (stream_id, "" if time is None else time)
        for key, member, score in projection.indexes:
            script_keys.append(key)
            arguments += (member, "" if score is None else score)
        arguments += step_arguments(entries)
        try:
            # Nobody is told that a lease has ended, so that waits for no replica.
            run = self._client.write if entries else self._client.run
            reply = await run(_APPEND, script_keys, arguments)
        except StoreUnavailable as error:
            if not isinstance(error, CommandRefused):
                # The write may yet land, and this process must then hear of it like any other.
                self.origin = secrets.token_hex(4)
            raise
        if isinstance(reply, bytes):
            raise AlreadyClaimed(reply.decode())
        if reply == -3 and mode == "from the draft":
            raise StoreUnavailable("a long write was too slow")
        if reply < 0:
            raise {-1: Mistimed(), -2: Unreadable(_NOT_A_STREAM), -3: Superseded(), -4: KeySpent()}[reply]
        return bool(reply)

    async def settle(
        self, stream_id: str, head: Entry, retry: RetryKey | None, *, even_if_full: bool = False
    ) -> Receipt | None:
        """Makes it safe to answer with no new step. None if the stream no longer ends at `head`.

        The step that the answer rests on may not have reached a replica, and the key must not act later.
        """
        receipt = Receipt(head.version, retry and retry.body)
        if retry is None and not await self._client.waits_for_replica():
            return receipt
        reply = await self._client.write(
            _SETTLE,
            [self.key(stream_id), keys.receipts(self.kind, stream_id), keys.PROBE],
            [
                head.stamp,
                retry.key if retry else "",
                bytes(receipt),
                MAX_RECEIPTS,
                DAY_MS,
                "yes" * even_if_full,
            ],
        )
        if reply == -1:
            raise Refusal(
                "rate_limited",
                f"This {self.kind} has had {MAX_RECEIPTS:,} requests that changed nothing, like this one. "
                "It takes more after a day with none.",
            )
        return None if reply == 0 else Receipt.read(reply) if reply else receipt

    async def receipt(self, stream_id: str, retry: RetryKey) -> Receipt | None:
        found, of_erasure = await asyncio.gather(
            self._client.call("HGET", keys.receipts(self.kind, stream_id), retry.key),
            self._client.call("GET", keys.erasure_receipt(stream_id, retry.key)),
        )
        return Receipt.read(found) if found else of_erasure and Receipt(0, of_erasure.decode())

    async def delete(
        self,
        stream_id: str,
        due_sets: Iterable[str],
        indexes: Iterable[IndexEntry],
        claim_hash: str | None,
        feed_record: bytes = b"",
        *,
        derived_kinds: Iterable[str] = (),
    ) -> bool:
        """Removes a stream and all that points to it. False if there was no stream.

        Streams of the `derived_kinds` that have the same id go with it.
        """
        members = [(keys.due(name), stream_id) for name in due_sets]
        members += [(entry.key, entry.member) for entry in indexes]
        script_keys = [*self._own_keys(stream_id, claim_hash), keys.FEED, *(key for key, _ in members)]
        script_keys += (keys.draft(self.kind, stream_id), keys.receipts(self.kind, stream_id))
        script_keys += (key(kind, stream_id) for kind in derived_kinds for key in (keys.stream, keys.summary))
        script_keys.append(keys.REMOVALS)
        # No origin in the notice: this process's own subscribers must hear of it too.
        arguments: list[Argument] = [stream_id, self.channel, f"{stream_id} ", feed_record, self.feed_records]
        arguments += (member for _, member in members)
        return bool(await self._client.write(_DELETE, script_keys, arguments))

    async def summaries(self, stream_ids: Sequence[str]) -> list[bytes | None]:
        """None for a summary that is missing, or was not made at its stream's last step."""
        pairs = [key for each in stream_ids for key in (self.key(each), keys.summary(self.kind, each))]
        return [found or None for found in await self._client.run(_READ_SUMMARIES, pairs, [])]

    async def save_summary(self, stream_id: str, stamp: str, summary: bytes) -> None:
        # A full or read-only Redis can still be listed, more slowly.
        with suppress(StoreUnavailable):
            script_keys = [self.key(stream_id), keys.summary(self.kind, stream_id)]
            await self._client.run(_SAVE_SUMMARY, script_keys, [stamp, summary])

    async def stream_ids(self) -> list[str]:
        """From the streams themselves, so that a backup does not depend on any index."""
        prefix = self.key("")
        found = {key.removeprefix(prefix) async for key in scan(self._client, ["SCAN"], f"{prefix}*")}
        return sorted(filter(keys.STREAM_ID.fullmatch, found))

    async def try_write(self) -> None:
        """Fails as an append would, and stores nothing."""
        await self._client.write(TRY_WRITE, [keys.PROBE], [])

    async def _draft(self, stream_id: str, entries: Sequence[Entry]) -> Guard:
        key, stamp = keys.draft(self.kind, f"{stream_id}:{secrets.token_hex(4)}"), ""
        for start in range(0, len(entries), _STEPS_A_WRITE):
            page = entries[start : start + _STEPS_A_WRITE]
            # If it runs out meanwhile, the append finds that out.
            await self._client.run(_ADD_TO_DRAFT, [key], [stamp, _DRAFT_MS, *step_arguments(page)])
            stamp = page[-1].stamp
        return Guard(key, stamp)

    async def _read_packed(self, stream_id: str, start: int, count: int | None) -> list[Entry] | None:
        """None if it is no longer packed."""
        # `start` may be the last step of its page.
        pages = 2**31 if count is None else 1 + math.ceil((count - 1) / PAGE_STEPS)
        reply = await self._client.run(_READ_PACKED, [self.key(stream_id)], [start, pages])
        if reply in (b"stream", b"none"):
            return None
        if isinstance(reply, bytes):
            raise Unreadable(_NOT_A_STREAM)
        return [entry for page in reply for entry in unpack_page(page) if entry.version >= start][:count]

    def _own_keys(self, stream_id: str, claim_hash: str | None) -> list[str]:
        stream = self.key(stream_id)
        claim = stream if claim_hash is None else keys.claim(claim_hash)
        return [stream, keys.summary(self.kind, stream_id), keys.ATTEMPTS, claim]


def step_arguments(entries: Iterable[Entry]) -> list[Argument]:
    arguments: list[Argument] = []
    for version, stamp, events, private in entries:
        arguments += (f"{version}-0", stamp, events, private)
    return arguments


def _as_entry(entry_id: bytes, fields: list[bytes]) -> Entry:
    stamp = fields[1].decode()
    if len(fields) > 6:
        stamp = with_generation(stamp, fields[7].decode())
    return Entry(int(entry_id[:-2]), stamp, fields[3], fields[5])
