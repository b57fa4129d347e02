"""Starts the store, a worker and the API, keeps them running, and stops them in the reverse order."""

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import structlog

from services.eventstore.redis.connections import ConnectionFactory, at_url, in_memory
from services.process.logging import configure_logging
from services.settings import Settings
from tablee.connecting import await_redis, configured_redis, socket_url
from tablee.failure import fail
from tablee.serving.addresses import how_others_get_in, url_of
from tablee.serving.children import Child
from tablee.serving.own_redis import LOG_NAME, find_program, own_redis

log = structlog.get_logger()

_IN_MEMORY_WARNING = (
    "Warning: no Redis was found, so games are kept in memory and are lost when this process ends. "
    "To keep them, install Redis (`apt install redis-server`, `brew install redis`) or set TABLEE_REDIS_URL."
)


def supervise(settings: Settings, listener: socket.socket) -> None:
    configure_logging(settings.log_level)
    with ExitStack() as stack:
        children: list[Child] = []
        if (connections := configured_redis(settings)) is not None:
            await_redis(connections)
            kept = f"Games are kept in the Redis at {connections.name}."
            children.append(stack.enter_context(_worker_process({})))
        elif (program := find_program()) is not None:
            data = settings.data.resolve()
            children.append(stack.enter_context(own_redis(program, data)))
            connections = _once_it_answers(children[0], settings)
            kept = f"Games are kept in {data}."
            to_own_redis = {"TABLEE_REDIS_URL": socket_url(data), "TABLEE_REDIS_PASSWORD": ""}
            children.append(stack.enter_context(_worker_process(to_own_redis)))
        else:
            connections, kept = in_memory(settings.redis_timeout_seconds), "Games are kept in memory only."
            print(_IN_MEMORY_WARNING, file=sys.stderr, flush=True)
            stack.enter_context(_worker_thread(settings, connections))
        banner = (
            f"Tablée is ready: open {url_of(listener)}\n{how_others_get_in(listener)}\n{kept} Ctrl-C stops."
        )
        _serve_api(settings, connections, listener, banner, children)


def _serve_api(
    settings: Settings,
    connections: ConnectionFactory,
    listener: socket.socket,
    banner: str,
    children: list[Child],
) -> None:
    # Imported this late so that the worker process starts up meanwhile.
    from services.http.uvicorn_adapter import ApiServer
    from services.wiring import api_dependencies

    def revive_children() -> None:
        for child in children:
            if child.revive():
                log.warning(f"{child.name} had stopped, and was started again")

    ApiServer(
        api_dependencies(settings, connections), lambda: print(banner, flush=True), revive_children
    ).run([listener])


def _once_it_answers(redis: Child, settings: Settings) -> ConnectionFactory:
    def is_starting() -> bool:
        if not redis.is_running:
            fail(f"Redis could not start. {settings.data / LOG_NAME} says why.")
        return True

    connections = at_url(socket_url(settings.data), settings.redis_timeout_seconds)
    await_redis(connections, is_starting)
    return connections


def _worker_process(variables: dict[str, str]) -> Child:
    # -P keeps the working directory off the import path.
    return Child("The worker", [sys.executable, "-P", "-m", "tablee", "worker"], os.environ | variables)


@contextmanager
def _worker_thread(settings: Settings, connections: ConnectionFactory) -> Iterator[None]:
    from services.wiring import Backend
    from workers.worker import Worker

    worker = Worker(Backend(settings, connections))
    thread = threading.Thread(target=worker.run, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        worker.stop()
        thread.join()
