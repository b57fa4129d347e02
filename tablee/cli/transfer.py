"""`tablee export`, `tablee import` and `tablee delete`."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import Unreadable
from domain.log.text import printable
from tablee.cli.reading import complaint, read_file, reading, show
from tablee.connecting import Data, with_backend
from tablee.failure import fail, wrong_call

if TYPE_CHECKING:
    from services.wiring import Backend


_NO_SUCH_GAME = "there is no game with this id in the store"


def export(
    to: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the files. Made if it is missing.")],
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="The games to export.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Exports every game in the store.")] = False,
    data: Data = None,
) -> None:
    """Write games to files, with all that a running one needs to go on elsewhere."""
    if bool(ids) == everything:
        wrong_call("Name the games to export, or give --all, but not both.")

    from services.tables.transfer import read_game
    from tablee.gamelogs.exports import sync_directory, write_export
    from tablee.gamelogs.lines import MAX_LOG_BYTES

    async def export_one(backend: "Backend", game_id: str) -> str:
        if (log := await read_game(backend.store, game_id)) is None:
            if everything:
                return "deleted meanwhile"
            raise Unreadable(_NO_SUCH_GAME)
        with reading(str(to)):
            path = write_export(to, log)
        if path.stat().st_size > MAX_LOG_BYTES:
            raise Unreadable(f"written to {path}, but too large for import to read")
        return f"written to {path}"

    async def export_all(backend: "Backend") -> None:
        with reading(str(to)):
            if to.exists() and not to.is_dir():
                raise Unreadable("this is a file, and --to takes a folder")
            to.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            await _for_each(backend, ids or await backend.store.stream_ids(), export_one)
        finally:
            with reading(str(to)):
                sync_directory(to)

    with_backend(data, export_all)


def import_(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Exports or logs, folders of them, or - for standard input."),
    ],
    data: Data = None,
) -> None:
    """Add games from exports or logs to the store. No game is ever overwritten."""
    from services.process.clock import now_ms
    from services.tables.transfer import import_game
    from tablee.gamelogs.exports import SUFFIX, logs_in

    files = []
    for path in paths:
        with reading(path):
            found = list(map(str, logs_in(Path(path)))) if path and Path(path).is_dir() else [path]
            if not found:
                raise Unreadable(f"this folder has no {SUFFIX} file")
        files += found

    async def import_one(backend: "Backend", file: str) -> str:
        log = read_file(file)
        return f"game {log.id} {(await import_game(backend.repository, log, now_ms())).value}"

    with_backend(data, lambda backend: _for_each(backend, files, import_one))


def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The games to remove.")],
    data: Data = None,
) -> None:
    """Remove games whole, names and chat included."""
    from services.tables.deletion import delete_game

    async def delete_one(backend: "Backend", game_id: str) -> str:
        if not await delete_game(backend.store, game_id):
            raise Unreadable(_NO_SUCH_GAME)
        return "deleted"

    with_backend(data, lambda backend: _for_each(backend, ids, delete_one))


async def _for_each(
    backend: "Backend", names: Sequence[str], work: Callable[["Backend", str], Awaitable[str]]
) -> None:
    """One numbered line for each name shows the progress. A failure holds up none of the others."""
    from services.tables.transfer import Conflict

    names, failures = list(dict.fromkeys(names)), 0
    for done, name in enumerate(names, 1):
        try:
            outcome = await work(backend, name)
        except (Unreadable, Conflict, OSError) as error:
            if len(names) == 1:
                fail(complaint(name, error))
            failures += 1
            print(f"tablee: {printable(complaint(name, error))}", file=sys.stderr)
        else:
            show([f"[{done}/{len(names)}] {name}: {outcome}"])
    if failures:
        fail(f"{failures} of {len(names)} failed.")
    if not names:
        show(["The store has no game."])
