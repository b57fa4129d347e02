"""Narrating a game in words: one narrator for the table, and one for each game."""

from tablee.gamelogs.narrators.mazad import MazadNarrator
from tablee.gamelogs.narrators.nambarz import NambarzNarrator
from tablee.gamelogs.narrators.nambarz_drill import DrillNarrator
from tablee.gamelogs.narrators.table import Narrator

NARRATORS: dict[str, type[Narrator]] = {
    "mazad": MazadNarrator,
    "nambarz": NambarzNarrator,
    "nambarz-drill": DrillNarrator,
}
