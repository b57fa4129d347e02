"""The OpenAPI document: FastAPI's account of the routes, with typed answers and real examples."""

from operator import itemgetter
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from domain.registry import RULESETS
from domain.ruleset import AnyRuleset, Json
from domain.table import clocks
from domain.table.commands import Create
from domain.table.forms import TableForm
from domain.table.in_memory import InMemoryTable
from domain.table.views import events_for, view_for
from services.http.routes import hot
from services.http.schemas import named_shapes

_SCHEMAS = "#/components/schemas/"
# In the order that a new client needs them: create, sit, look, move, follow.
_FIRST_PATHS = [f"/v1/games{rest}" for rest in ("", "/{id}/join", "/{id}", "/{id}/actions", "/{id}/stream")]
_EXAMPLE_TIME = 1_767_607_200_000


def describe(app: FastAPI) -> Json:
    document = get_openapi(
        title=app.title,
        version=app.version,
        description=app.description,
        routes=[*app.routes, *hot.router.routes],
    )
    paths = document["paths"]
    document["paths"] = {path: paths[path] for path in _FIRST_PATHS} | paths
    components = document["components"]
    _, answers = TypeAdapter.json_schemas(
        [(index, "validation", TypeAdapter(shape)) for index, shape in enumerate(named_shapes())],
        ref_template=_SCHEMAS + "{model}",
    )
    schemas = components["schemas"] = dict(sorted((components["schemas"] | answers["$defs"]).items()))
    # Which options are right depends on `game`, so the form itself takes any object.
    schemas["TableForm"]["properties"]["options"] = {"$ref": _SCHEMAS + "Options"}
    for ruleset in RULESETS.values():
        _add_examples(schemas, ruleset)
    components["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer", "description": "A seat's token, or the host's."}
    }
    return document


def _add_examples(schemas: dict[str, Any], ruleset: AnyRuleset) -> None:
    """Examples come from a game that bots really play, so that they cannot drift from the truth."""
    form = TableForm(game=ruleset.name, seats=["normal"] * ruleset.seats[0], seed="example")
    game = InMemoryTable(Create(_EXAMPLE_TIME, form, secret=""), "example")
    schemas[f"{ruleset.title}View"]["examples"] = [view_for(game.table, clocks.waiting_for(game.table)[0])]
    while due := clocks.due(game.table):
        game.run_due(*min(due.items(), key=itemgetter(1)))
    names = [each["$ref"].removeprefix(_SCHEMAS) for each in _alternatives(schemas["Event"])]
    for event in events_for(ruleset, game.events, viewer=0):
        for schema in map(schemas.__getitem__, names):
            fields = schema["properties"]
            if fields["type"]["const"] == event["type"] and event.keys() <= fields.keys():
                schema.setdefault("examples", [event])


def _alternatives(union: Json) -> list[Json]:
    alternatives: list[Json] = union.get("oneOf") or union["anyOf"]
    return alternatives
