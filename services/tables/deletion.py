"""Removing games."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

import orjson

from domain.errors import Unreadable
from domain.registry import RULESETS
from domain.table.state import GAME_ID, STATUSES
from services.eventstore.aggregate import IndexEntry
from services.eventstore.store import EventStore
from services.tables import keys
from services.tables.aggregate import TABLE, lobby_position

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, Unreadable)
_LOBBIES = [keys.lobby(*each) for each in product(RULESETS, STATUSES)]


class Traces(NamedTuple):
    """What may point to a game. Each index entry is one to remove."""

    indexes: list[IndexEntry]
    claim: str | None


async def delete_game(store: EventStore, game_id: str) -> bool:
    """Removes a game and every trace of it, even a damaged one. False if there was no such game."""
    if not GAME_ID.fullmatch(game_id):
        return False
    return await store.delete(game_id, TABLE.due_sets, *await traces_of(store, game_id))


async def expire_game(store: EventStore, game_id: str) -> bool:
    """As `delete_game`, but a game that another worker has just removed costs no search for its traces."""
    traces = await traces_of(store, game_id, even_if_gone=False)
    return await store.delete(game_id, TABLE.due_sets, *traces)


async def ended_before(store: EventStore, time: int, limit: int) -> list[str]:
    """Up to `limit` games of each of the two ways to end."""
    ends = map(keys.by_status, ("finished", "abandoned"))
    return [game_id for index in ends for game_id in await store.members_up_to(index, time, limit)]


async def traces_of(store: EventStore, game_id: str, *, even_if_gone: bool = True) -> Traces:
    # Every status, since the game may move on before the script runs.
    indexes = [IndexEntry(keys.by_status(status), game_id, None) for status in STATUSES]
    # A game's first event and its summary each say where the lobby lists it, and either may be damaged.
    claim, positions = None, set()
    [summary] = await store.summaries([game_id])
    with suppress(*_DAMAGE):
        positions.add(lobby_position(orjson.loads(summary or b"")["created_at"], game_id))
    with suppress(*_DAMAGE):
        steps = await store.read(game_id, count=1)
        if not steps and not even_if_gone:
            return Traces(indexes, None)
        with suppress(*_DAMAGE):
            claim = orjson.loads(steps[0].private).get("key")
        positions.add(lobby_position(orjson.loads(steps[0].events)[0]["at"], game_id))
    for key in _LOBBIES:
        members = positions or await store.members_like(key, f"*.{game_id}")
        indexes += [IndexEntry(key, member, None) for member in members]
    return Traces(indexes, claim)
