"""What the commands that read logs share: finding a SOURCE, and saying why it cannot be read."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import Unreadable
from tablee.cli.store import has_redis, read_settings, with_backend
from tablee.failure import fail

if TYPE_CHECKING:
    from domain.log.model import Log

STANDARD_INPUT = "-"
NO_SUCH_GAME = "there is no game with this id in the store"

Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE", help="A log file, - for standard input, a game's URL, or an id in the store."
    ),
]


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def read_source(source: str, data: Path | None, *, or_room: bool = False) -> "Log":
    from domain.table.state import GAME_ID

    if is_url(source):
        from tablee.gamelogs.remote import fetch_log

        return fetch_log(source.strip())
    if source != STANDARD_INPUT and GAME_ID.fullmatch(source) and not Path(source).exists():
        return _read_stored(source, data)
    return read_file(source, or_room=or_room)


def read_file(source: str, *, or_room: bool = False) -> "Log":
    from tablee.gamelogs.files import parse_log, read_log

    if source != STANDARD_INPUT:
        return read_log(source, or_room=or_room)
    if sys.stdin is None:
        raise Unreadable("it is closed")
    return parse_log(sys.stdin.buffer, or_room=or_room)


def is_folder(source: str) -> bool:
    return source not in ("", STANDARD_INPUT) and not is_url(source) and Path(source).is_dir()


def files_at(path: str) -> list[str]:
    """The logs in a folder, or else the path itself."""
    from tablee.gamelogs.files import EMPTY_MARK, SUFFIX, logs_in

    with reading(path):
        found = list(map(str, logs_in(Path(path)))) if is_folder(path) else [path]
        if not found and not Path(path, EMPTY_MARK).exists():
            raise Unreadable(f"this folder has no {SUFFIX} file")
    return found


def is_room_export(file: str) -> bool:
    from tablee.gamelogs.files import read_header

    try:
        return Path(file).is_file() and "game" not in read_header(Path(file))
    except (Unreadable, OSError):
        # Reading it whole will say why.
        return False


def complaint(source: str, error: Exception) -> str:
    cause = error.strerror if isinstance(error, OSError) and error.strerror else error
    # Reading one thing can fail on another, such as the data folder.
    if (other := getattr(error, "filename", None)) and Path(str(other)) != Path(source):
        cause = f"{other}: {cause}"
    return f"{'standard input' if source == STANDARD_INPUT else source}: {cause}"


@contextmanager
def reading(source: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, OSError) as error:
        fail(complaint(source, error))


def _read_stored(game_id: str, data: Path | None) -> "Log":
    from services.tables.transfer.streams import read_game

    if not has_redis(read_settings(data)):
        raise Unreadable(
            "no such file, and no store in which to look for an id: set TABLEE_REDIS_URL or --data"
        )
    log = with_backend(data, lambda backend: read_game(backend.store, game_id))
    if log is None:
        raise Unreadable("no such file, and no game with this id in the store")
    return log
