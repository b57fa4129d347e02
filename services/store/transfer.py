"""Whole games out of the store and into it, and their removal."""

import re
from collections.abc import AsyncIterator
from enum import Enum
from itertools import groupby, product
from operator import itemgetter

import orjson

from domain.errors import Unreadable
from domain.instants import DAY_MS, to_ms
from domain.log.model import BadEvent, Log
from domain.log.text import quoted
from domain.log.verifying import verify
from domain.registry import RULESETS
from domain.ruleset import Json
from domain.table.clocks import QUEUES
from domain.table.events import FORMAT
from domain.table.evolve import new_table
from domain.table.state import GAME_ID, STATUSES
from services.credentials import new_stamp
from services.store import keys
from services.store.entries import Entry, Private
from services.store.indexes import first_entries, lobby_position
from services.store.link import Argument, CommandRefused, Script
from services.store.store import AlreadyClaimed, Claim, Store

_DELETE = Script("delete.lua")
_HASH = re.compile(r"[A-Za-z0-9_-]{1,128}")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class Arrival(Enum):
    """How an import went, when nothing was in its way."""

    IMPORTED = "imported"
    PRESENT = "already here"
    PLAYED_ON = "already here, and played further"
    OTHER_TOKENS = "already here, without this export's tokens: to restore them, delete it and import again"


class Conflict(Exception):
    """The store holds another game under this id."""


async def game_ids(store: Store) -> list[str]:
    """From the streams themselves, so that a backup does not depend on any index."""
    prefix = keys.stream("")
    found = {key.removeprefix(prefix) async for key in _scan(store, ["SCAN"], f"{prefix}*")}
    return sorted(filter(GAME_ID.fullmatch, found))


async def read_game(store: Store, game_id: str) -> Log | None:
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
    if stored_format != FORMAT:
        raise Unreadable(f"unknown format {quoted(stored_format)}: a later release may have written it")
    if not is_whole or not events or "game" not in events[0]:
        raise Unreadable("its stream has lost events")
    return Log(game_id, events, version=len(events), private=private)


async def import_game(store: Store, log: Log, now: int) -> Arrival:
    """Adds a game that passes `verify`, in one append: all of it, or nothing."""
    if not GAME_ID.fullmatch(log.id):
        raise Unreadable(f"{quoted(log.id)} is not a game's id")
    table = verify(log)
    entries = [_entry(log, list(step)) for _, step in groupby(log.events, itemgetter("step"))]
    changes, claim = first_entries(table), _claim(entries[0], to_ms(table.created_at), now)
    while True:
        try:
            if await store.append(log.id, "", entries, changes, claim):
                return Arrival.IMPORTED
        except AlreadyClaimed:
            # The same key has made a table here too, and its retries must go on finding that one.
            claim = None
            continue
        if (stored := await read_game(store, log.id)) is not None:
            return _compare(stored, log)


async def delete_game(store: Store, game_id: str) -> bool:
    """Removes a game and every trace of it, even a damaged one. False if there was no such game."""
    if not GAME_ID.fullmatch(game_id):
        return False
    members = [(key, game_id) for key in (*map(keys.due, QUEUES), *map(keys.by_status, STATUSES))]
    stream = claim = keys.stream(game_id)
    try:
        [(_, fields)] = await store.link.call("XRANGE", stream, "-", "+", "COUNT", 1)
        created, private = orjson.loads(fields[3])[0], orjson.loads(fields[5])
        position = lobby_position(new_table(game_id, created))
        # Every status, since the game may move on before the script runs.
        members += [(keys.lobby(created["game"], status), position) for status in STATUSES]
        claim = keys.claim(private["key"]) if "key" in private else stream
    except (*_DAMAGE, CommandRefused, Unreadable):
        # The stream cannot say where the lobby lists it.
        for key in (keys.lobby(*shelf) for shelf in product(RULESETS, STATUSES)):
            members += [(key, found) async for found in _scan(store, ["ZSCAN", key], f"*.{game_id}", step=2)]
    script_keys = [stream, keys.ATTEMPTS, claim, *(key for key, _ in members)]
    # No origin in the notice: this process's own cache and streams must hear of it too.
    arguments: list[Argument] = [game_id, keys.CHANGES, f"{game_id} ", *(member for _, member in members)]
    return bool(await store.link.run(_DELETE, script_keys, arguments))


def _entry(log: Log, step: list[Json]) -> Entry:
    version = step[-1]["version"]
    private = {"stamp": new_stamp()} if log.private is None else _checked_private(log, version)
    # Tokens and a rematch's id follow from stamps, so an export's are kept.
    stamp = private.pop("stamp")
    first = {"format": FORMAT} if step[0]["version"] == 1 else {}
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
    key, left = orjson.loads(first.private).get("key"), min(created_at + DAY_MS - now, DAY_MS)
    return Claim(key, left) if key is not None and left > 0 else None


def _compare(stored: Log, log: Log) -> Arrival:
    for ours, theirs in zip(stored.events, log.events, strict=False):
        if ours != theirs:
            raise Conflict(f"the store's game {log.id} differs at event {ours['version']}, and is kept")
    if len(stored.events) < len(log.events):
        raise Conflict(
            f"the store holds game {log.id} at version {len(stored.events)}, and this is {len(log.events)}: "
            "delete it first to replace it"
        )
    if log.private and any((stored.private or {}).get(step) != each for step, each in log.private.items()):
        return Arrival.OTHER_TOKENS
    return Arrival.PRESENT if len(stored.events) == len(log.events) else Arrival.PLAYED_ON


async def _scan(store: Store, command: list[str], pattern: str, step: int = 1) -> AsyncIterator[str]:
    cursor = b"0"
    while True:
        cursor, found = await store.link.call(*command, cursor, "MATCH", pattern, "COUNT", 1000)
        for name in found[::step]:
            yield name.decode(errors="replace")
        if cursor == b"0":
            return
