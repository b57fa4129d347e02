"""What every request passes through. It serves the two hot routes itself, and hands the rest to FastAPI."""

import re

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Refusal
from services.http.context import JSON, ClientGone, RequestContext
from services.http.dependencies import Dependencies
from services.http.problems import problem_for
from services.http.streams import send_events
from services.process.logging import request_id
from services.tables import tokens
from services.tables.views import view_and_events_json

_HOT_PATH = re.compile(r"/v1/games/([^/]+)/(actions|stream)")


class Middleware:
    def __init__(self, deps: Dependencies, api: ASGIApp) -> None:
        self._deps = deps
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._api(scope, receive, send)
            return
        context = RequestContext(scope, receive, send, self._deps.traffic)
        request_id.set(context.id)
        try:
            await context.read_body()
            await self._route(context)
        except ClientGone:
            pass
        except Exception as error:
            problem = problem_for(error, scope["path"])
            if context.status is None:
                await context.reply(*problem)

    async def _route(self, context: RequestContext) -> None:
        # FastAPI's routing and dependencies would cost more than all the rest of a move.
        hot = _HOT_PATH.fullmatch(context.scope["path"])
        if hot and hot[2] == "actions" and context.scope["method"] == "POST":
            context.route = "POST /v1/games/{id}/actions"
            await self._act(context, hot[1])
        elif hot and hot[2] == "stream" and context.scope["method"] == "GET":
            context.route = "GET /v1/games/{id}/stream"
            await send_events(self._deps, context, hot[1])
        else:
            if context.scope["method"] == "HEAD" and not hot:
                # A copy, so that uvicorn still knows to leave the body out.
                context.scope = {**context.scope, "method": "GET"}
            await self._api(_tidied(context), _replaying(context), context.send)

    async def _act(self, context: RequestContext, game_id: str) -> None:
        caller = context.caller()
        try:
            body = context.json()
        except Refusal:
            # A wrong id or token is the first thing to put right.
            tokens.holder(await self._deps.repository.load(game_id), caller.token_hash)
            raise
        step, seat, _ = await self._deps.tables.act(game_id, caller, body)
        await context.reply(200, [JSON], view_and_events_json(step, seat))


def _tidied(context: RequestContext) -> Scope:
    """The request as FastAPI should read it: a body is JSON, and an empty parameter is one left out."""
    scope = context.scope
    if context.body:
        # FastAPI has a laxer parser: it gets only what ours made of the body.
        context.body = orjson.dumps(context.json())
    headers = [*(header for header in scope["headers"] if header[0] != b"content-type"), JSON]
    query = b"&".join(pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2])
    scope.update(headers=headers, query_string=query, context=context)
    return scope


def _replaying(context: RequestContext) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": context.body}]

    async def receive() -> Message:
        return unread.pop() if unread else await context.receive()

    return receive
