"""What the route modules share: their dependencies, their responses, and how they document them."""

from collections.abc import Awaitable, Callable
from functools import wraps
from operator import attrgetter
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Path, Request, Response

from domain.errors import invalid
from domain.ruleset import Json
from services.backend import Backend
from services.http.access import require_create_key, require_operator
from services.http.context import RequestContext
from services.http.problems import CODES, MEDIA_TYPE, STATUS_OF
from services.tables.caller import MAX_KEY_LENGTH

_Route = Callable[..., Awaitable[Response]]


async def _deps(request: Request) -> Backend:
    deps: Backend = request.app.state.deps
    return deps


async def _context(request: Request) -> RequestContext:
    context: RequestContext = request.scope["context"]
    return context


async def _no_fields(request: Request) -> None:
    context: RequestContext = request.scope["context"]
    if context.body and (body := context.json()) not in (None, {}):
        raise invalid(next(iter(body)) if isinstance(body, dict) else "body", "this route takes no fields.")


async def _create_key(request: Request) -> None:
    require_create_key(request.app.state.deps, request.scope["context"])


async def _operator(request: Request) -> None:
    require_operator(request.app.state.deps, request.scope["context"])


NO_FIELDS = [Depends(_no_fields)]
# As dependencies, these refuse before any complaint about the input.
NEEDS_CREATE_KEY = [Depends(_create_key)]
NEEDS_ADMIN_KEY = [Depends(_operator)]
Deps = Annotated[Backend, Depends(_deps)]
Context = Annotated[RequestContext, Depends(_context)]
GameId = Annotated[str, Path(description="The game's id, which is also its invitation.")]

# Who may call a route, as OpenAPI's `security`.
TOKEN: list[Json] = [{"token": []}, {"tokenHeader": []}]
TOKEN_OR_NONE: list[Json] = [*TOKEN, {}]
CREATE_KEY_PARAMETER: Json = {
    "name": "Tablee-Key",
    "in": "header",
    "description": "The server's create key, if its operator has set one.",
    "schema": {"type": "string"},
}

# The error codes that come with each kind of work, for `documented`.
BODY_ERRORS = ("too_large", "invalid_request")
READ_ERRORS = ("no_such_game", "store_unavailable", "game_unreadable")
WRITE_ERRORS = (*BODY_ERRORS, "idempotency_key_reused", "store_unavailable", "store_full", "game_unreadable")


def json_response(content: bytes | object, status: int = 200) -> Response:
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, status, {"cache-control": "no-store"}, "application/json")


def content_of(schema: str, media_type: str = "application/json") -> Json:
    return {media_type: {"schema": {"$ref": f"#/components/schemas/{schema}"}}}


def retry_key_parameter(shortest: int = 1) -> Json:
    return {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "The same key and body again gives the first answer again, and changes nothing.",
        "schema": {"type": "string", "minLength": shortest, "maxLength": MAX_KEY_LENGTH},
    }


def new_router(**options: Any) -> APIRouter:
    """A route's function gives it its `operationId`, which generated clients take as a method's name."""
    return APIRouter(generate_unique_id_function=attrgetter("name"), **options)


def documented(answer: str | Json, *codes: str, status: int = 200, **operation: Any) -> dict[str, Any]:
    """A route's keyword arguments, from its answer and the error codes that it can give.

    Schemas go by name, so none is built until the document is read.
    """
    responses: dict[int | str, Json] = {
        status: {"content": content_of(answer) if isinstance(answer, str) else answer} if answer else {}
    }
    for refusal in sorted({STATUS_OF[code] for code in codes}):
        responses[refusal] = {
            "description": ", ".join(code for code in CODES[refusal] if code in codes),
            "content": content_of("Problem", MEDIA_TYPE),
        }
    return {
        "status_code": status,
        "response_class": Response,
        "responses": responses,
        "openapi_extra": operation,
    }


def text_content(media_type: str) -> Json:
    """For a route that is `also_plain_text`."""
    return {each: {"schema": {"type": "string"}} for each in (media_type, "text/plain")}


def also_plain_text(route: _Route) -> _Route:
    """Honours `Accept: text/plain`. Generated clients drop an answer that has no type that they know."""

    @wraps(route)
    async def negotiated(*, context: RequestContext, **arguments: Any) -> Response:
        response = await route(context=context, **arguments)
        response.headers.add_vary_header("Accept")
        if context.header(b"accept") == "text/plain":
            response.headers["content-type"] = "text/plain; charset=utf-8"
        return response

    return negotiated
