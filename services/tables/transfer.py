"""Whole games out of the store and into it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, cast

import orjson

from domain.errors import Refusal, Unreadable
from domain.instants import to_ms
from domain.log.model import Log
from domain.ruleset import Json
from domain.table.state import GAME_ID, Table
from services.eventstore.entries import Entry, new_generation, salt_of, with_generation
from services.eventstore.errors import AlreadyClaimed
from services.eventstore.repository import CLAIM_MS
from services.eventstore.retries import new_stamp
from services.eventstore.store import Claim, EventStore
from services.eventstore.stream import LoadedStream, require_known_format
from services.tables.aggregate import TABLE, TableRepository, TableStream
from services.tables.checking import Conflict, check_log, first_difference
from services.tables.deletion import delete_game, traces_of
from services.tables.erasure import erased_like
from services.tables.tokens import holder

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class ImportResult(Enum):
    """How an import went, when nothing was in its way."""

    IMPORTED = "imported"
    REPLACED = "replaced"
    PRESENT = "already here"
    PLAYED_ON = "already here, and played further"
    OTHER_TOKENS = "already here, without this export's tokens: to restore them, delete it and import again"


class Imported(NamedTuple):
    result: ImportResult
    # Each completes "Game ID ...".
    warnings: Sequence[str] = ()


class NoRoom(Exception):
    """The game would take memory that is kept for running games."""


async def read_game(store: EventStore, game_id: str) -> Log | None:
    """A game as one moment saw it, private fields included. Its rules need not be known."""
    if not GAME_ID.fullmatch(game_id) or not (entries := await store.read(game_id)):
        return None
    return _as_log(game_id, entries)


async def import_game(
    repository: TableRepository,
    log: Log,
    now: int,
    *,
    replace: bool = False,
    has_room: Callable[[int], Awaitable[bool]] | None = None,
) -> Imported:
    """Stores a game that passes `verify`, in one write: all of it, or nothing."""
    table, store = check_log(log), repository.store
    claim = _claim(log, to_ms(table.created_at), now)
    while True:
        try:
            stored = await store.read(log.id)
        except Unreadable as error:
            if not replace:
                raise _damaged(log, error) from None
            # With no stamp to expect, it takes a write of its own.
            await delete_game(store, log.id)
            continue
        if stored:
            log, table = _keeping_erasures(log, table, stored)
            if result := _reason_to_keep(stored, log, replace):
                return Imported(result)
        entries, projection = _as_entries(log, TABLE.format(table)), repository.projection(table)
        growth = _size(entries) - _size(stored)
        if has_room and growth > 0 and not await has_room(growth):
            raise NoRoom
        stale = (await traces_of(store, log.id)).indexes if stored else []
        # The game started or ended before, and followers of the feed must not count that twice.
        changes = projection._replace(indexes=[*stale, *projection.indexes], feed_record=None)
        try:
            stamp = stored[-1].stamp if stored else ""
            if await store.append(log.id, stamp, entries, changes, claim, replaces=bool(stored)):
                break
        except AlreadyClaimed:
            # The same key has made a table here too, and its retries must go on finding that one.
            claim = None
    if not stored:
        return Imported(ImportResult.IMPORTED)
    return Imported(ImportResult.REPLACED, _warnings(log.id, stored, entries))


def _as_log(game_id: str, entries: Sequence[Entry]) -> Log:
    try:
        events = [event for entry in entries for event in orjson.loads(entry.events)]
        private = {
            entry.version: {"stamp": salt_of(entry.stamp), **orjson.loads(entry.private)} for entry in entries
        }
        stored_format = private[entries[0].version].pop("format", None)
        is_whole = [event["version"] for event in events] == list(range(1, entries[-1].version + 1))
    except _DAMAGE:
        raise Unreadable("a stored event is damaged") from None
    require_known_format(TABLE, stored_format)
    if not is_whole or not events or "game" not in events[0]:
        raise Unreadable("its stream has lost events")
    return Log(game_id, events, version=len(events), private=private)


def _as_entries(log: Log, stream_format: int) -> list[Entry]:
    # A process may have cached this game with the same salts and other words in it.
    generation = new_generation()
    entries: list[Entry] = []
    for version, step in groupby(log.events, itemgetter("step")):
        private = {"stamp": new_stamp()} if log.private is None else dict(cast(Json, log.private[version]))
        # Tokens and a rematch's id follow from it, so an export's is kept.
        stamp = with_generation(private.pop("stamp"), generation)
        first = {} if entries else {"format": stream_format}
        entries.append(Entry(version, stamp, orjson.dumps(list(step)), orjson.dumps({**first, **private})))
    return entries


def _size(entries: Sequence[Entry]) -> int:
    return sum(len(entry.stamp) + len(entry.events) + len(entry.private) for entry in entries)


def _keeping_erasures(log: Log, table: Table, stored: Sequence[Entry]) -> tuple[Log, Table]:
    with suppress(Unreadable):
        if (erased := erased_like(log, _as_log(log.id, stored))).events != log.events:
            return erased, check_log(erased)
    return log, table


def _claim(log: Log, created_at: int, now: int) -> Claim | None:
    """What is left of the day for which a create's key is kept."""
    first = cast(Json, log.private[log.events[0]["step"]]) if log.private else {}
    key, left = first.get("key"), min(created_at + CLAIM_MS - now, CLAIM_MS)
    return Claim(key, left) if key is not None and left > 0 else None


def _reason_to_keep(stored: Sequence[Entry], log: Log, replace: bool) -> ImportResult | None:
    try:
        result = _compare(_as_log(log.id, stored), log)
    except (Conflict, Unreadable) as error:
        if replace:
            return None
        raise _damaged(log, error) if isinstance(error, Unreadable) else error from None
    return None if replace and result is not ImportResult.PRESENT else result


def _damaged(log: Log, error: Unreadable) -> Conflict:
    return Conflict(f"the store's game {log.id} cannot be read ({error}): give --replace to restore it")


def _compare(stored: Log, log: Log) -> ImportResult:
    if (version := first_difference(stored, log)) is not None:
        raise Conflict(f"the store's game {log.id} differs at event {version}, and is kept")
    if len(stored.events) < len(log.events):
        raise Conflict(
            f"the store holds game {log.id} at version {len(stored.events)}, and this is {len(log.events)}: "
            "delete it first to replace it, or give --replace"
        )
    if log.private and any((stored.private or {}).get(step) != each for step, each in log.private.items()):
        return ImportResult.OTHER_TOKENS
    return ImportResult.PRESENT if len(stored.events) == len(log.events) else ImportResult.PLAYED_ON


def _warnings(game_id: str, stored: Sequence[Entry], entries: Sequence[Entry]) -> list[str]:
    try:
        old = LoadedStream(TABLE, game_id, stored)
    except Unreadable:
        return ["could not be read in the store, so what it had beyond this file is unknown"]
    new, warnings = LoadedStream(TABLE, game_id, entries), []
    if old.head.state.has_ended and not new.head.state.has_ended:
        warnings.append("had ended, and is reopened: its log was public, so its hidden cards may be known")
    for token, grant in old.grants.items():
        if _is_valid(new, token) and not _is_valid(old, token):
            warnings.append(f"revives a token of seat {grant['seat']} that had ended: it works again")
    return warnings


def _is_valid(stream: TableStream, token_hash: str) -> bool:
    try:
        holder(stream, token_hash)
    except Refusal:
        return False
    return True
