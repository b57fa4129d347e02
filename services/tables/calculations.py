"""An ended game's counts of calculations."""

from typing_extensions import TypedDict

from domain.calculations import Counts
from domain.table.calculations import GameCounter
from services.process.pacing import time_slice
from services.tables.aggregate import TableStream

# About 2 ms of work.
_SLICE_EVENTS = 150


class SeatCounts(Counts):
    """Only the player's own moves count, not those that a bot or the clock made for the seat."""

    seat: int
    """The seat counted, from 0."""


class GameCounts(TypedDict):
    """The calculations of an ended game."""

    seats: list[SeatCounts]
    """An entry for each seat that you may see. Empty for a game that has no calculations."""


async def counts_of(stream: TableStream) -> list[list[int]]:
    counter = GameCounter(stream.events(0, 1)[0])
    while counter.seats and counter.table.version < stream.head.version:
        async with time_slice():
            counter.take(stream.events(counter.table.version, _SLICE_EVENTS))
    return counter.seats
