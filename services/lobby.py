"""The list of tables that were made with `listed`."""

import asyncio
import re
from itertools import product

from typing_extensions import TypedDict

from domain.errors import Refusal, Unreadable, invalid
from domain.registry import RULESETS
from domain.ruleset import Json
from domain.table.state import GAME_ID, STATUSES, Status
from domain.table.views import SeatView, common_view
from services.games import Games

_CURSOR = re.compile(rf"[0-9]{{15}}\.{GAME_ID.pattern}")


class ListedTable(TypedDict):
    """A table in the lobby. Its fields are those of its view."""

    id: str
    game: str
    status: Status
    version: int
    created_at: str
    seats: list[SeatView]
    options: Json
    turn_seconds: float | None
    rematch: bool


class LobbyPage(TypedDict):
    """Tables, newest first. `next` is the cursor of the following page, or null after the last."""

    games: list[ListedTable]
    next: str | None


async def lobby_page(
    games: Games, game: str | None, status: str | None, cursor: str | None, limit: int
) -> Json:
    if cursor is not None and not _CURSOR.fullmatch(cursor):
        raise invalid("cursor", "send the `next` of the page before, unchanged.")
    shelves = product([game] if game else RULESETS, [status] if status else STATUSES)
    positions = await games.store.listed(shelves, cursor, limit + 1)
    tables = await asyncio.gather(
        *(_listed(games, position.partition(".")[2]) for position in positions[:limit])
    )
    return {
        "games": [table for table in tables if table is not None and status in (None, table["status"])],
        "next": positions[limit - 1] if len(positions) > limit else None,
    }


async def _listed(games: Games, game_id: str) -> Json | None:
    try:
        view = common_view((await games.load(game_id)).head.table)
    except (Refusal, Unreadable):
        # One deleted or damaged game must not take the lobby down.
        return None
    return {field: view[field] for field in ListedTable.__annotations__}
