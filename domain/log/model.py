"""A log as it was read, before anything in it is trusted."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.errors import Unreadable
from domain.game import Json


class Log(NamedTuple):
    id: str
    events: list[Json]
    # The line of the file that holds each event, when there is a file.
    lines: Sequence[int] = ()


class BadEvent(Unreadable):
    """The first event of a log that cannot be right. Its `version` is the one due at that place."""

    def __init__(self, log: Log, version: int, cause: str) -> None:
        place = f"event {version}"
        if log.lines:
            line = log.lines[version - 1] if version <= len(log.lines) else log.lines[-1] + 1
            place += f" (line {line})"
        super().__init__(f"{place}: {cause}")
        self.version = version
