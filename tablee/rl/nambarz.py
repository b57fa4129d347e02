"""Nambarz as numbers. A move is chosen one card at a time, and the card that goes on top ends it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import cast

from domain.nambarz.actions import Move, cards_laid
from domain.nambarz.cards import JOKERS, NUMBER, NUMBER_CARDS, REPLAY, deck
from domain.nambarz.legal import calculations
from domain.nambarz.options import NambarzOptions
from domain.nambarz.solver import recipe_ending_in
from domain.ruleset import Json
from domain.tuples import without
from tablee.rl.encoding import Choices, Feature, counts, one_hot, seats_from

CARDS = NUMBER_CARDS + JOKERS
_PHASES = ("play", "drawn", "challenge", "over")

_ON_TOP = {card: action for action, card in enumerate(NUMBER_CARDS)}
_UNDER = {card: action for action, card in enumerate(CARDS, len(_ON_TOP))}
_NO_CARDS = {
    kind: action
    for action, kind in enumerate(("draw", "pass", "accept", "challenge"), len(_ON_TOP) + len(_UNDER))
}
_CARD_UNDER = {action: card for card, action in _UNDER.items()}
_MOST_COPIES = 4
_MOST_POINTS = 2**24


class NambarzEncoding:
    action_count = len(_ON_TOP) + len(_UNDER) + len(_NO_CARDS)

    def __init__(self, seats: int, options: Json) -> None:
        self._options = NambarzOptions.model_construct(**options)
        cards = len(deck(options["variant"]))
        self.features: Sequence[Feature] = (
            Feature("hand", len(CARDS), _MOST_COPIES),
            Feature("chosen", len(CARDS), _MOST_COPIES),
            Feature("drawn", len(CARDS)),
            Feature("top", len(NUMBER_CARDS)),
            Feature("pending", len(CARDS), _MOST_COPIES),
            Feature("pending_top", len(NUMBER_CARDS)),
            Feature("phase", len(_PHASES)),
            Feature("replaying", 1),
            Feature("round", 1, options["rounds"]),
            Feature("stock", 1, cards),
            Feature("pile", 1, cards),
            Feature("turn", seats),
            Feature("hand_sizes", seats, cards),
            Feature("scores", seats, _MOST_POINTS),
            Feature("places", seats, seats),
        )

    def observe(self, view: Json, chosen: Sequence[int]) -> dict[str, Sequence[int]]:
        state, seats = view["state"], seats_from(view)
        pending, out = cards_laid(state["pending"]["action"]) if state["pending"] else [], state["out"]
        return {
            "hand": counts(state["hand"], CARDS),
            "chosen": counts(chosen, _UNDER.values()),
            "drawn": one_hot(state["drawn"], CARDS),
            "top": one_hot(state["top"], NUMBER_CARDS),
            "pending": counts(pending, CARDS),
            "pending_top": counts(pending[-1:], NUMBER_CARDS),
            "phase": one_hot(state["phase"], _PHASES),
            "replaying": [state["replaying"]],
            "round": [state["round"]],
            "stock": [state["stock"]],
            "pile": [state["pile"]],
            "turn": one_hot(state["turn"], seats),
            "hand_sizes": [state["hand_sizes"][seat] for seat in seats],
            "scores": [state["scores"][seat] for seat in seats],
            "places": [out.index(seat) + 1 if seat in out else 0 for seat in seats],
        }

    def choices(self, view: Json, chosen: Sequence[int]) -> Choices:
        under = [_CARD_UNDER[action] for action in chosen]
        replay = {"replay": True} if REPLAY in under else {}
        under = [card for card in under if card != REPLAY]
        found: Choices = {}
        for move in self._card_moves(view):
            *rest, top = cards_laid(cast(Move, move))
            if all(rest.count(card) >= under.count(card) for card in under):
                if missing := without(tuple(rest), under):
                    found.update((_UNDER[card], None) for card in missing)
                else:
                    found[_ON_TOP[top]] = move | replay
        if found and not replay and REPLAY in view["state"]["hand"]:
            found[_UNDER[REPLAY]] = None
        if not chosen:
            found.update(
                (_NO_CARDS[move["type"]], move) for move in view["legal"] if move["type"] in _NO_CARDS
            )
        return found

    def actions_for(self, view: Json, move: Json) -> list[int]:
        if move["type"] in _NO_CARDS:
            return [_NO_CARDS[move["type"]]]
        *under, top = cards_laid(cast(Move, move))
        return [*(_UNDER[card] for card in under), _ON_TOP[top]]

    def _card_moves(self, view: Json) -> Iterator[Json]:
        """Each faultless choice of cards with each card that can end it, leaving the replay joker out.

        `legal` stops at 100 calculations, and lists each in one order only.
        """
        state, operations = view["state"], frozenset(self._options.operations)
        listed = [move for move in view["legal"] if not move.get("replay")]
        yield from (move for move in listed if move["type"] in ("match", "change"))
        if view["legal_truncated"]:
            listed = list(calculations(state["top"], state["hand"], self._options, state["drawn"]))
        for move in listed:
            if move["type"] == "calculate":
                yield from _endings(tuple(move["cards"]), NUMBER[state["top"]], operations)


@lru_cache(maxsize=8192)
def _endings(cards: tuple[str, ...], target: int, operations: frozenset[str]) -> list[Json]:
    """A calculation with these cards for each of them that can come last."""
    numbers, endings = tuple(sorted(NUMBER[card] for card in cards)), []
    for top in dict.fromkeys(cards):
        if recipe := recipe_ending_in(numbers, NUMBER[top], target, operations):
            spare = list(without(cards, [top]))
            under = [spare.pop([NUMBER[card] for card in spare].index(each)) for each in recipe.numbers[:-1]]
            endings.append({"type": "calculate", "cards": [*under, top], "ops": list(recipe.ops)})
    return endings
