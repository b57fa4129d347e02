"""The score sheet."""

from typing_extensions import TypedDict

from domain.mazad.cards import SPICES, Slot, Spice
from domain.mazad.state import State
from domain.ranking import competition_ranks
from domain.ruleset import Result


class SheetRow(TypedDict):
    """One spice: its final value, then each seat's stake on it and points from it."""

    spice: Spice
    slot: Slot
    value: int
    stakes: list[int]
    points: list[int]


class MazadResult(Result):
    """Who won, each seat's score, and the score sheet with slot 1 first."""

    sheet: list[SheetRow]


def score(state: State) -> MazadResult:
    sheet = [_row(state, slot, spice) for slot, spice in enumerate(state.board, 1)]
    scores = [sum(row["points"][seat] for row in sheet) for seat in range(state.seats)]
    best = max(scores[seat] for seat in state.in_game)
    return {
        "winners": [seat for seat in state.in_game if scores[seat] == best],
        "scores": scores,
        "sheet": sheet,
    }


def ranks(state: State) -> list[int]:
    """Seats that walked out come last, whatever the others scored."""
    scores = score(state)["scores"]
    return competition_ranks([(seat in state.eliminated, -total) for seat, total in enumerate(scores)])


def _row(state: State, slot: int, spice: str) -> SheetRow:
    value = slot + state.modifiers[SPICES.index(spice)]
    stakes = [0] * state.seats
    for bet in state.bets:
        if bet.spice == spice and bet.value < 0:
            value += bet.value
        elif bet.spice == spice:
            stakes[bet.seat] += bet.value
    points = [0 if seat in state.eliminated else value * stake for seat, stake in enumerate(stakes)]
    return {"spice": spice, "slot": slot, "value": value, "stakes": stakes, "points": points}
