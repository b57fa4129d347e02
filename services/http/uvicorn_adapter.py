"""All that Tablée does with uvicorn: its server, and how that treats a connection.

The version is capped, and tests/services/http/test_uvicorn_adapter.py holds what this assumes.
"""

import asyncio
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from services.http.app import create_app
from services.http.context import PUSH_CHUNK
from services.http.dependencies import Dependencies
from services.process.gc_tuning import collect_rarely

_DRAIN_SECONDS = 5
MAX_HEADER_BYTES = 64 * 1024
# How long a client may leave its connection too full to write to.
SLOW_READER_SECONDS = 10
_FIRST_REQUEST_SECONDS = 0.5
_UPGRADE = re.compile(rb"\r\n[Uu]pgrade:")


class ApiServer(uvicorn.Server):
    """Serves until it is signalled, then drains and returns."""

    def __init__(
        self, deps: Dependencies, on_ready: Callable[[], None], on_tick: Callable[[], None] = lambda: None
    ) -> None:
        config = uvicorn.Config(
            create_app(deps),
            http=_Protocol,
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            # Longer than clients and proxies keep idle connections, so that they close first.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        super().__init__(config)
        self._deps = deps
        self._on_ready = on_ready
        self._on_tick = on_tick

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        collect_rarely()
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._on_tick()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._deps.subscriptions.close()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        with super().capture_signals():
            yield
            # uvicorn would raise them again, and so turn a clean stop into a death by signal.
            self._captured_signals.clear()


class _Protocol(HttpToolsProtocol):
    _dropping: asyncio.TimerHandle | None = None
    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Each request's scope gets a copy of this state.
        self.app_state = {**self.app_state, PUSH_CHUNK: self._push_chunk}
        self._await_more()

    def data_received(self, data: bytes) -> None:
        # The parser drops the body of a request that offers HTTP/2, as Java's client does. We never upgrade,
        # so the header is renamed, to a name of the same length: no byte of the request moves.
        super().data_received(_UPGRADE.sub(b"\r\nIgnored:", data) if b"pgrade:" in data else data)
        if self.cycle is None or self.cycle.scope is not self.scope:
            self._header_bytes += len(data)
            if self._header_bytes > MAX_HEADER_BYTES and not self.transport.is_closing():
                self.send_400_response("The request's headers are too large.")
            self._await_more()
        else:
            self._header_bytes = 0
            if self.cycle.more_body:
                self._await_more()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unset_keepalive_if_required()

    def pause_writing(self) -> None:
        super().pause_writing()
        # A client that has stopped reading would otherwise hold its stream for ever.
        self._dropping = self.loop.call_later(SLOW_READER_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._dropping is not None:
            self._dropping.cancel()

    def shutdown(self) -> None:
        if self.flow.write_paused:
            self.transport.abort()
        elif self.cycle is None:
            # Just accepted: its request is on the way, and a proxy could not tell that we never read it.
            self.loop.call_later(_FIRST_REQUEST_SECONDS, super().shutdown)
        else:
            super().shutdown()

    def _await_more(self) -> None:
        """A request that stops half-way is closed like an idle connection. Any data cancels this."""
        if not self.transport.is_closing():
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )

    def _push_chunk(self, chunk: bytes) -> bool:
        """Adds to the streamed response at once, or returns False if that would mean waiting."""
        if not self.cycle.chunked_encoding or self.flow.write_paused or self.transport.is_closing():
            return False
        self.transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True
