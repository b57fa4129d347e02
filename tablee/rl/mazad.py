"""Mazad as numbers. Each move is one action."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import get_args

from domain.mazad.cards import (
    EVENTS,
    ROUND_EFFECTS,
    ROUNDS,
    SPICES,
    TOKENS,
    TRICK_SLOTS,
    TRICKS,
    TRICKS_A_SEAT,
)
from domain.mazad.state import Phase
from domain.ruleset import Json
from tablee.rl.encoding import Choices, Feature, counts, one_hot, seats_from

_VALUES = tuple(dict.fromkeys(TOKENS))
_PHASES = get_args(Phase)
_VOTES = ROUNDS - 1
_OFFERED = range(3)

# An action's fields, in the order of `_FIELDS`. Its bet is named by its place, not by its id.
_Key = tuple[object, ...]
_FIELDS = ("type", "card", "token", "slot", "bet", "spice", "choice")


class MazadEncoding:
    def __init__(self, seats: int, options: Json) -> None:
        self._actions = {key: action for action, key in enumerate(_keys(seats))}
        self.action_count = len(self._actions)
        places = seats * len(TOKENS)
        self.features: Sequence[Feature] = (
            Feature("tokens", len(_VALUES), 2),
            Feature("tricks", len(TRICKS), TRICKS_A_SEAT),
            Feature("board", len(SPICES) ** 2),
            Feature("modifiers", len(SPICES), _VOTES + seats * TRICKS_A_SEAT, -_VOTES),
            Feature("round", 1, ROUNDS),
            Feature("phase", len(_PHASES)),
            Feature("bets_due", 1, len(TOKENS)),
            Feature("effect", len(ROUND_EFFECTS)),
            Feature("closed", len(SPICES)),
            Feature("offered", len(_OFFERED) * len(EVENTS)),
            Feature("history", _VOTES * len(EVENTS)),
            Feature("first", seats),
            Feature("turn", seats),
            Feature("trick_counts", seats, TRICKS_A_SEAT),
            Feature("eliminated", seats),
            Feature("ballots", seats * len(_OFFERED)),
            Feature("confirmed", seats),
            Feature("bet_spices", places * len(SPICES)),
            Feature("bet_values", places, max(TOKENS), min(TOKENS)),
        )

    def observe(self, view: Json, chosen: Sequence[int]) -> dict[str, Sequence[int]]:
        state, seats = view["state"], seats_from(view)
        vote = state["vote"] or {"offered": [], "ballots": [None] * len(seats), "confirmed": [0] * len(seats)}
        bets = _bets_by_place(view)
        values = [0] * (len(seats) * len(TOKENS))
        spices = [0] * (len(values) * len(SPICES))
        for place, bet in bets.items():
            values[place] = bet["value"] or 0
            spices[place * len(SPICES) + SPICES.index(bet["spice"])] = 1
        return {
            "tokens": counts(state["tokens"], _VALUES),
            "tricks": counts(state["tricks"], TRICKS),
            "board": _rows(state["board"], SPICES, len(SPICES)),
            "modifiers": [state["modifiers"][spice] for spice in SPICES],
            "round": [state["round"]],
            "phase": one_hot(state["phase"], _PHASES),
            "bets_due": [state["bets_due"]],
            "effect": one_hot(state["effect"], ROUND_EFFECTS),
            "closed": one_hot(state["closed"], SPICES),
            "offered": _rows(vote["offered"], list(EVENTS), len(_OFFERED)),
            "history": _rows([past["event"] for past in state["history"]], list(EVENTS), _VOTES),
            "first": one_hot(state["first"], seats),
            "turn": one_hot(state["turn"], seats),
            "trick_counts": [state["trick_counts"][seat] for seat in seats],
            "eliminated": counts(state["eliminated"], seats),
            "ballots": _rows([vote["ballots"][seat] for seat in seats], _OFFERED, len(seats)),
            "confirmed": [vote["confirmed"][seat] for seat in seats],
            "bet_spices": spices,
            "bet_values": values,
        }

    def choices(self, view: Json, chosen: Sequence[int]) -> Choices:
        moves, state = view["legal"], view["state"]
        if state["phase"] == "vote" and view["you"] not in state["eliminated"]:
            # `legal` leaves it out.
            moves = [*moves, {"type": "walk_out"}]
        places = _places_by_id(view)
        return {self._actions[_key(move, places)]: move for move in moves}

    def actions_for(self, view: Json, move: Json) -> list[int]:
        return [self._actions[_key(move, _places_by_id(view))]]


def _keys(seats: int) -> Iterator[_Key]:
    own, rivals = range(len(TOKENS)), range(len(TOKENS), seats * len(TOKENS))
    yield from product(["bet"], _VALUES, SPICES)
    yield from (("trick", card, slot) for card, slots in TRICK_SLOTS.items() for slot in slots)
    yield from product(["trick"], ["spy_tokens", "bribe"], SPICES)
    yield "trick", "extra_bet"
    yield from product(["vote"], _OFFERED)
    yield from product(["confirm", "walk_out", "pass"])
    yield from product(["take_back"], own)
    yield from product(["move"], own, SPICES)
    yield from product(["trick"], ["move_own"], own, SPICES)
    yield from product(["trick"], ["move_rival"], rivals, SPICES)


def _key(move: Json, places: dict[int, int]) -> _Key:
    return tuple([places[move[name]] if name == "bet" else move[name] for name in _FIELDS if name in move])


def _bets_by_place(view: Json) -> dict[int, Json]:
    """Each seat has a place for each of its tokens. Its bets fill them from the first, oldest first."""
    free = {seat: offset * len(TOKENS) for offset, seat in enumerate(seats_from(view))}
    bets = {}
    for bet in view["state"]["bets"]:
        bets[free[bet["seat"]]] = bet
        free[bet["seat"]] += 1
    return bets


def _places_by_id(view: Json) -> dict[int, int]:
    return {bet["id"]: place for place, bet in _bets_by_place(view).items()}


def _rows(items: Sequence[object], values: Sequence[object], count: int) -> list[int]:
    """So many one-hot rows, end to end. Those of None, and those past the last item, are all zeros."""
    entries = [0] * (count * len(values))
    for row, item in enumerate(items):
        if item is not None:
            entries[row * len(values) + values.index(item)] = 1
    return entries
