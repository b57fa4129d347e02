"""What happens in Mazad. Where a type has a `Shown` twin, viewers get that one and the log the other."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from domain.mazad.actions import Trick
from domain.mazad.cards import EventCard, Slot, Spice, Token, TrickCard
from domain.ruleset import GameFinished


class SeenToken(TypedDict):
    """The value of the token of one bet."""

    bet: int
    value: Token


class Look(TypedDict):
    """The spice on one slot."""

    slot: Slot
    spice: Spice


class MarketOpened(TypedDict):
    type: Literal["market_opened"]
    board: list[Spice]
    tokens: list[Token]
    hands: list[list[TrickCard]]
    pile: list[EventCard]


class MarketOpenedShown(TypedDict):
    """The board was laid and the tricks dealt. Each seat has these `tokens`; `tricks` are the viewer's."""

    type: Literal["market_opened"]
    tokens: list[Token]
    tricks: list[TrickCard] | None


class RoundStarted(TypedDict):
    """A round began, with the purse at `first`, under the event card `effect`."""

    type: Literal["round_started"]
    round: int
    first: int
    effect: EventCard | None
    closed: Spice | None


class BetsDue(TypedDict):
    """It is this seat's turn, and it now owes `count` bets."""

    type: Literal["bets_due"]
    seat: int
    count: int


class _BetPlaced(TypedDict):
    type: Literal["bet_placed"]
    seat: int
    bet: int
    spice: Spice
    face_up: bool


class BetPlaced(_BetPlaced):
    value: Token


class BetPlacedShown(_BetPlaced):
    """A token was put on a spice. Its `value` is told to its owner, or to all when it is `face_up`."""

    value: Token | None


class TrickPlayed(TypedDict):
    """A trick card was spent. Its effect is the next event."""

    type: Literal["trick_played"]
    seat: int
    action: Trick


class _SlotSeen(TypedDict):
    type: Literal["slot_seen"]
    seat: int
    slot: Slot


class SlotSeen(_SlotSeen):
    spice: Spice


class SlotSeenShown(_SlotSeen):
    """A seat looked at a slot. Only that seat is told the `spice`."""

    spice: Spice | None


class _TokensSeen(TypedDict):
    type: Literal["tokens_seen"]
    seat: int
    spice: Spice


class TokensSeen(_TokensSeen):
    tokens: list[SeenToken]


class TokensSeenShown(_TokensSeen):
    """A seat looked at the tokens on a spice. Only that seat is told the `tokens`."""

    tokens: list[SeenToken] | None


class SlotsSwapped(TypedDict):
    """The cards of this slot and the next changed places, face down."""

    type: Literal["slots_swapped"]
    slot: Slot


class BetMoved(TypedDict):
    """`seat` moved a token from the spice `origin` to `spice`."""

    type: Literal["bet_moved"]
    seat: int
    bet: int
    origin: Spice
    spice: Spice


class PriceChanged(TypedDict):
    """A spice is worth more, or less."""

    type: Literal["price_changed"]
    spice: Spice
    change: int


class SlotRevealed(TypedDict):
    """A round's bets are in, and its slot was shown to all."""

    type: Literal["slot_revealed"]
    slot: Slot
    spice: Spice


class VoteOpened(TypedDict):
    """Three event cards were turned up."""

    type: Literal["vote_opened"]
    offered: list[EventCard]


class BallotCast(TypedDict):
    """A seat cast or changed its ballot, which clears every confirmation."""

    type: Literal["ballot_cast"]
    seat: int
    choice: int
    tally: int


class BallotsConfirmed(TypedDict):
    """A seat accepted the ballots as they stand."""

    type: Literal["ballots_confirmed"]
    seat: int
    tally: int


class WalkedOut(TypedDict):
    """A seat rejected the vote and is eliminated."""

    type: Literal["walked_out"]
    seat: int
    tally: int


class VoteClosed(TypedDict):
    """The vote takes no more ballots, and waits to be counted."""

    type: Literal["vote_closed"]
    reason: Literal["unanimous", "confirmed", "time"]


class VoteCounted(TypedDict):
    """The card `event` takes effect. With no majority `choice` is null, and the card came from the pile.

    `spice` or `slot` is the lot that the card called for.
    """

    type: Literal["vote_counted"]
    round: int
    counts: list[int]
    choice: int | None
    event: EventCard
    spice: NotRequired[Spice]
    slot: NotRequired[Slot]


class TokensRevealed(TypedDict):
    """The tokens on a spice were turned face up."""

    type: Literal["tokens_revealed"]
    spice: Spice
    tokens: list[SeenToken]


class RumourSpread(TypedDict):
    type: Literal["rumour_spread"]
    looks: list[Look | None]


class RumourSpreadShown(TypedDict):
    """Each seat looked at a slot that it had not seen, if any. `look` is the viewer's own."""

    type: Literal["rumour_spread"]
    look: Look | None


class AnswerDue(TypedDict):
    """It is this seat's turn to use the card `event`, or to pass."""

    type: Literal["answer_due"]
    seat: int
    event: EventCard


class _BetTakenBack(TypedDict):
    type: Literal["bet_taken_back"]
    seat: int
    bet: int
    spice: Spice


class BetTakenBack(_BetTakenBack):
    value: Token


class BetTakenBackShown(_BetTakenBack):
    """A token went back behind its owner's stall. Only the owner is told its `value`."""

    value: Token | None


class EventDeclined(TypedDict):
    """A seat passed on the event card."""

    type: Literal["event_declined"]
    seat: int


class MarketClosed(TypedDict):
    """The board and every token on the table were shown to all."""

    type: Literal["market_closed"]
    board: list[Spice]
    tokens: list[SeenToken]


PublicFact = (
    RoundStarted
    | BetsDue
    | TrickPlayed
    | SlotsSwapped
    | BetMoved
    | PriceChanged
    | SlotRevealed
    | VoteOpened
    | BallotCast
    | BallotsConfirmed
    | WalkedOut
    | VoteClosed
    | VoteCounted
    | TokensRevealed
    | AnswerDue
    | EventDeclined
    | MarketClosed
    | GameFinished
)
Fact = MarketOpened | BetPlaced | SlotSeen | TokensSeen | RumourSpread | BetTakenBack | PublicFact
ShownFact = (
    MarketOpenedShown
    | BetPlacedShown
    | SlotSeenShown
    | TokensSeenShown
    | RumourSpreadShown
    | BetTakenBackShown
    | PublicFact
)
