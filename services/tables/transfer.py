"""Whole games out of the store and into it."""

import re
from enum import Enum
from itertools import groupby
from operator import itemgetter

import orjson

from domain.errors import Unreadable
from domain.instants import to_ms
from domain.log.model import BadEvent, Log
from domain.log.text import quoted
from domain.log.verifying import verify
from domain.ruleset import Json
from domain.table.state import GAME_ID
from services.eventstore.entries import Entry, Private
from services.eventstore.errors import AlreadyClaimed
from services.eventstore.repository import CLAIM_MS
from services.eventstore.retries import new_stamp
from services.eventstore.store import Claim, EventStore
from services.eventstore.stream import require_known_format
from services.tables.aggregate import TABLE, TableRepository

_HASH = re.compile(r"[A-Za-z0-9_-]{1,128}")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class ImportResult(Enum):
    """How an import went, when nothing was in its way."""

    IMPORTED = "imported"
    PRESENT = "already here"
    PLAYED_ON = "already here, and played further"
    OTHER_TOKENS = "already here, without this export's tokens: to restore them, delete it and import again"


class Conflict(Exception):
    """The store holds another game under this id."""


async def read_game(store: EventStore, game_id: str) -> Log | None:
    """A game as one moment saw it, private fields included. Its rules need not be known."""
    if not GAME_ID.fullmatch(game_id) or not (entries := await store.read(game_id)):
        return None
    try:
        events = [event for entry in entries for event in orjson.loads(entry.events)]
        private = {entry.version: {"stamp": entry.stamp, **orjson.loads(entry.private)} for entry in entries}
        stored_format = private[entries[0].version].pop("format", None)
        is_whole = [event["version"] for event in events] == list(range(1, entries[-1].version + 1))
    except _DAMAGE:
        raise Unreadable("a stored event is damaged") from None
    require_known_format(TABLE, stored_format)
    if not is_whole or not events or "game" not in events[0]:
        raise Unreadable("its stream has lost events")
    return Log(game_id, events, version=len(events), private=private)


async def import_game(repository: TableRepository, log: Log, now: int) -> ImportResult:
    """Adds a game that passes `verify`, in one append: all of it, or nothing."""
    if not GAME_ID.fullmatch(log.id):
        raise Unreadable(f"{quoted(log.id)} is not a game's id")
    table, store = verify(log), repository.store
    entries = [
        _entry(log, list(step), TABLE.format(table)) for _, step in groupby(log.events, itemgetter("step"))
    ]
    projection, claim = repository.projection(table), _claim(entries[0], to_ms(table.created_at), now)
    while True:
        try:
            if await store.append(log.id, "", entries, projection, claim):
                return ImportResult.IMPORTED
        except AlreadyClaimed:
            # The same key has made a table here too, and its retries must go on finding that one.
            claim = None
            continue
        if (stored := await read_game(store, log.id)) is not None:
            return _compare(stored, log)


def _entry(log: Log, step: list[Json], stream_format: int) -> Entry:
    version = step[-1]["version"]
    private = {"stamp": new_stamp()} if log.private is None else _checked_private(log, version)
    # Tokens and a rematch's id follow from stamps, so an export's are kept.
    stamp = private.pop("stamp")
    first = {"format": stream_format} if step[0]["version"] == 1 else {}
    return Entry(version, stamp, orjson.dumps(step), orjson.dumps({**first, **private}))


def _checked_private(log: Log, version: int) -> Json:
    private = (log.private or {}).get(version)
    if not isinstance(private, dict) or "stamp" not in private:
        raise BadEvent(log, version, "private.stamp is missing: each step of an export ends with one")
    for name, value in private.items():
        if name != "stamp" and (name == "format" or name not in Private.__annotations__):
            raise BadEvent(log, version, f"the field {quoted(name)} does not belong in private")
        if not isinstance(value, str) or not (
            value.isprintable() if name == "request" else _HASH.fullmatch(value)
        ):
            raise BadEvent(log, version, f"private.{name} is damaged")
    if ("key" in private) != ("body" in private):
        raise BadEvent(log, version, "private has only one of key and body")
    return dict(private)


def _claim(first: Entry, created_at: int, now: int) -> Claim | None:
    """What is left of the day for which a create's key is kept."""
    key, left = orjson.loads(first.private).get("key"), min(created_at + CLAIM_MS - now, CLAIM_MS)
    return Claim(key, left) if key is not None and left > 0 else None


def _compare(stored: Log, log: Log) -> ImportResult:
    for ours, theirs in zip(stored.events, log.events, strict=False):
        if ours != theirs:
            raise Conflict(f"the store's game {log.id} differs at event {ours['version']}, and is kept")
    if len(stored.events) < len(log.events):
        raise Conflict(
            f"the store holds game {log.id} at version {len(stored.events)}, and this is {len(log.events)}: "
            "delete it first to replace it"
        )
    if log.private and any((stored.private or {}).get(step) != each for step, each in log.private.items()):
        return ImportResult.OTHER_TOKENS
    return ImportResult.PRESENT if len(stored.events) == len(log.events) else ImportResult.PLAYED_ON
