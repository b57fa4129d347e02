"""Removing games."""

from itertools import product

import orjson

from domain.errors import Unreadable
from domain.registry import RULESETS
from domain.table.evolve import new_table
from domain.table.state import GAME_ID, STATUSES
from services.eventstore.aggregate import IndexEntry
from services.eventstore.store import EventStore
from services.tables import keys
from services.tables.aggregate import TABLE, lobby_position


async def delete_game(store: EventStore, game_id: str) -> bool:
    """Removes a game and every trace of it, even a damaged one. False if there was no such game."""
    if not GAME_ID.fullmatch(game_id):
        return False
    # Every status, since the game may move on before the script runs.
    indexes = [IndexEntry(keys.by_status(status), game_id, None) for status in STATUSES]
    try:
        [first] = await store.read(game_id, count=1)
        table, claim = (
            new_table(game_id, orjson.loads(first.events)[0]),
            orjson.loads(first.private).get("key"),
        )
        lobbies = (keys.lobby(table.ruleset.name, status) for status in STATUSES)
        indexes += [IndexEntry(key, lobby_position(table), None) for key in lobbies]
    except (ValueError, LookupError, TypeError, AttributeError, Unreadable):
        indexes, claim = indexes + await _lobby_entries(store, game_id), None
    return await store.delete(game_id, TABLE.due_sets, indexes, claim)


async def ended_before(store: EventStore, time: int, limit: int) -> list[str]:
    """Up to `limit` games of each of the two ways to end."""
    ends = map(keys.by_status, ("finished", "abandoned"))
    return [game_id for index in ends for game_id in await store.members_up_to(index, time, limit)]


async def _lobby_entries(store: EventStore, game_id: str) -> list[IndexEntry]:
    """For a game whose stream cannot say where the lobby lists it."""
    return [
        IndexEntry(key, member, None)
        for key in (keys.lobby(*each) for each in product(RULESETS, STATUSES))
        for member in await store.members_like(key, f"*.{game_id}")
    ]
