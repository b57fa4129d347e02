"""The types that answers are made of, put together from the table's shapes and each game's."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from domain.nambarz.classroom import Solutions, Verdict
from domain.registry import RULESETS
from domain.ruleset import AnyRuleset
from domain.table.events import Envelope, ShownTableFact
from domain.table.forms import Say
from domain.table.views import View
from domain.wire import members
from services.http.problems import Problem
from services.http.routes.games import Rulesets
from services.http.routes.health import Health
from services.lobby import LobbyPage

_alias = cast(Any, TypeAliasType)


def named_shapes() -> list[Any]:
    """Every type that a route's documentation names."""
    rulesets = list(RULESETS.values())
    results = _any_of([ruleset.shapes.result for ruleset in rulesets])
    event = _tagged(
        "Event",
        "type",
        _events(ShownTableFact, *(ruleset.shapes.shown_fact for ruleset in rulesets), results=results),
    )
    actions = members(_any_of([*(ruleset.shapes.action for ruleset in rulesets), Say]))
    view_fields = {ruleset.title: _view_fields(ruleset) for ruleset in rulesets}

    def view_with(name: str, about: str, **more: Any) -> Any:
        return _tagged(
            name,
            "game",
            [_shape(title + name, about, **fields, **more) for title, fields in view_fields.items()],
        )

    view = view_with("View", "A table as one viewer sees it.")
    events = cast(Any, list)[event]
    return [
        view,
        view_with("CreatedTable", "A new table's view, with the token that can start it.", host_token=str),
        view_with("TakenSeat", "A seat's view, with the token that plays it.", token=str),
        view_with("ActionAnswer", "The actor's view, with the events that its action caused.", events=events),
        _tagged("Action", "type", list(actions.values())),
        _alias("Options", _any_of([ruleset.shapes.options for ruleset in rulesets])),
        _shape("EventPage", "Some events, and the game's present version.", events=events, version=int),
        _shape(
            "StreamMessage",
            "New events, and the view after them. `reset`: the game's history is not the one you had.",
            events=events,
            view=view,
            reset=NotRequired[bool],
        ),
        _shape("RematchRequests", "The seats that have asked for a rematch.", asked=list[int]),
        *(Health, LobbyPage, Problem, Rulesets, Solutions, Verdict),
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
    }


def _events(*unions: Any, results: Any) -> list[Any]:
    events = []
    for fact in members(_any_of(list(unions))).values():
        fields = {**Envelope.__annotations__, **fact.__annotations__}
        if "result" in fields:
            fields["result"] = results
        events.append(_shape(f"{fact.__name__.removesuffix('Shown')}Event", fact.__doc__, **fields))
    return events


def _shape(name: str, about: str, /, **fields: Any) -> Any:
    shape = cast(Any, TypedDict)(name, fields)
    shape.__doc__ = about
    return shape


def _tagged(name: str, tag: str, shapes: list[Any]) -> Any:
    return _alias(name, Annotated[_any_of(shapes), Field(discriminator=tag)])


def _any_of(shapes: list[Any]) -> Any:
    return reduce(or_, shapes)
