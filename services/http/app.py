"""The ASGI application of one API process."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Match
from starlette.types import ASGIApp

from domain.errors import Refusal, Unreadable
from domain.ruleset import Json
from domain.wire import explain
from services.backend import Backend
from services.eventstore.errors import StoreUnavailable
from services.http.middleware import Middleware
from services.http.problems import problem_for
from services.http.routes import (
    admin,
    dry_runs,
    forking,
    games,
    health,
    hot,
    playing,
    reading,
    reviewing,
    rooms,
    seeking,
)
from services.web import add_web_table

_DESCRIPTION = """An online table for Nambarz and Mazad, unofficial implementations of two French games.

Create a table, join it, and post an entry of the view's `legal` whenever your seat is in `waiting_for`.
Seats count from 0. Ignore fields, event types and error codes that you do not know: the API grows by them."""

_ROUTERS = (
    playing.router,
    reviewing.router,
    forking.router,
    seeking.router,
    reading.router,
    games.router,
    dry_runs.router,
    rooms.router,
    admin.router,
    health.router,
)
_EXPECTED = (Refusal, Unreadable, StoreUnavailable, RequestValidationError, HTTPException)


class _Api(FastAPI):
    def openapi(self) -> Json:
        from services.http.openapi import describe

        self.openapi_schema = self.openapi_schema or describe(self)
        return self.openapi_schema


def create_app(deps: Backend) -> ASGIApp:
    api = _Api(
        title="Tablée",
        version=version("tablee"),
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        exception_handlers={**dict.fromkeys(_EXPECTED, _problem), Exception: _leave_to_middleware},
    )
    api.state.deps = deps
    for router in _ROUTERS:
        api.include_router(router)
    add_web_table(api)
    middleware, origins = Middleware(deps, api), deps.settings.cors_origins
    if not origins:
        return middleware
    return CORSMiddleware(
        middleware,
        allow_origins=origins,
        allow_methods=("GET", "POST", "DELETE"),
        allow_headers=(
            "Authorization",
            "Idempotency-Key",
            "Last-Event-ID",
            "Tablee-Key",
            "Tablee-Token",
            "X-Request-Id",
        ),
        expose_headers=("Content-Disposition", "Retry-After", "Server-Time", "X-Request-Id"),
        max_age=7200,
    )


async def _leave_to_middleware(request: Request, error: Exception) -> Response:
    """Starlette would answer the unexpected and raise it too, which would log it twice."""
    raise error


async def _problem(request: Request, error: Exception) -> Response:
    extra = {"cache-control": "no-store"}
    if isinstance(error, RequestValidationError):
        # The first part of each place only says "body" or "query".
        error = explain([{**each, "loc": each["loc"][1:]} for each in error.errors()])
    elif isinstance(error, HTTPException):
        if methods := _methods_of(request) or (error.headers or {}).get("Allow"):
            extra["allow"] = methods
            error = Refusal("method_not_allowed", f"This route takes {methods}.")
        else:
            error = Refusal("no_such_route", "There is no such route. See /docs for the ones there are.")
    status, headers, body = problem_for(error, request.scope["path"])
    return Response(body, status, extra | {name.decode(): value.decode() for name, value in headers})


def _methods_of(request: Request) -> str:
    routes = [route for router in (*_ROUTERS, hot.router) for route in router.routes]
    matching = (route for route in routes if route.matches(request.scope)[0] == Match.PARTIAL)
    return ", ".join(sorted(method for route in matching for method in getattr(route, "methods", ())))
