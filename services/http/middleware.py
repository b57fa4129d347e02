"""What every request passes through. It serves the hot routes itself, and hands the rest to FastAPI."""

import re

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Refusal
from services.http.context import JSON, MAX_BODY_BYTES, MAX_LIST_BYTES, ClientGone, RequestContext
from services.http.dependencies import Dependencies
from services.http.long_poll import next_view
from services.http.many_games import send_many_games
from services.http.problems import problem_for
from services.http.room_watching import send_room_views
from services.http.streams import send_events
from services.process.logging import request_id
from services.tables import tokens
from services.tables.views import view_and_events_json

_HOT_PATH = re.compile(r"/v1/games/([^/]+)/(actions|stream)")
_MANY_PATH = "/v1/stream"
# These take lists of games or of members.
_LIST_PATH = re.compile(r"/v1/(stream|rooms(/[^/]+/host)?)")
_ROOM_STREAM_PATH = re.compile(r"/v1/rooms/([^/]+)/stream")
_VIEW_PATH = re.compile(r"/v1/games/([^/]+)")
# A long poll as clients usually spell it. FastAPI reads any other spelling.
_POLL_QUERY = re.compile(rb"after=(\d{1,15})&wait=(\d{1,5})|wait=(\d{1,5})&after=(\d{1,15})")


class Middleware:
    def __init__(self, deps: Dependencies, api: ASGIApp) -> None:
        self._deps = deps
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._api(scope, receive, send)
            return
        context = RequestContext(scope, receive, send, self._deps)
        request_id.set(context.id)
        try:
            await context.read_body(MAX_LIST_BYTES if _LIST_PATH.fullmatch(scope["path"]) else MAX_BODY_BYTES)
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
        elif context.scope["path"] == _MANY_PATH and context.scope["method"] == "POST":
            context.route = "POST /v1/stream"
            await send_many_games(self._deps, context)
        elif context.scope["method"] == "GET" and (
            room := _ROOM_STREAM_PATH.fullmatch(context.scope["path"])
        ):
            context.route = "GET /v1/rooms/{id}/stream"
            await send_room_views(self._deps, context, room[1])
        elif poll := _plain_long_poll(context):
            context.route = "GET /v1/games/{id}"
            await context.reply(200, [JSON], await next_view(self._deps, context, *poll))
        else:
            if context.scope["method"] == "HEAD" and not context.scope["path"].endswith(
                ("/actions", "/stream")
            ):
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


def _plain_long_poll(context: RequestContext) -> tuple[str, int, int] | None:
    """The game, `after` and `wait`."""
    query, path = _POLL_QUERY.fullmatch(context.scope["query_string"]), context.scope["path"]
    if (
        query
        and context.scope["method"] == "GET"
        and not context.body
        and (view := _VIEW_PATH.fullmatch(path))
    ):
        return view[1], int(query[1] or query[4]), int(query[2] or query[3])
    return None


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
