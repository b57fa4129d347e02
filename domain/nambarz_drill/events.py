"""What happens in a drill. A calculation, sound or faulty, is recorded by Nambarz's own events."""

from typing import Literal

from typing_extensions import TypedDict

from domain.nambarz.actions import Calculate
from domain.nambarz.cards import Card
from domain.nambarz.events import FaultExplained, MovePlayed
from domain.ruleset import GameFinished


class _HandDealt(TypedDict):
    type: Literal["hand_dealt"]
    number: int
    top: Card


class HandDealt(_HandDealt):
    hand: list[Card]


class HandDealtShown(_HandDealt):
    """A drill's next hand, numbered from 1. Only the seat is told the `hand`."""

    hand: list[Card] | None


class HandPassed(TypedDict):
    """The seat gave up on a drill's hand."""

    type: Literal["hand_passed"]
    seat: int


class HandEnded(TypedDict):
    """A drill's hand earned `points`, where `best` would earn `best_points`. `scores` has the new total."""

    type: Literal["hand_ended"]
    number: int
    points: int
    best: Calculate
    best_points: int
    scores: list[int]


PublicFact = MovePlayed | FaultExplained | HandPassed | HandEnded | GameFinished
Fact = HandDealt | PublicFact
ShownFact = HandDealtShown | PublicFact
