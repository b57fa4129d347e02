"""The log as JSON Lines: a header, then every event, whole."""

from collections.abc import Sequence

from domain.game import Json
from domain.log.text import json_line
from domain.table.events import FORMAT


def header(game_id: str, events: Sequence[Json]) -> Json:
    return {"format": FORMAT, "id": game_id, "game": events[0]["game"]}


def log_text(game_id: str, events: Sequence[Json]) -> str:
    """Write it in UTF-8."""
    return "".join(f"{json_line(line)}\n" for line in (header(game_id, events), *events))
