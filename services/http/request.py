"""A request as the routes read it: who sends it, and its body."""

import orjson
from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope

from domain.errors import Refusal, invalid
from services.backend import Backend
from services.limits.addresses import client_address
from services.tables.caller import Caller

# The middleware puts the Backend in each request's scope, under this key.
BACKEND = "tablee.backend"

# This is far deeper than any real request, and shallow enough for anything that recurses into one.
_MAX_NESTING = 20
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class ApiRequest(Request):
    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.backend: Backend = scope[BACKEND]
        self.content = b""
        self._raw_headers: dict[bytes, bytes] = dict(scope["headers"])

    def header(self, name: bytes) -> str | None:
        value = self._raw_headers.get(name)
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
        return client_address(self.scope, self.backend.settings.trusted_proxies)

    async def read(self, most: int) -> None:
        """Reads the body into `content`. FastAPI's own limit would not answer with a problem document."""
        too_large = int(self._raw_headers.get(b"content-length", b"").lstrip(b"0") or 0) > most
        while not too_large:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            self.content += message.get("body", b"")
            too_large = len(self.content) > most
            if not too_large and not message.get("more_body"):
                return
        raise Refusal("too_large", f"This request's body may hold at most {most // 1024} KB. Send less.")

    def parse(self) -> object:
        """Returns the body as JSON, whatever its content type says: curl's default is a form's."""
        content = self.content
        try:
            value = orjson.loads(content.removeprefix(_BYTE_ORDER_MARK))
        except orjson.JSONDecodeError as error:
            raise invalid("body", f"send one JSON object, in UTF-8 ({error}).") from None
        if content.count(b"[") + content.count(b"{") > _MAX_NESTING and _nests_deeper(value, _MAX_NESTING):
            raise invalid("body", "the JSON is nested too deeply.")
        return value

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> object:
        """FastAPI calls this. A body that is not JSON fails validation, after the route's dependencies."""
        try:
            return self.parse()
        except Refusal:
            return self.content


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(each, levels - 1) for each in inside)
