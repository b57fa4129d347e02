"""Writing a file so that it appears whole or not at all, and leaves no draft behind."""

import os
import re
import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_DRAFT = re.compile(r"\.[\w-]+\.\w+\.part")
_OPEN_FILES = Path("/proc/self/fd")
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def write_atomically(path: Path, data: bytes) -> None:
    """Only its owner may read the file."""
    if not _write_unnamed_first(path, data):
        with _replacing(path) as draft, open(draft, "xb", opener=_open_private) as file:
            _write_durably(file, data)


def remove_drafts(directory: Path) -> None:
    """Those of a writer that was killed. No other writer may be at work."""
    for path in directory.iterdir():
        if _DRAFT.fullmatch(path.name) and path.is_file():
            path.unlink(missing_ok=True)


def _write_unnamed_first(path: Path, data: bytes) -> bool:
    """A file with no name vanishes with its process, however that ends. False where there are none."""
    if not hasattr(os, "O_TMPFILE") or not _OPEN_FILES.is_dir():
        return False
    try:
        descriptor = _open_private(path.parent, os.O_TMPFILE | os.O_WRONLY)
    except OSError:
        return False
    with os.fdopen(descriptor, "wb") as file:
        _write_durably(file, data)
        try:
            _link(descriptor, path)
        except FileExistsError:
            # Only a rename can replace a file, and it needs a name to start from.
            with _replacing(path) as draft:
                _link(descriptor, draft)
    return True


def _open_private(path: str | Path, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _link(descriptor: int, path: Path) -> None:
    # Without a `src_dir_fd`, Python calls link(), which does not follow the entry in /proc.
    os.link(_OPEN_FILES / str(descriptor), path, src_dir_fd=descriptor)


def _write_durably(file: IO[bytes], data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.stem}.{secrets.token_hex(4)}.part")
    with _signals_deferred():
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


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
