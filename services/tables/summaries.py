"""What lists show of a table. Each append stores it, so that no list replays a log."""

import orjson
from typing_extensions import TypedDict

from domain.ruleset import Json
from domain.table.state import Status, Table
from domain.table.views import SeatView, seat_views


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
    title: str | None
    moderated: bool


def summary_of(table: Table) -> bytes:
    settings = table.settings
    summary: ListedTable = {
        "id": table.id,
        "game": table.ruleset.name,
        "status": table.status,
        "version": table.version,
        "created_at": table.created_at,
        "seats": seat_views(table),
        "options": settings["options"],
        "turn_seconds": settings["turn_seconds"],
        "rematch": settings["rematch"],
        "title": settings.get("title"),
        "moderated": table.is_moderated,
    }
    return orjson.dumps(summary)
