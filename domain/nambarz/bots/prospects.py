"""How soon a hand goes out when it is played as well as it can be, on top cards that come at random.

A prospect is 1 for going out this turn, and shrinks with each turn that it takes beyond that.
"""

from functools import lru_cache
from math import exp, prod
from typing import NamedTuple

from domain.nambarz.bots.hands import (
    ALL_TOPS,
    CHANGES,
    ONE,
    PICTURES,
    REPLAYS,
    SYMBOLS,
    TOP,
    TOP_COUNT,
    Hand,
    Limits,
    Tops,
    cards_in,
    endings,
    lays,
)
from domain.nambarz.bots.sums import REMEMBERED
from domain.nambarz.cards import REPLAY

# The chance that no rival goes out between two of a seat's turns.
_PATIENCE = 0.75
# Drawing is not searched. Its prospect is a product of factors, fitted to a search of one draw.
_DRAWING = 0.28
_BEST_DRAW = 0.55
_EACH_JOKER = {"change-any": 1.6, "change-number": 0.75, "change-picture": 0.75, REPLAY: 0.85}
_EACH_NUMBER_CARD = 0.93
_EACH_OF_THE_RARER_KIND = 0.81
_EACH_CHANGE_BEYOND_ONE = 0.5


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
    drawing = _drawing(hand, playing)
    return _Plan(tuple(moves), drawing, playing + drawing * stuck.bit_count() / TOP_COUNT)


def _drawing(hand: Hand, playing: float) -> float:
    """`playing` is what the hand can already do: one that has many moves gains more from a new card."""
    symbols, pictures = len(cards_in(hand & SYMBOLS)), len(cards_in(hand & PICTURES))
    cards = _EACH_NUMBER_CARD ** (symbols + pictures) * _EACH_OF_THE_RARER_KIND ** min(symbols, pictures)
    jokers = prod([_EACH_JOKER[joker] for joker in cards_in(hand & (CHANGES | REPLAYS))])
    spare = _EACH_CHANGE_BEYOND_ONE ** max(len(cards_in(hand & CHANGES)) - 1, 0)
    return min(_DRAWING * exp(playing) * cards * jokers * spare, _BEST_DRAW)
