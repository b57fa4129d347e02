"""A Redis of `tablee serve`'s own: on a private socket, with its files in the data folder."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from tablee.connecting import SOCKET_NAME
from tablee.failure import fail
from tablee.serving.children import Child

LOG_NAME = "redis.log"
# Unix sockets have short paths: 104 bytes on macOS.
_LONGEST_SOCKET_PATH = 100
# A Redis whose `tablee serve` was just killed needs a moment to finish.
_LOCK_PATIENCE_SECONDS = 1.5


def find_program() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@contextmanager
def own_redis(program: str, data: Path) -> Iterator[Child]:
    """Starts it without waiting for it to answer."""
    with ExitStack() as stack:
        try:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((data / "lock").open("a"))
            _take(lock, data)
            socket = _socket_in(data, stack)
        except OSError as error:
            fail(f"Cannot keep data in {data}: {error.strerror}. Choose another folder with --data.")
        settings = {
            "port": 0,
            "unixsocket": socket,
            "unixsocketperm": 700,
            "dir": data,
            "logfile": data / LOG_NAME,
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [part for name, value in settings.items() for part in (f"--{name}", str(value))]
        # Redis holds the lock too, so that two never share these files, whatever becomes of this process.
        yield stack.enter_context(Child("Redis", [program, *arguments], keep_fds=[lock.fileno()]))


def _take(lock: IO[str], data: Path) -> None:
    give_up = time.monotonic() + _LOCK_PATIENCE_SECONDS
    while True:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up:
                fail(f"{data} is in use by another `tablee serve`. Stop that one, or choose another --data.")
            time.sleep(0.05)
        else:
            return


def _socket_in(data: Path, stack: ExitStack) -> Path:
    place = data / SOCKET_NAME
    place.unlink(missing_ok=True)
    stack.callback(place.unlink, missing_ok=True)
    if len(os.fsencode(place)) <= _LONGEST_SOCKET_PATH:
        return place
    elsewhere = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-"))) / SOCKET_NAME
    place.symlink_to(elsewhere)
    return elsewhere
