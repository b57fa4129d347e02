"""What the route modules share: their dependencies, their responses, and how they document them."""

from operator import attrgetter
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Depends, Path, Request, Response

from domain.errors import invalid
from domain.ruleset import Json
from services.desk import MAX_KEY_LENGTH
from services.http.exchange import Exchange
from services.http.problems import CODES, MEDIA_TYPE
from services.wiring import Service


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _exchange(request: Request) -> Exchange:
    exchange: Exchange = request.scope["exchange"]
    return exchange


async def _no_fields(request: Request) -> None:
    exchange: Exchange = request.scope["exchange"]
    if exchange.body and (body := exchange.json()) not in (None, {}):
        raise invalid(next(iter(body)) if isinstance(body, dict) else "body", "this route takes no fields.")


NO_FIELDS = [Depends(_no_fields)]
TheService = Annotated[Service, Depends(_service)]
TheExchange = Annotated[Exchange, Depends(_exchange)]
GameId = Annotated[str, Path(description="The game's id, which is also its invitation.")]

# Who may call a route, as OpenAPI's `security`.
TOKEN: list[Json] = [{"token": []}]
TOKEN_OR_NONE: list[Json] = [{"token": []}, {}]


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


def documented(answer: str | Json, *refusals: int, status: int = 200, **operation: Any) -> dict[str, Any]:
    """A route's keyword arguments. Schemas go by name, so none is built until the document is read."""
    responses: dict[int | str, Json] = {
        status: {"content": content_of(answer) if isinstance(answer, str) else answer}
    }
    for refusal in sorted({*refusals, 413, 422}):
        responses[refusal] = {
            "description": ", ".join(CODES[refusal]),
            "content": content_of("Problem", MEDIA_TYPE),
        }
    return {
        "status_code": status,
        "response_class": Response,
        "responses": responses,
        "openapi_extra": operation,
    }
