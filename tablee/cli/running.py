"""The commands that run until they are stopped: serve, api and worker."""

import errno
import resource
import signal
import socket
from contextlib import suppress
from typing import Annotated

import typer

from tablee.connecting import Data, find_redis, read_settings
from tablee.failure import fail, wrong_call

Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other devices in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 takes any free one.")]


def serve(host: Host = "127.0.0.1", port: Port = 8000, data: Data = None) -> None:
    """Run the store, the API and a worker together. Ctrl-C stops them all."""
    from tablee.serving.supervisor import supervise

    _exit_on_signals()
    supervise(read_settings(data), _listen(host, port))


def api(host: Host = "127.0.0.1", port: Port = 8000, data: Data = None) -> None:
    """Run one API process."""
    import structlog

    from services.http.uvicorn_adapter import ApiServer
    from services.process.logging import configure_logging
    from services.wiring import api_dependencies
    from tablee.serving.addresses import url_of

    _exit_on_signals()
    settings, listener = read_settings(data), _listen(host, port)
    dependencies = api_dependencies(settings, find_redis(settings))
    configure_logging(settings.log_level)
    ApiServer(dependencies, lambda: structlog.get_logger().info("api started", url=url_of(listener))).run(
        [listener]
    )


def worker(
    queues: Annotated[
        str, typer.Option(help="The queues to serve, with commas between.")
    ] = "timers,votes,bots",
    data: Data = None,
) -> None:
    """Run one worker, which fires deadlines, counts votes and plays bots."""
    from domain.table.clocks import QUEUES
    from services.process.gc_tuning import collect_rarely
    from services.process.logging import configure_logging
    from services.wiring import Backend
    from workers.worker import Worker

    _exit_on_signals()
    names = {name.strip().lower() for name in queues.split(",")} - {""}
    if not names or not names.issubset(QUEUES):
        wrong_call(f"--queues takes some of {','.join(QUEUES)}, not {queues!r}.")
    settings = read_settings(data)
    running = Worker(Backend(settings, find_redis(settings)), names)
    configure_logging(settings.log_level)
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: running.stop())
    collect_rarely()
    running.run()


def _listen(host: str, port: int) -> socket.socket:
    _allow_many_connections()
    try:
        family = min(info[0] for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        wrong_call(f"--host {host} is not an address of this computer.")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(
                f"Port {port} is already in use on {host}. Stop what holds it, or choose another with --port."
            )
        fail(f"Cannot listen on {host}, port {port}: {error.strerror}.")


def _allow_many_connections() -> None:
    """Each stream is an open file, and the usual soft limit is 1024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, and yet refuses more than its own.
    for wanted in (hard, 10_240):
        if wanted > soft >= 0:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def _exit_on_signals() -> None:
    """Until a server takes the signals over, being stopped is a plain exit that unwinds what has begun."""

    def leave(*_: object) -> None:
        raise SystemExit(0)

    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, leave)
    # Closing the terminal stops it as SIGTERM does, unless it runs under nohup.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
