"""The types that answers are made of, put together from the table's shapes and each game's."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from domain.nambarz.classroom import Solutions, Verdict
from domain.nambarz.faults import Fault
from domain.registry import RULESETS
from domain.review.finding import Moment
from domain.review.progress import Review
from domain.room.forms import RoomAction
from domain.room.progress import Progress
from domain.room.views import OpenRoomView, RoomView
from domain.ruleset import AnyRuleset
from domain.table.events import Envelope, ShownTableFact
from domain.table.forms import Say
from domain.table.host.actions import HostAction
from domain.table.state import Status
from domain.table.views import View
from domain.wire import members
from services.http.problems import Problem
from services.http.routes.games import Rulesets
from services.http.routes.health import Health
from services.http.routes.rules import GameRules
from services.inspection.report import InspectedGame
from services.tables.calculations import GameCounts
from services.tables.feed import FeedPage
from services.tables.listing.lobby import LobbyPage
from services.tables.listing.search import FoundGames

_alias = cast(Any, TypeAliasType)


def named_shapes() -> list[Any]:
    """Every type that a route's documentation names."""
    rulesets = list(RULESETS.values())
    results = _any_of([ruleset.shapes.result for ruleset in rulesets])
    event = _by_type("Event", _events(rulesets, results))
    actions = [
        *(each for ruleset in rulesets for each in members(ruleset.shapes.action).items()),
        ("say", Say),
    ]
    view_fields = {ruleset.title: _view_fields(ruleset) for ruleset in rulesets}

    def view_with(name: str, about: str, **more: Any) -> Any:
        return _tagged(
            name,
            "game",
            [_shape(title + name, about, **fields, **more) for title, fields in view_fields.items()],
        )

    view = view_with("View", "A table as one viewer sees it.")
    events, action = cast(Any, list)[event], _by_type("Action", actions)
    typed = {"played": action, "better": action, "fault": Fault | None}
    moment = _shape("Moment", Moment.__doc__ or "", **Moment.__annotations__ | typed)
    return [
        view,
        view_with("CreatedTable", "A new table's view, with the token that can start it.", host_token=str),
        view_with("TakenSeat", "A seat's view, with the token that plays it.", token=str),
        view_with("ActionAnswer", "The actor's view, with the events that its action caused.", events=events),
        view_with("HostAnswer", "The spectator's view. `reissue` adds the `token`.", token=NotRequired[str]),
        action,
        _by_type("HostAction", list(members(HostAction).items())),
        _shape(
            "UnknownEvent",
            "An event of a type that a later release has added. Skip it.",
            **Envelope.__annotations__,
            type=str,
        ),
        _alias("Options", _any_of([ruleset.shapes.options for ruleset in rulesets])),
        _shape("DryRun", "The view after the last move, and every event.", view=view, events=events),
        _shape("EventPage", "Some events, and the game's present version.", events=events, version=int),
        _shape(
            "StreamMessage",
            "New events, and the view after them. `reset`: the game's history is not the one you had.",
            events=events,
            view=view,
            reset=NotRequired[bool],
        ),
        _shape(
            "GameMessage",
            "One game's `StreamMessage`, or the `error` that ends its messages.",
            id=str,
            events=NotRequired[events],
            view=NotRequired[view],
            reset=NotRequired[bool],
            error=NotRequired[Problem],
        ),
        _shape(
            "RematchRequests",
            "A rematch, if any, and the seats that have asked for it.",
            asked=list[int],
            id=str | None,
            status=Status | None,
        ),
        _shape(
            "Review",
            Review.__doc__ or "",
            **Review.__annotations__ | {"moments": cast(Any, list)[moment]},
        ),
        _shape("PendingReview", "A review that is not made yet.", seat=int),
        _by_type("RoomAction", list(members(RoomAction).items())),
        _shape(
            "CreatedRoom", "A new room's view, with its only key.", **RoomView.__annotations__, host_token=str
        ),
        _shape("JoinedRoom", "A member's view, with its token.", **RoomView.__annotations__, token=str),
        _shape(
            "RoomMessage",
            "A room's latest view. `reset`: its history has changed.",
            view=RoomView,
            reset=NotRequired[bool],
        ),
        *(GameCounts, GameRules, OpenRoomView, Progress, RoomView),
        *(FeedPage, FoundGames, Health, InspectedGame, LobbyPage, Problem, Rulesets, Solutions, Verdict),
    ]


def _view_fields(ruleset: AnyRuleset) -> dict[str, Any]:
    action = _tagged(f"{ruleset.title}Action", "type", list(members(ruleset.shapes.action).values()))
    return {
        **View.__annotations__,
        "game": Literal[ruleset.name],
        "options": ruleset.shapes.options,
        "legal": cast(Any, list)[action],
        "state": ruleset.shapes.state | None,
        "result": ruleset.shapes.result | None,
        "text": _with_lang(str, "the position, in a few lines"),
        "legal_text": _with_lang(list[str], "a short phrase for each entry of `legal`"),
    }


def _events(rulesets: list[AnyRuleset], results: Any) -> list[tuple[str, Any]]:
    """Each event with its type. Where games share a type's name, the later one's shape takes its title."""
    owners = [("", ShownTableFact), *((ruleset.title, ruleset.shapes.shown_fact) for ruleset in rulesets)]
    events: dict[Any, tuple[str, Any]] = {}
    for title, union in owners:
        for kind, fact in members(union).items():
            fields = {**Envelope.__annotations__, **fact.__annotations__}
            if "result" in fields:
                fields["result"] = results
            if title and "seat" in fields:
                fields["hinted"] = NotRequired[bool]
            fields["sentence" if kind == "said" else "text"] = _with_lang(str, "the event, in one sentence")
            prefix = title if any(kind == taken for taken, _ in events.values()) else ""
            name = f"{prefix}{fact.__name__.removesuffix('Shown')}Event"
            events.setdefault(fact, (kind, _shape(name, fact.__doc__, **fields)))
    return list(events.values())


def _with_lang(kind: Any, holds: str) -> Any:
    return NotRequired[Annotated[kind, Field(description=f"With `lang`: {holds}.")]]


def _by_type(name: str, shapes: list[tuple[str, Any]]) -> Any:
    """A discriminator maps a value to one schema, so a union in which two shapes share a `type` has none."""
    distinct = list(dict.fromkeys(shapes))
    union = [shape for _, shape in distinct]
    return _tagged(name, "type", union) if len(dict(distinct)) == len(union) else _alias(name, _any_of(union))


def _shape(name: str, about: str, /, **fields: Any) -> Any:
    shape = cast(Any, TypedDict)(name, fields)
    shape.__doc__ = about
    return shape


def _tagged(name: str, tag: str, shapes: list[Any]) -> Any:
    union = _any_of(shapes)
    return _alias(name, Annotated[union, Field(discriminator=tag)] if len(shapes) > 1 else union)


def _any_of(shapes: list[Any]) -> Any:
    return reduce(or_, shapes)
