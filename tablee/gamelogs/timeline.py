"""A game's story with the time of each step, and with what the game waits on where the story stops."""

from collections.abc import Iterator

from domain.log.model import Log, blaming
from domain.ruleset import Json, Viewer
from domain.table.waiting import wait_in_words
from tablee.gamelogs.narration import narrate

_NO_TIME = " " * len("12:00:00.000")


def timeline(log: Log, view: Json, viewer: Viewer = None) -> Iterator[str]:
    """`view` is of the table after the log's last event."""
    # The story's margin holds an event's version, or nothing.
    width, step, day = len(str(len(log.events))) + 1, None, None
    for line in narrate(log, viewer):
        margin, text, time = line[:width], line[width:], _NO_TIME
        if margin.strip().isdigit():
            with blaming(log, version := int(margin)):
                event = log.events[version - 1]
                if day not in (None, event["at"][:10]):
                    yield f"{'':{width}}  {event['at'][:10]}"
                if event["step"] != step:
                    time = event["at"][11:23]
                step, day = event["step"], event["at"][:10]
        elif not margin.isspace():
            yield line
            continue
        elif view.get("paused") and text.endswith("'s turn."):
            continue
        yield f"{margin}  {time}{text}"
    with blaming(log, len(log.events)):
        if view["status"] in ("waiting", "playing"):
            yield f"{'':{width}}  {_NO_TIME}  {wait_in_words(view)}"
