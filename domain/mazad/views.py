"""What a viewer may know of Mazad: what it holds and what it has seen. Nothing is deduced."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from domain.errors import unknown_event
from domain.mazad.cards import SPICES, EventCard, Slot, Spice, Token, TrickCard
from domain.mazad.events import Fact, ShownFact, VoteCounted
from domain.mazad.state import Ballots, Phase, State
from domain.ruleset import Viewer


class BetView(TypedDict):
    """A token on the table. Its `value` is null unless the viewer has seen it."""

    id: int
    seat: int
    spice: Spice
    value: Token | None


class VoteView(TypedDict):
    """The vote in progress, with one ballot and one confirmation a seat."""

    offered: list[EventCard]
    ballots: list[int | None]
    confirmed: list[bool]
    tally: int


class PastVote(TypedDict):
    """The event card that followed a round."""

    round: int
    event: EventCard
    by: Literal["vote", "lot"]
    spice: NotRequired[Spice]
    slot: NotRequired[Slot]


class MazadState(TypedDict):
    """A game of Mazad. `board` holds what the viewer has seen; `tokens` and `tricks` are its own."""

    round: int
    phase: Phase
    first: int
    turn: int | None
    bets_due: int
    effect: EventCard | None
    closed: Spice | None
    board: list[Spice | None]
    modifiers: dict[str, int]
    bets: list[BetView]
    tokens: list[Token] | None
    tricks: list[TrickCard] | None
    trick_counts: list[int]
    eliminated: list[int]
    vote: VoteView | None
    history: list[PastVote]


def view(state: State, viewer: Viewer) -> MazadState:
    return {
        "round": state.round,
        "phase": state.phase,
        "first": state.first,
        "turn": state.turn,
        "bets_due": state.bets_due,
        "effect": state.effect,
        "closed": state.closed,
        "board": [
            spice if viewer in seen else None for spice, seen in zip(state.board, state.seen_by, strict=True)
        ],
        "modifiers": dict(zip(SPICES, state.modifiers, strict=True)),
        "bets": [
            {"id": bet, "seat": seat, "spice": spice, "value": value if viewer in seen_by else None}
            for bet, seat, spice, value, seen_by in state.bets
        ],
        "tokens": None if viewer is None else list(state.tokens[viewer]),
        "tricks": None if viewer is None else list(state.tricks[viewer]),
        "trick_counts": list(map(len, state.tricks)),
        "eliminated": list(state.eliminated),
        "vote": None if state.vote is None else _vote_view(state.vote),
        "history": [_past_vote(counted) for counted in state.history],
    }


def show(fact: Fact, viewer: Viewer) -> ShownFact:
    match fact["type"]:
        case "bet_placed":
            return {
                "type": "bet_placed",
                "seat": fact["seat"],
                "bet": fact["bet"],
                "spice": fact["spice"],
                "face_up": fact["face_up"],
                "value": fact["value"] if fact["face_up"] or viewer == fact["seat"] else None,
            }
        case "bet_taken_back":
            return {
                "type": "bet_taken_back",
                "seat": fact["seat"],
                "bet": fact["bet"],
                "spice": fact["spice"],
                "value": fact["value"] if viewer == fact["seat"] else None,
            }
        case "slot_seen":
            spice = fact["spice"] if viewer == fact["seat"] else None
            return {"type": "slot_seen", "seat": fact["seat"], "slot": fact["slot"], "spice": spice}
        case "tokens_seen":
            tokens = fact["tokens"] if viewer == fact["seat"] else None
            return {"type": "tokens_seen", "seat": fact["seat"], "spice": fact["spice"], "tokens": tokens}
        case "rumour_spread":
            return {"type": "rumour_spread", "look": None if viewer is None else fact["looks"][viewer]}
        case "market_opened":
            tricks = None if viewer is None else fact["hands"][viewer]
            return {"type": "market_opened", "tokens": fact["tokens"], "tricks": tricks}
    raise unknown_event(fact["type"])


def _vote_view(vote: Ballots) -> VoteView:
    return {
        "offered": list(vote.offered),
        "ballots": list(vote.choices),
        "confirmed": [seat in vote.confirmed for seat in range(len(vote.choices))],
        "tally": vote.tally,
    }


def _past_vote(counted: VoteCounted) -> PastVote:
    past: PastVote = {
        "round": counted["round"],
        "event": counted["event"],
        "by": "lot" if counted["choice"] is None else "vote",
    }
    if "spice" in counted:
        past["spice"] = counted["spice"]
    if "slot" in counted:
        past["slot"] = counted["slot"]
    return past
