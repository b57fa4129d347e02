"""A file appears whole or not at all: it is written as a draft, then renamed."""

import os
import re
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DRAFT = re.compile(r"\.[\w-]+\.\w+\.part")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def write_atomically(path: Path, data: bytes) -> None:
    """Only its owner may read the file. A signal to stop waits until the draft is gone."""
    with _signals_deferred():
        descriptor, draft = tempfile.mkstemp(".part", f".{path.stem}.", path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def remove_drafts(directory: Path) -> None:
    """Removes the drafts of a writer that was killed. No other writer may be at work."""
    for path in directory.iterdir():
        if _DRAFT.fullmatch(path.name) and path.is_file():
            path.unlink(missing_ok=True)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    # Blocking them would not do: another thread would then take them.
    caught: list[int] = []
    handlers = {each: signal.signal(each, lambda number, _: caught.append(number)) for each in _STOP_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        for number in caught:
            signal.raise_signal(number)
