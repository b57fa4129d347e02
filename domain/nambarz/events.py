"""What happens in Nambarz. Where a type has a `Shown` twin, viewers get that one and the log the other."""

from typing import Literal

from typing_extensions import TypedDict

from domain.nambarz.actions import Move
from domain.nambarz.cards import Card
from domain.nambarz.faults import Fault
from domain.ruleset import GameFinished


class _RoundDealt(TypedDict):
    type: Literal["round_dealt"]
    round: int
    top: Card


class RoundDealt(_RoundDealt):
    hands: list[list[Card]]
    stock: list[Card]


class RoundDealtShown(_RoundDealt):
    """A round was dealt. `hand` is the viewer's own."""

    hand: list[Card] | None
    hand_sizes: list[int]
    stock_size: int


class TurnStarted(TypedDict):
    """A seat is to play; `replaying` when a replay joker gave it this turn."""

    type: Literal["turn_started"]
    seat: int
    replaying: bool


class MovePlayed(TypedDict):
    """A move stood. `laid` lists its cards as they landed, the new top card last."""

    type: Literal["move_played"]
    seat: int
    action: Move
    laid: list[Card]
    bonus: int


class MoveProposedShown(TypedDict):
    """A move waits for the other seats to accept or challenge it."""

    type: Literal["move_proposed"]
    seat: int
    action: Move


class MoveProposed(MoveProposedShown):
    fault: Fault | None


class MoveAccepted(TypedDict):
    """A seat let the pending move pass."""

    type: Literal["move_accepted"]
    seat: int


class MoveChallenged(TypedDict):
    """A seat challenged the pending move; `upheld` when the move was faulty."""

    type: Literal["move_challenged"]
    seat: int
    upheld: bool


class ChallengeLapsed(TypedDict):
    """The time to challenge ran out."""

    type: Literal["challenge_lapsed"]


class FaultCalled(TypedDict):
    """A faulty move costs `penalty` cards. `laid` lists what the fault forces onto the pile."""

    type: Literal["fault_called"]
    seat: int
    action: Move
    fault: Fault
    laid: list[Card]
    penalty: int


class FaultExplained(TypedDict):
    """The coach explained a fault, and no card moved. At no `tries_left` the turn ends."""

    type: Literal["fault_explained"]
    seat: int
    action: Move
    fault: Fault
    tries_left: int


class _CardDrawn(TypedDict):
    type: Literal["card_drawn"]
    seat: int


class CardDrawn(_CardDrawn):
    card: Card


class CardDrawnShown(_CardDrawn):
    """A seat chose to draw. Only that seat is told the `card`."""

    card: Card | None


class _PenaltyDrawn(TypedDict):
    type: Literal["penalty_drawn"]
    seat: int
    reason: Literal["fault", "challenge"]


class PenaltyDrawn(_PenaltyDrawn):
    cards: list[Card]


class PenaltyDrawnShown(_PenaltyDrawn):
    """A seat drew cards that it owed. Only that seat is told the `cards`. A reshuffle splits this in two."""

    count: int
    cards: list[Card] | None


class StockReshuffled(TypedDict):
    type: Literal["stock_reshuffled"]
    stock: list[Card]


class StockReshuffledShown(TypedDict):
    """The pile, except its top card, became the stock."""

    type: Literal["stock_reshuffled"]
    stock_size: int


class TurnPassed(TypedDict):
    """A seat passed; `stuck` when that was in place of a draw, with nothing to draw."""

    type: Literal["turn_passed"]
    seat: int
    stuck: bool


class SeatOut(TypedDict):
    """A seat laid its last card. Places count from 1."""

    type: Literal["seat_out"]
    seat: int
    place: int
    points: int


class RoundEnded(TypedDict):
    """A round is over. `places` has each seat's place, if it got one; `scores` are the new totals."""

    type: Literal["round_ended"]
    round: int
    blocked: bool
    places: list[int | None]
    scores: list[int]


PublicFact = (
    TurnStarted
    | MovePlayed
    | MoveAccepted
    | MoveChallenged
    | ChallengeLapsed
    | FaultCalled
    | FaultExplained
    | TurnPassed
    | SeatOut
    | RoundEnded
    | GameFinished
)
Fact = RoundDealt | MoveProposed | CardDrawn | PenaltyDrawn | StockReshuffled | PublicFact
ShownFact = (
    RoundDealtShown
    | MoveProposedShown
    | CardDrawnShown
    | PenaltyDrawnShown
    | StockReshuffledShown
    | PublicFact
)
