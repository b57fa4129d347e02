"""`tablee replay`."""

import atexit
import gc
import json
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from domain.words.language import Lang
from tablee.cli.filters import read_moment
from tablee.cli.printing import show
from tablee.cli.reading import Source, is_url, read_sound_part, read_source, reading
from tablee.cli.store import Data
from tablee.failure import fail, wrong_call

if TYPE_CHECKING:
    from domain.log.model import Log
    from tablee.gamelogs.remote import RemoteGame

_NUMBER = re.compile(r"[-+]?\d{1,18}")
_TIME_OF_DAY = re.compile(r"\d\d?[:h]")


def replay(
    source: Source,
    at: Annotated[
        str | None,
        typer.Option(metavar="N|TIME", help="Stops after the step that holds event N, or at a time, in UTC."),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="K", help="Tells only what seat K was shown.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Prints the view instead.")] = False,
    lang: Annotated[Lang, typer.Option(help="The language to tell it in.")] = "en",
    data: Data = None,
) -> None:
    """Tell a game move by move."""
    # Collecting every imported class on the way out would take longer than the replay itself.
    atexit.register(gc.freeze)
    with reading(source):
        if is_url(source):
            lines, damage = _from_server(source, at, seat, as_json, lang), None
        else:
            log, damage = read_sound_part(source, data)
            # An event past the damage is not a wrong call.
            is_lost = damage and _NUMBER.fullmatch(at or "") and int(at or 0) > len(log.events)
            lines = _from_log(log, None if is_lost else at, seat, as_json, lang)
    show(lines)
    if damage:
        fail(f"{source}: {damage}")


def _from_log(log: "Log", at: str | None, seat: int | None, as_json: bool, lang: Lang) -> list[str]:
    from domain.log.model import blaming
    from domain.log.replaying import replay_log
    from domain.table.views import events_for, view_for
    from tablee.gamelogs.narration import narrate

    # The whole log is checked before its times are trusted.
    table = replay_log(log)
    if at is not None:
        table = replay_log(log, _version_at(log, at))
    if seat is not None and seat >= len(table.seats):
        wrong_call(f"--seat {seat}: this table has the seats 0 to {len(table.seats) - 1}.")
    events = log.events[: table.version]
    with blaming(log, table.version):
        view = view_for(table, seat)
        if as_json:
            return [_json(view)]
        if seat is not None:
            events = events_for(table.ruleset, events, seat)
        seats_views = [view_for(table, each) for each in range(len(table.seats)) if seat is None]
    return list(narrate(log._replace(events=events), view, lang, seats_views))


def _from_server(url: str, at: str | None, seat: int | None, as_json: bool, lang: Lang) -> list[str]:
    from tablee.gamelogs.remote import StillRunning, game_at

    try:
        return _from_log(read_source(url, None), at, seat, as_json, lang)
    except StillRunning:
        if (game := game_at(url)) is None:
            raise
    if seat is not None:
        fail(f"Game {game.id} has not ended, and until then its seats' cards are secret. Leave out --seat.")
    return _as_spectator(game, at, as_json, lang)


def _as_spectator(game: "RemoteGame", at: str | None, as_json: bool, lang: Lang) -> list[str]:
    from domain.log.model import blaming
    from tablee.gamelogs.narration import narrate

    log = game.spectators_events()
    with blaming(log, 1):
        version = len(log.events) if at is None else _version_at(log, at)
        log = log._replace(events=log.events[: max(version, log.events[version - 1]["step"])])
    view = game.view(version)
    return [_json(view)] if as_json else list(narrate(log, view, lang))


def _version_at(log: "Log", at: str) -> int:
    """`at` is an event's version, a date and a time, or a time alone for a game of one day."""
    from domain.instants import to_instant
    from domain.table.waiting import shown_time

    if _NUMBER.fullmatch(at := at.strip()):
        if not 1 <= int(at) <= len(log.events):
            wrong_call(f"--at {at}: this game has the events 1 to {len(log.events)}.")
        return int(at)
    began, last = log.events[0]["at"], log.events[-1]["at"]
    if _TIME_OF_DAY.match(at):
        if began[:10] != last[:10]:
            wrong_call(f"--at {at}: this is ambiguous, as the game spans days: write {last[:10]}T{at}.")
        at = f"{began[:10]} {at}"
    moment = to_instant(max(0, read_moment("--at", at)))
    if moment < began:
        wrong_call(f"--at {at}: this game began later, at {shown_time(began)}.")
    return sum(event["at"] <= moment for event in log.events)


def _json(view: object) -> str:
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return json.dumps(view, ensure_ascii=not is_unicode)
