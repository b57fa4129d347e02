"""A game as a person would read it: numbered lines, under a heading for each round."""

from collections.abc import Iterator

from domain.game import Viewer
from domain.log.model import Log, blaming
from domain.log.text import printable
from tablee.logs.tellers import TELLERS
from tablee.logs.tellers.table import Heading, Teller


def tell(log: Log, viewer: Viewer = None) -> Iterator[str]:
    """Tells whole events, or those that `viewer` was shown: the teller is given nothing else."""
    # Names and chat are made safe where they are read; this catches whatever else a forged event carries.
    return map(printable, _lines(log, viewer))


def _lines(log: Log, viewer: Viewer) -> Iterator[str]:
    with blaming(log, 1):
        created, width = log.events[0], len(str(len(log.events))) + 1
        teller = TELLERS.get(created["game"], Teller)(created, viewer)
        yield f"{created['game'].title()}, game {log.id}, {_time(created['at'])}"
    if viewer is not None:
        yield f"Through the eyes of seat {viewer}"
    yield ""
    for version, event in enumerate(log.events, 1):
        number = str(version)
        with blaming(log, version):
            for line in teller.tell(event):
                if isinstance(line, Heading):
                    yield from ("", line)
                else:
                    yield f"{number:>{width}}  {line}"
                    number = ""
    with blaming(log, len(log.events)):
        if event["type"] not in ("game_finished", "game_abandoned"):
            yield from ("", f"After event {len(log.events)}, {_time(event['at'])}")
            has_started = any(each["type"] == "game_started" for each in log.events)
            for line in teller.standing() if has_started else ["The game has not started."]:
                yield f"{'':>{width}}  {line}"


def _time(instant: str) -> str:
    return f"{instant[:10]} {instant[11:19]} UTC"
