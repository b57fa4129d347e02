"""What can be asked of a room. `at` is in Unix milliseconds, and `entropy` is fresh random text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from domain.outages import Outage
from domain.room.forms import RoomAction, RoomJoinForm


class HostRoom(NamedTuple):
    at: int
    action: RoomAction
    entropy: str
    # The host has paused or resumed one of the round's tables alone.
    tables_differ: bool = False


class JoinRoom(NamedTuple):
    at: int
    form: RoomJoinForm
    entropy: str


class CloseForGood(NamedTuple):
    at: int


class Tick(NamedTuple):
    """Does what the time alone calls for: a code, a round or the room itself runs out."""

    at: int
    outages: Sequence[Outage] = ()
    # When players were last known to be able to move. A round does not run out after that.
    served_until: int | None = None


class NoteTables(NamedTuple):
    at: int
    made: Sequence[str]
    dropped: Sequence[str]


class GameResult(NamedTuple):
    """With no ranks, the game has gone."""

    id: str
    status: Literal["finished", "abandoned"]
    ranks: list[int]
    counts: list[list[int]]
    # Nobody played it for a month, so nobody wants another.
    was_idle: bool = False


class RecordResults(NamedTuple):
    at: int
    results: Sequence[GameResult]
    entropy: str


class NoteAligned(NamedTuple):
    at: int
    # The version of the room that the tables were told of.
    version: int


class NoteCleared(NamedTuple):
    at: int
    member: int | None
    through: int


RoomCommand = (
    HostRoom | JoinRoom | CloseForGood | Tick | NoteTables | RecordResults | NoteAligned | NoteCleared
)
