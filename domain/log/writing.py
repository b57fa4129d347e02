"""The log as JSON Lines: a header, then every event, whole."""

from collections.abc import Iterable, Mapping, Sequence

from domain.log.text import json_line
from domain.ruleset import Json
from domain.table.events import FORMAT


def log_text(game_id: str, events: Sequence[Json]) -> str:
    """Write it in UTF-8."""
    return _text(_header(game_id, events), events)


def more_log_text(events: Iterable[Json]) -> str:
    """What follows `log_text` of the events before these."""
    return "".join(f"{json_line(event)}\n" for event in events)


def export_text(game_id: str, events: Sequence[Json], private: Mapping[int, object]) -> str:
    """A log whose header counts its events, and whose steps each end with what the store keeps private."""
    lines = (
        {**event, "private": private[event["version"]]} if event["version"] in private else event
        for event in events
    )
    return _text({**_header(game_id, events), "export": True, "version": len(events)}, lines)


def _header(game_id: str, events: Sequence[Json]) -> Json:
    about = {"room": True} if events[0].get("type") == "room_created" else {"game": events[0]["game"]}
    return {"format": FORMAT, "id": game_id, **about}


def _text(header: Json, events: Iterable[Json]) -> str:
    return more_log_text((header, *events))
