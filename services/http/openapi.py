"""The OpenAPI document: FastAPI's account of the routes, with typed answers and real examples."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from domain.game import AnyGame, Json
from domain.registry import GAMES
from domain.table import clocks
from domain.table.commands import Create
from domain.table.decide import create, decide
from domain.table.duties import duty
from domain.table.evolve import evolve_all, replay
from domain.table.forms import TableForm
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
    for game in GAMES.values():
        _add_examples(schemas, game)
    components["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer", "description": "A seat's token, or the host's."}
    }
    return document


def _add_examples(schemas: dict[str, Any], game: AnyGame) -> None:
    """Examples come from a game that bots really play, so that they cannot drift from the truth."""
    form = TableForm(game=game.name, seats=["normal"] * 3, seed="example")
    events = create(Create(_EXAMPLE_TIME, form, secret=""))
    table = replay("example", events)
    schemas[f"{game.title}View"]["examples"] = [view_for(table, clocks.waiting_for(table)[0])]
    while due := clocks.due(table):
        queue = min(due, key=due.__getitem__)
        command = duty(table, queue, due[queue], lambda: events)
        assert command is not None
        step = decide(table, command)
        events.extend(step)
        table = evolve_all(table, step)
    names = schemas["Event"]["discriminator"]["mapping"]
    for event in events_for(game, events, viewer=0):
        schemas[names[event["type"]].removeprefix(_SCHEMAS)].setdefault("examples", [event])
