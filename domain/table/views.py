"""What a viewer is given. Each field is put there on purpose: nothing is made by removing secrets."""

from collections.abc import Iterable
from typing import Any, Literal

from typing_extensions import TypedDict

from domain.instants import to_instant
from domain.ruleset import AnyRuleset, Json, Viewer
from domain.table import clocks
from domain.table.events import PublicFact, SeatJoinedShown, TableCreatedShown
from domain.table.state import Status, Table
from domain.wire import members

_PUBLIC = frozenset(members(PublicFact))
_SHOWN_FIELDS = {
    kind: tuple(shape.__annotations__) for kind, shape in members(TableCreatedShown | SeatJoinedShown).items()
}


class SeatView(TypedDict):
    """A seat. Its `name` is null while it is free."""

    name: str | None
    player: Literal["human", "external", "easy", "normal", "hard"]
    away: bool


class Fairness(TypedDict):
    """`commitment` is the SHA-256 of the bytes of `secret`, which is shown once the game has ended."""

    commitment: str
    secret: str | None
    seed: str | None


class View(TypedDict):
    """A table as one viewer sees it."""

    id: str
    game: str
    status: Status
    version: int
    options: Any
    turn_seconds: float | None
    bot_delay_ms: int
    listed: bool
    rematch: bool
    created_at: str
    seats: list[SeatView]
    waiting_for: list[int]
    deadline: str | None
    result: Any
    fairness: Fairness
    title: str | None
    moderated: bool
    chat: bool
    hints: bool
    ranks: list[int] | None
    paused: bool
    paused_by_host: bool
    forked_at: int | None
    room: str | None
    you: int | None
    legal: list[Any]
    legal_truncated: bool
    state: Any


def view_for(table: Table, viewer: Viewer, *, as_bot: bool = False) -> Json:
    return common_view(table) | own_view(table, viewer, as_bot=as_bot)


def common_view(table: Table) -> Json:
    """The part of a `View` that is the same for everyone."""
    settings, (waiting_for, deadline) = table.settings, clocks.expectation(table)
    return {
        "id": table.id,
        "game": table.ruleset.name,
        "status": table.status,
        "version": table.version,
        "options": settings["options"],
        "turn_seconds": settings["turn_seconds"],
        "bot_delay_ms": settings["bot_delay_ms"],
        "listed": settings["listed"],
        "rematch": settings["rematch"],
        "created_at": table.created_at,
        "seats": seat_views(table),
        "waiting_for": list(waiting_for),
        "deadline": None if deadline is None else to_instant(deadline),
        "result": table.result,
        "fairness": {
            "commitment": settings["commitment"],
            "secret": settings["secret"] if table.has_ended else None,
            "seed": settings["seed"],
        },
        "title": settings.get("title"),
        "moderated": table.is_moderated,
        "chat": table.chat,
        "hints": table.hints,
        "ranks": ranks_of(table),
        "paused": table.paused,
        "paused_by_host": table.paused_by_host,
        "forked_at": table.forked_at,
        "room": settings.get("room"),
    }


def ranks_of(table: Table) -> list[int] | None:
    return table.ruleset.ranks(table.state) if table.has_ended and table.state is not None else None


def seat_views(table: Table) -> list[Any]:
    return [{"name": seat.name, "player": seat.player, "away": seat.away} for seat in table.seats]


def own_view(table: Table, viewer: Viewer, *, as_bot: bool = False) -> Json:
    """The rest of a `View`. A seat that is away has no legal actions, but the bot that plays it has."""
    legal: list[Json] = []
    truncated = False
    if viewer is not None and table.is_running and (as_bot or not table.seats[viewer].away):
        legal, truncated = table.ruleset.legal(table.state, viewer)
    return {
        "you": viewer,
        "legal": legal,
        "legal_truncated": truncated,
        "state": None if table.state is None else table.ruleset.view(table.state, viewer),
    }


def events_for(ruleset: AnyRuleset, events: Iterable[Json], viewer: Viewer) -> list[Json]:
    return [event if is_public(ruleset, event) else _shown(ruleset, event, viewer) for event in events]


def is_public(ruleset: AnyRuleset, event: Json) -> bool:
    """Whether every viewer gets it whole."""
    return (event["type"] in ruleset.public or event["type"] in _PUBLIC) and "hinted" not in event


def _shown(ruleset: AnyRuleset, event: Json, viewer: Viewer) -> Json:
    kind = event["type"]
    if "hinted" in event:
        # It would tell a referee that the move is sound, so the others get no trace of it.
        [shown] = events_for(ruleset, [{name: event[name] for name in event if name != "hinted"}], viewer)
        return {**shown, "hinted": True} if viewer == event["seat"] else shown
    if kind in _SHOWN_FIELDS:
        fact = {field: event[field] for field in _SHOWN_FIELDS[kind] if field in event}
    else:
        fact = ruleset.show(event, viewer)
    return {"version": event["version"], "step": event["step"], "at": event["at"], "by": event["by"], **fact}
