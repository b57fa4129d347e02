"""What the environment needs from a game: its observations and its actions as numbers."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from domain.ruleset import Json

# For some actions, the move that each makes, or None if it only adds to the move being chosen.
Choices = dict[int, Json | None]


class Feature(NamedTuple):
    """A named run of entries in an observation, and the bounds of each."""

    name: str
    size: int
    high: int = 1
    low: int = 0


class Encoding(Protocol):
    """It sees only one seat's view. `chosen` holds the actions so far of an unfinished move."""

    features: Sequence[Feature]
    action_count: int

    def observe(self, view: Json, chosen: Sequence[int]) -> dict[str, Sequence[int]]:
        """Each feature's entries."""

    def choices(self, view: Json, chosen: Sequence[int]) -> Choices:
        """The actions that are open."""

    def actions_for(self, view: Json, move: Json) -> list[int]:
        """For a move in standard spelling. Raises `LookupError` if no actions stand for it."""


def slices(features: Sequence[Feature]) -> dict[str, slice]:
    ends = accumulate(feature.size for feature in features)
    return {each.name: slice(end - each.size, end) for each, end in zip(features, ends, strict=True)}


def one_hot(value: object, values: Iterable[object]) -> list[int]:
    """All zeros for any other value, such as None."""
    return [value == each for each in values]


def counts(items: Sequence[object], values: Iterable[object]) -> list[int]:
    return [items.count(each) for each in values]


def seats_from(view: Json) -> list[int]:
    """The viewer's seat, then those to its left. In this order, one policy can play any seat."""
    count = len(view["seats"])
    return [(view["you"] + offset) % count for offset in range(count)]
