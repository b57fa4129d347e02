"""Running the application under uvicorn."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn

from services.collector import collect_rarely
from services.http.app import create_app
from services.http.protocol import Protocol
from services.wiring import Service

_DRAIN_SECONDS = 5


class ApiServer(uvicorn.Server):
    """Serves until it is signalled, then drains and returns."""

    def __init__(
        self, service: Service, on_ready: Callable[[], None], on_tick: Callable[[], None] = lambda: None
    ) -> None:
        config = uvicorn.Config(
            create_app(service),
            http=Protocol,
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
        collect_rarely()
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
