"""`tablee replay`."""

import atexit
import gc
import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tablee.cli.printing import show
from tablee.cli.reading import Source, is_url, read_source, reading
from tablee.cli.store import Data
from tablee.failure import fail, wrong_call

if TYPE_CHECKING:
    from domain.log.model import Log
    from tablee.gamelogs.remote import RemoteGame


def replay(
    source: Source,
    at: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stops after the step that holds event N.")
    ] = None,
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="K", help="Tells only what seat K was shown.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Prints the view instead.")] = False,
    data: Data = None,
) -> None:
    """Tell a game move by move."""
    # Collecting every imported class on the way out would take longer than the replay itself.
    atexit.register(gc.freeze)
    with reading(source):
        if is_url(source):
            lines = _from_server(source, at, seat, as_json)
        else:
            lines = _from_log(read_source(source, data), at, seat, as_json)
    show(lines)


def _from_log(log: "Log", at: int | None, seat: int | None, as_json: bool) -> list[str]:
    from domain.log.model import blaming
    from domain.log.replaying import replay_log
    from domain.table.views import events_for, view_for
    from tablee.gamelogs.narration import narrate

    table = replay_log(log, at)
    _require_event(log, at)
    if seat is not None and seat >= len(table.seats):
        wrong_call(f"--seat {seat}: this table has the seats 0 to {len(table.seats) - 1}.")
    events = log.events[: table.version]
    with blaming(log, table.version):
        if as_json:
            return [_json(view_for(table, seat))]
        if seat is not None:
            events = events_for(table.ruleset, events, seat)
    return list(narrate(log._replace(events=events), seat))


def _from_server(url: str, at: int | None, seat: int | None, as_json: bool) -> list[str]:
    from tablee.gamelogs.remote import StillRunning, game_at

    try:
        return _from_log(read_source(url, None), at, seat, as_json)
    except StillRunning:
        if (game := game_at(url)) is None:
            raise
    if seat is not None:
        fail(f"Game {game.id} has not ended, and until then its seats' cards are secret. Leave out --seat.")
    return _as_spectator(game, at, as_json)


def _as_spectator(game: "RemoteGame", at: int | None, as_json: bool) -> list[str]:
    from domain.log.model import blaming
    from tablee.gamelogs.narration import narrate

    log = game.spectators_events()
    _require_event(log, at)
    if as_json:
        return [_json(game.view(at))]
    if at is not None:
        with blaming(log, at):
            log = log._replace(events=log.events[: max(at, log.events[at - 1]["step"])])
    return list(narrate(log))


def _require_event(log: "Log", at: int | None) -> None:
    if at is not None and at > len(log.events):
        wrong_call(f"--at {at}: this game has the events 1 to {len(log.events)}.")


def _json(view: object) -> str:
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return json.dumps(view, ensure_ascii=not is_unicode)
