"""How soon a hand goes out when it is played as well as it can be, on top cards that come at random.

A prospect is 1 for going out this turn, and shrinks with each turn that it takes beyond that.
"""

from functools import lru_cache
from typing import NamedTuple

from domain.nambarz.bots.hands import (
    ALL_TOPS,
    ONE,
    REPLAYS,
    TOP,
    TOP_COUNT,
    Hand,
    Limits,
    Tops,
    endings,
    lays,
)
from domain.nambarz.bots.sums import REMEMBERED
from domain.nambarz.cards import REPLAY

# The chance that no rival goes out between two of a seat's turns.
_PATIENCE = 0.75
# Drawing is not searched. It is worth this much, plus a share of what the hand can already do.
_DRAWING = 0.25
_DRAWING_SHARE = 0.2


class _Plan(NamedTuple):
    """The best move on each top card, best first, and the prospects of drawing and of the whole."""

    moves: tuple[tuple[float, Tops], ...]
    drawing: float
    overall: float


def prospect_on(hand: Hand, top: str, limits: Limits, *, replaying: bool = False) -> float:
    plan, here = _plan(hand, limits, replaying), TOP[top]
    for prospect, tops in plan.moves:
        if tops & here:
            return max(prospect, plan.drawing)
    return plan.drawing


def pace(prospect: float) -> float:
    """The steady chance of going out at each turn that has this prospect."""
    return prospect * (1 - _PATIENCE) / (1 - _PATIENCE * prospect)


@lru_cache(maxsize=REMEMBERED)
def _plan(hand: Hand, limits: Limits, replaying: bool) -> _Plan:
    choices = []
    for cards, tops in lays(hand, limits, replaying=replaying):
        rest = hand - cards
        choices.append((_PATIENCE * _plan(rest, limits, False).overall if rest else 1, tops))
        if rest & REPLAYS:
            choices += [
                (prospect_on(rest - ONE[REPLAY], last, limits, replaying=True), tops & on)
                for last, on in endings(cards, limits)
            ]
    moves, stuck = [], ALL_TOPS
    for prospect, tops in sorted(choices, reverse=True):
        if tops & stuck:
            moves.append((prospect, tops & stuck))
            stuck &= ~tops
    playing = sum([prospect * tops.bit_count() for prospect, tops in moves]) / TOP_COUNT
    drawing = _DRAWING + _DRAWING_SHARE * playing
    return _Plan(tuple(moves), drawing, playing + drawing * stuck.bit_count() / TOP_COUNT)
