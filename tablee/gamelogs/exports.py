"""Export files: where they are written, and how they are found again."""

import os
import tempfile
from pathlib import Path

from domain.log.model import Log
from domain.log.writing import export_text

SUFFIX = ".jsonl"


def write_export(directory: Path, log: Log) -> Path:
    """The file appears whole or not at all, and only its owner may read it: it holds every secret."""
    path = directory / f"{log.id}{SUFFIX}"
    descriptor, draft = tempfile.mkstemp(prefix=f".{log.id}.", suffix=".part", dir=directory)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(export_text(log.id, log.events, log.private or {}).encode())
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return path


def sync_directory(directory: Path) -> None:
    """Makes the files' names as durable as their contents."""
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def logs_in(directory: Path) -> list[Path]:
    # Hidden files are unfinished exports, or what macOS adds to a folder that it copies.
    found = (path for path in directory.iterdir() if not path.name.startswith("."))
    return sorted(path for path in found if path.suffix.lower() == SUFFIX)
