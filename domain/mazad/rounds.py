"""How rounds of Mazad begin, pass from seat to seat and end."""

from domain.game import Story
from domain.mazad.cards import EVENTS, ROUND_EFFECTS, ROUNDS, SPICES, TOKENS, TRICKS, TRICKS_A_SEAT, deck
from domain.mazad.events import Fact
from domain.mazad.scoring import score
from domain.mazad.state import State

CARDS_OFFERED = 3

Play = Story[State, Fact]


def open_market(play: Play) -> None:
    state, dice = play.state, play.chance.dice
    tricks = dice("tricks").shuffled(deck(TRICKS, state.options.tricks))
    play.tell(
        {
            "type": "market_opened",
            "board": dice("board").shuffled(SPICES),
            "tokens": list(TOKENS),
            "hands": [tricks[seat * TRICKS_A_SEAT :][:TRICKS_A_SEAT] for seat in range(state.seats)],
            "pile": dice("events").shuffled(deck(EVENTS, state.options.events)),
        }
    )
    _start_round(play, dice("first").below(state.seats), None, None)


def next_round(play: Play) -> None:
    """Passes the purse, and starts the round that the latest vote may rule."""
    state, counted = play.state, play.state.history[-1]
    first = next(seat for seat in seats_to_come(state, state.first) if seat not in state.eliminated)
    effect = counted["event"] if counted["event"] in ROUND_EFFECTS else None
    _start_round(play, first, effect, counted["spice"] if effect == "closed_stall" else None)


def seats_to_come(state: State, after: int | None, direction: int = 1) -> list[int]:
    """The seats from the first player on, or those of them that come `after` one."""
    order = [(state.first + direction * offset) % state.seats for offset in range(state.seats)]
    return order if after is None else order[order.index(after) + 1 :]


def next_turn(play: Play) -> None:
    state = play.state
    for seat in seats_to_come(state, state.turn, -1 if state.effect == "reverse" else 1):
        if state.tokens[seat] and seat not in state.eliminated:
            count = min(2 if state.effect == "double_bets" else 1, len(state.tokens[seat]))
            play.tell({"type": "bets_due", "seat": seat, "count": count})
            return
    if state.round == ROUNDS:
        close_market(play)
        return
    play.tell({"type": "slot_revealed", "slot": state.round, "spice": state.board[state.round - 1]})
    play.tell({"type": "vote_opened", "offered": list(state.pile[:CARDS_OFFERED])})


def close_market(play: Play) -> None:
    state = play.state
    tokens = [token for spice in state.board for token in state.tokens_on(spice)]
    play.tell({"type": "market_closed", "board": list(state.board), "tokens": tokens})
    play.tell({"type": "game_finished", "result": score(state)})


def _start_round(play: Play, first: int, effect: str | None, closed: str | None) -> None:
    number = play.state.round + 1
    play.tell({"type": "round_started", "round": number, "first": first, "effect": effect, "closed": closed})
    next_turn(play)
