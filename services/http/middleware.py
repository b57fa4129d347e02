"""What every request passes through. It serves the hot routes itself, and hands the rest to FastAPI."""

import re

import orjson
from pydantic import TypeAdapter
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Refusal
from domain.table.forms import JoinForm, TableForm
from domain.wire import read
from services.backend import Backend
from services.http.access import require_create_key
from services.http.context import JSON, MAX_BODY_BYTES, MAX_LIST_BYTES, ClientGone, RequestContext
from services.http.long_poll import next_view
from services.http.many_games import send_many_games
from services.http.problems import problem_for
from services.http.room_watching import send_room_views
from services.http.routes.playing import create_table, join
from services.http.streams import send_events
from services.process.logging import request_id
from services.tables import tokens
from services.tables.views import view_and_events_json

_GAME_PATH = re.compile(r"/v1/games/([^/]+)(/actions|/stream|/join|)")
# These take lists of games or of members.
_LIST_PATH = re.compile(r"/v1/(stream|rooms(/[^/]+/host)?)")
_ROOM_STREAM_PATH = re.compile(r"/v1/rooms/([^/]+)/stream")
# A long poll as clients usually spell it. FastAPI reads any other spelling.
_POLL_QUERY = re.compile(rb"after=(\d{1,15})&wait=(\d{1,5})|wait=(\d{1,5})&after=(\d{1,15})")

_TABLE_FORM, _JOIN_FORM = TypeAdapter(TableForm), TypeAdapter(JoinForm)


class Middleware:
    def __init__(self, deps: Backend, api: ASGIApp) -> None:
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
        """FastAPI's routing would cost more than all the rest of a move, and a tenth of a short game."""
        deps, method, path = self._deps, context.scope["method"], context.scope["path"]
        if game := _GAME_PATH.fullmatch(path):
            game_id, path = game[1], "/v1/games/{id}" + game[2]
        elif room := _ROOM_STREAM_PATH.fullmatch(path):
            room_id, path = room[1], "/v1/rooms/{id}/stream"
        context.route = f"{method} {path}"
        match context.route:
            case "POST /v1/games/{id}/actions":
                await self._act(context, game_id)
            case "GET /v1/games/{id}/stream":
                await send_events(deps, context, game_id)
            case "GET /v1/games/{id}" if poll := _plain_long_poll(context):
                await context.reply(200, [JSON], await next_view(deps, context, game_id, *poll))
            case "POST /v1/games":
                require_create_key(deps, context)
                await _reply(context, await create_table(read(_TABLE_FORM, context.json()), deps, context))
            case "POST /v1/games/{id}/join":
                await _reply(context, await join(game_id, read(_JOIN_FORM, context.json()), deps, context))
            case "POST /v1/stream":
                await send_many_games(deps, context)
            case "GET /v1/rooms/{id}/stream":
                await send_room_views(deps, context, room_id)
            case _:
                context.route = None
                if method == "HEAD" and not path.endswith(("/actions", "/stream")):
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


async def _reply(context: RequestContext, response: Response) -> None:
    await context.reply(response.status_code, [JSON], bytes(response.body))


def _plain_long_poll(context: RequestContext) -> tuple[int, int] | None:
    """`after` and `wait`."""
    if context.body or not (query := _POLL_QUERY.fullmatch(context.scope["query_string"])):
        return None
    return int(query[1] or query[4]), int(query[2] or query[3])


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
