"""What every request passes through. It serves the two hot routes itself, and hands the rest to FastAPI."""

import re

import orjson
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from domain.errors import Refusal
from services.http.exchange import JSON, ClientGone, Exchange
from services.http.problems import problem_for
from services.http.watching import stream
from services.logs import request_id
from services.wiring import Service

_HOT_PATH = re.compile(r"/v1/games/([^/]+)/(actions|stream)")


class Front:
    def __init__(self, service: Service, api: ASGIApp) -> None:
        self._service = service
        self._api = api

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._api(scope, receive, send)
            return
        exchange = Exchange(scope, receive, send, self._service.traffic)
        request_id.set(exchange.id)
        try:
            await exchange.read_body()
            await self._route(exchange)
        except ClientGone:
            pass
        except Exception as error:
            problem = problem_for(error, scope["path"])
            if exchange.status is None:
                await exchange.reply(*problem)

    async def _route(self, exchange: Exchange) -> None:
        # FastAPI's routing and dependencies would cost more than all the rest of a move.
        hot = _HOT_PATH.fullmatch(exchange.scope["path"])
        if hot and hot[2] == "actions" and exchange.scope["method"] == "POST":
            exchange.route = "POST /v1/games/{id}/actions"
            await self._act(exchange, hot[1])
        elif hot and hot[2] == "stream" and exchange.scope["method"] == "GET":
            exchange.route = "GET /v1/games/{id}/stream"
            await stream(self._service, exchange, hot[1])
        else:
            if exchange.scope["method"] == "HEAD" and not hot:
                # A copy, so that uvicorn still knows to leave the body out.
                exchange.scope = {**exchange.scope, "method": "GET"}
            await self._api(_tidied(exchange), _replaying(exchange), exchange.send)

    async def _act(self, exchange: Exchange, game_id: str) -> None:
        caller = exchange.caller()
        try:
            body = exchange.json()
        except Refusal:
            # A wrong id or token is the first thing to put right.
            (await self._service.games.load(game_id)).holder(caller.token_hash)
            raise
        moment, seat, _ = await self._service.desk.act(game_id, caller, body)
        await exchange.reply(200, [JSON], moment.view_and_events_json(seat))


def _tidied(exchange: Exchange) -> Scope:
    """The request as FastAPI should read it: a body is JSON, and an empty parameter is one left out."""
    scope = exchange.scope
    if exchange.body:
        # FastAPI has a laxer parser: it gets only what ours made of the body.
        exchange.body = orjson.dumps(exchange.json())
    headers = [*(header for header in scope["headers"] if header[0] != b"content-type"), JSON]
    query = b"&".join(pair for pair in scope["query_string"].split(b"&") if pair.partition(b"=")[2])
    scope.update(headers=headers, query_string=query, exchange=exchange)
    return scope


def _replaying(exchange: Exchange) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": exchange.body}]

    async def receive() -> Message:
        return unread.pop() if unread else await exchange.receive()

    return receive
