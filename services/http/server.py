"""Running the application under uvicorn."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from services.http.app import create_app
from services.wiring import Service

# How long a client may leave its connection too full to write to.
SLOW_READER_SECONDS = 10
_DRAIN_SECONDS = 5
_FIRST_REQUEST_SECONDS = 0.5


class _Protocol(HttpToolsProtocol):
    """Drops a client that has stopped reading, which would otherwise hold its stream and a shutdown."""

    _dropping: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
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


class ApiServer(uvicorn.Server):
    """Serves until it is signalled, then drains and returns."""

    def __init__(
        self, service: Service, on_ready: Callable[[], None], on_tick: Callable[[], None] = lambda: None
    ) -> None:
        config = uvicorn.Config(
            create_app(service),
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
        self._service = service
        self._on_ready = on_ready
        self._on_tick = on_tick

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._on_tick()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.live.close()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        with super().capture_signals():
            yield
            # uvicorn would raise them again, and so turn a clean stop into a death by signal.
            self._captured_signals.clear()
