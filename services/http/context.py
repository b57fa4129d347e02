"""One request and its response, at the level of ASGI."""

import random
import re
from time import perf_counter

import orjson
from starlette.types import Message, Receive, Scope, Send

from domain.errors import Refusal, invalid
from services.backend import Backend
from services.http.connection import CONNECTION, Connection, Headers
from services.limits.addresses import client_address
from services.monitoring.traffic import route_name
from services.process.clock import now_ms
from services.tables.caller import Caller

MAX_BODY_BYTES = 16 * 1024
MAX_LIST_BYTES = 128 * 1024
# Far deeper than any real request, and shallow enough for anything that recurses into one.
_MAX_NESTING = 20

JSON = (b"content-type", b"application/json")
NO_STORE = (b"cache-control", b"no-store")
_REQUEST_ID = re.compile(rb"[A-Za-z0-9_.-]{1,64}")
_ORIGIN = re.compile(rb"^https?://[^/]*")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class ClientGone(Exception):
    """The connection closed before the request was whole."""


class RequestContext:
    __slots__ = (
        "_began",
        "_deps",
        "_send",
        "body",
        "connection",
        "headers",
        "id",
        "receive",
        "route",
        "scope",
        "status",
    )

    def __init__(self, scope: Scope, receive: Receive, send: Send, deps: Backend) -> None:
        self._began = perf_counter()
        self._deps = deps
        self.scope = scope
        self.connection: Connection = scope["state"][CONNECTION]
        self.receive = receive
        self._send = send
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        given = self.headers.get(b"x-request-id")
        self.id = (
            given.decode() if given and _REQUEST_ID.fullmatch(given) else f"{random.getrandbits(48):012x}"
        )
        self.body = b""
        # Its name in metrics and logs, unless FastAPI's route gives that.
        self.route: str | None = None
        # Of the response, once it has begun.
        self.status: int | None = None

    def header(self, name: bytes) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.decode("latin-1").strip()

    def caller(self) -> Caller:
        return Caller(self._token(), self.header(b"idempotency-key"), self.address)

    def _token(self) -> str | None:
        if token := self.header(b"tablee-token"):
            return token
        if (authorization := self.header(b"authorization")) is None:
            return None
        scheme, _, token = authorization.partition(" ")
        # Basic is a proxy's own password. Any other scheme is a wrong token, not a spectator.
        return {"bearer": token.strip(), "basic": None}.get(scheme.lower(), "")

    def address(self) -> str:
        return client_address(self.scope, self._deps.settings.trusted_proxies)

    async def read_body(self, most: int) -> None:
        too_large = int(self.headers.get(b"content-length", b"").lstrip(b"0") or 0) > most
        while not too_large:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientGone
            self.body += message.get("body", b"")
            too_large = len(self.body) > most
            if not too_large and not message.get("more_body"):
                return
        raise Refusal("too_large", f"This request's body may hold at most {most // 1024} KB. Send less.")

    def json(self) -> object:
        """The body as JSON, whatever its content type says: curl's default is a form's."""
        try:
            value = orjson.loads(self.body.removeprefix(_BYTE_ORDER_MARK))
        except orjson.JSONDecodeError as error:
            raise invalid("body", f"send one JSON object, in UTF-8 ({error}).") from None
        if self.body.count(b"[") + self.body.count(b"{") > _MAX_NESTING and _nests_deeper(
            value, _MAX_NESTING
        ):
            raise invalid("body", "the JSON is nested too deeply.")
        return value

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            if message["status"] == 307:
                message["headers"] = list(map(_without_origin, message["headers"]))
            message["headers"] = self._begin(message["status"], message["headers"])
        await self._send(message)

    async def reply(self, status: int, headers: Headers, body: bytes) -> None:
        headers = self._begin(status, [*headers, NO_STORE, (b"content-length", b"%d" % len(body))])
        # CORS adds its headers to ASGI's messages. Without those, a move costs about 5% less.
        if self._deps.settings.cors_origins or not self.connection.respond(status, headers, body):
            await self._send({"type": "http.response.start", "status": status, "headers": headers})
            await self._send({"type": "http.response.body", "body": body})

    def _begin(self, status: int, headers: Headers) -> Headers:
        """Counts the response, and adds the headers that every one has."""
        self.status = status
        route = self.route or route_name(self.scope)
        self._deps.traffic.count(route, status, perf_counter() - self._began, self.scope["path"])
        return [*headers, (b"x-request-id", self.id.encode()), (b"server-time", b"%d" % now_ms())]

    async def send_chunk(self, chunk: bytes, *, more: bool = True) -> None:
        await self._send({"type": "http.response.body", "body": chunk, "more_body": more})


def _without_origin(header: tuple[bytes, bytes]) -> tuple[bytes, bytes]:
    """Starlette redirects to a whole URL, whose scheme and port are wrong behind a proxy."""
    name, value = header
    return (name, _ORIGIN.sub(b"", value)) if name == b"location" else header


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(each, levels - 1) for each in inside)
