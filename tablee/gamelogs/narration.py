"""A game as a person would read it: numbered lines, under a heading for each round."""

from collections.abc import Iterator

from domain.log.model import Log, blaming
from domain.log.text import printable
from domain.ruleset import Viewer
from tablee.gamelogs.narrators import NARRATORS
from tablee.gamelogs.narrators.table import Heading, Narrator


def narrate(log: Log, viewer: Viewer = None) -> Iterator[str]:
    """Tells whole events, or those that `viewer` was shown: the narrator is given nothing else."""
    # Names and chat are made safe where they are read; this catches whatever else a forged event carries.
    return map(printable, _lines(log, viewer))


def _lines(log: Log, viewer: Viewer) -> Iterator[str]:
    with blaming(log, 1):
        created, width = log.events[0], len(str(len(log.events))) + 1
        narrator = NARRATORS.get(created["game"], Narrator)(created, viewer)
        yield f"{created['game'].replace('-', ' ').capitalize()}, game {log.id}, {_time(created['at'])}"
    if viewer is not None:
        yield f"Through the eyes of seat {viewer}"
    yield ""
    for version, event in enumerate(log.events, 1):
        number = str(version)
        with blaming(log, version):
            for line in narrator.narrate(event):
                if isinstance(line, Heading):
                    yield from ("", line)
                else:
                    yield f"{number:>{width}}  {line}"
                    number = ""
    with blaming(log, len(log.events)):
        if event["type"] not in ("game_finished", "game_abandoned"):
            yield from ("", f"After event {len(log.events)}, {_time(event['at'])}")
            has_started = any(each["type"] == "game_started" for each in log.events)
            for line in narrator.standing() if has_started else ["The game has not started."]:
                yield f"{'':>{width}}  {line}"


def _time(instant: str) -> str:
    return f"{instant[:10]} {instant[11:19]} UTC"
