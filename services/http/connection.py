"""What the server offers a request beyond ASGI. uvicorn_adapter.py implements it."""

from collections.abc import Callable
from typing import Protocol

# Its name in the scope's state.
CONNECTION = "connection"

Headers = list[tuple[bytes, bytes]]


class Connection(Protocol):
    is_lost: bool

    def respond(self, status: int, headers: Headers, body: bytes) -> bool:
        """Sends a whole response, whose headers need no checking. False if ASGI must send it."""

    def push_chunk(self, chunk: bytes) -> bool:
        """Adds to the streamed response at once, with no task to wake. False if that would mean waiting."""

    def call_when_lost(self, callback: Callable[[], object] | None) -> None:
        """Replaces the last one given. In ASGI, it takes a task to hear that a client has gone."""
