"""`tablee export`."""

import errno
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.errors import Unreadable
from tablee.cli import filters
from tablee.cli.batch import batch
from tablee.cli.printing import show
from tablee.cli.reading import NO_SUCH_GAME, reading
from tablee.connecting import Data, with_backend
from tablee.failure import fail, warn, wrong_call

if TYPE_CHECKING:
    from services.tables.search import Search
    from services.wiring import Backend
    from tablee.gamelogs.exports import ExportFolder


_NO_FILE_WILL_FIT = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


def export(
    to: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the files. Made if it is missing.")],
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="The games to export, or rooms with their games."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Exports every game and room in the store.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrites a good file with a shorter or different game too.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="With --all: removes exports of games that the store has not.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Prunes even if over half of them go.")] = False,
    status: filters.Status = None,
    game: filters.Game = None,
    tag: filters.Tag = None,
    since: filters.Since = None,
    until: filters.Until = None,
    name: filters.Name = None,
    data: Data = None,
) -> None:
    """Write games to files, with all that a running one needs to go on elsewhere."""
    search = filters.read_filters(status, game, tag, since, until, name)
    if bool(ids) == (everything or search.is_narrowed):
        wrong_call("Name the games to export, or give --all or filters, but not both.")
    if prune and not everything:
        wrong_call("--prune goes with --all.")
    if force and not prune:
        wrong_call("--force goes with --prune. To overwrite a file, give --replace.")

    from services.rooms.transfer import ROOMS
    from services.tables.transfer import read_game
    from tablee.gamelogs.atomic import remove_drafts
    from tablee.gamelogs.exports import open_folder

    async def export_one(backend: "Backend", folder: "ExportFolder", game_id: str) -> str:
        log = await read_game(backend.store, game_id) or await read_game(backend.rooms.store, game_id, ROOMS)
        if log is None:
            if game_id not in (ids or ()):
                return "not in the store any more" if ids else "deleted meanwhile"
            raise Unreadable(NO_SUCH_GAME)
        try:
            return f"written to {folder.write(log, replace=replace)}"
        except OSError as error:
            if error.errno in _NO_FILE_WILL_FIT:
                fail(f"{to}: {error.strerror}")
            # Its own file name may be a draft's, or missing.
            raise OSError(error.errno, error.strerror, str(folder.file_of(game_id))) from None

    async def export_all(backend: "Backend") -> None:
        with ExitStack() as stack:
            with reading(str(to)):
                folder = stack.enter_context(open_folder(to))
                await _lock(folder)
                remove_drafts(to)
            wanted = await _with_rooms_games(backend, ids) if ids else await _ids_of(backend, search)
            gone = _to_prune(folder, set(await _every_id(backend)), force) if prune else []
            with batch("Exporting", len(gone) + len(wanted)) as items:
                for game_id in gone:
                    with items.attempt(game_id) as item:
                        folder.file_of(game_id).unlink()
                        item.outcome = f"no longer in the store, so {folder.file_of(game_id)} is removed"
                for game_id in wanted:
                    with items.attempt(game_id) as item:
                        item.outcome = await export_one(backend, folder, game_id)
        if not wanted:
            show(["No game matches." if search.is_narrowed else "The store has no game."])

    with_backend(data, export_all)


async def _with_rooms_games(backend: "Backend", ids: list[str]) -> list[str]:
    from domain.room.events import planned_in
    from services.eventstore.errors import NotFound

    wanted = list(ids)
    for room_id in ids:
        with suppress(NotFound, Unreadable):
            events = (await backend.rooms.load(room_id)).events()
            wanted += [table["id"] for event in events for table in planned_in(event)]
    return list(dict.fromkeys(wanted))


async def _ids_of(backend: "Backend", search: "Search") -> list[str]:
    if search.is_narrowed:
        return [found["id"] async for found in filters.found_games(backend, search)]
    return await _every_id(backend)


async def _every_id(backend: "Backend") -> list[str]:
    """Rooms are written first, so that none has a result that its game's file does not bear out."""
    return [*await backend.rooms.store.stream_ids(), *await backend.store.stream_ids()]


async def _lock(folder: "ExportFolder") -> None:
    import asyncio

    if not folder.try_lock():
        warn(f"Waiting for another export to {folder.path} to end.")
        while not folder.try_lock():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


def _to_prune(folder: "ExportFolder", stored: set[str], force: bool) -> list[str]:
    """Refuses before anything is written: new files would count as kept, and let a second try through."""
    kept, gone = folder.compare(stored)
    if len(gone) > len(kept) and not force:
        fail(
            f"The store lacks {len(gone)} of the {len(gone) + len(kept)} games in {folder.path}, "
            "so it may be the wrong store, or have lost them. Nothing was written or removed. "
            "Leave out --prune to keep them, or add --force to remove them."
        )
    return gone
