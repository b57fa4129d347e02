"""Every action that a seat could send now, except walking out."""

from domain.mazad.cards import SPICES, TRICK_SLOTS
from domain.mazad.state import Ballots, State
from domain.mazad.turns import ban_on_tricks, has_spare_token
from domain.mazad.votes import MAX_BALLOTS, without_ballot
from domain.ruleset import Json, Legal


def legal(state: State, seat: int) -> Legal:
    if state.phase == "vote" and state.vote is not None and seat not in state.eliminated:
        return Legal(_in_vote(state, state.vote, seat))
    if seat != state.turn:
        return Legal([])
    return Legal(_in_turn(state, seat) if state.phase == "turn" else _answers(state, seat))


def _in_turn(state: State, seat: int) -> list[Json]:
    spices = [spice for spice in SPICES if spice != state.closed]
    tokens = dict.fromkeys(state.tokens[seat])
    actions: list[Json] = [
        {"type": "bet", "token": token, "spice": spice} for token in tokens for spice in spices
    ]
    if ban_on_tricks(state) is None:
        for card in dict.fromkeys(state.tricks[seat]):
            actions += [{"type": "trick", "card": card, **target} for target in _targets(state, seat, card)]
    return actions


def _targets(state: State, seat: int, card: str) -> list[Json]:
    if card in TRICK_SLOTS:
        return [{"slot": slot} for slot in TRICK_SLOTS[card]]
    if card in ("move_own", "move_rival"):
        return _moves(state, seat, own=card == "move_own")
    if card == "extra_bet":
        return [{}] if has_spare_token(state, seat) else []
    return [{"spice": spice} for spice in SPICES]


def _moves(state: State, seat: int, *, own: bool) -> list[Json]:
    return [
        {"bet": bet.id, "spice": spice}
        for bet in state.bets
        if (bet.seat == seat) == own
        for spice in SPICES
        if spice != bet.spice and spice != state.closed
    ]


def _answers(state: State, seat: int) -> list[Json]:
    if state.history[-1]["event"] == "move_token":
        actions = [{"type": "move", **target} for target in _moves(state, seat, own=True)]
    else:
        actions = [{"type": "take_back", "bet": bet.id} for bet in state.bets if bet.seat == seat]
    return [*actions, {"type": "pass"}]


def _in_vote(state: State, vote: Ballots, seat: int) -> list[Json]:
    actions: list[Json] = []
    if seat not in vote.confirmed and not without_ballot(state, vote):
        actions.append({"type": "confirm", "tally": vote.tally})
    if vote.times_cast[seat] < MAX_BALLOTS:
        choices = range(len(vote.offered))
        actions += [{"type": "vote", "choice": choice} for choice in choices if choice != vote.choices[seat]]
    return actions
