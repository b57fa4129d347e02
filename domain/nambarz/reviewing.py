"""What a review shows in place of a move of Nambarz."""

from collections import Counter
from typing import Any, cast

from domain.nambarz.actions import Move, cards_laid
from domain.nambarz.bots.hard import MOST_TO_SEARCH, Search, goes_out, in_every_order
from domain.nambarz.bots.normal import normal
from domain.nambarz.faults import has_whole_steps
from domain.ruleset import Advice, Json, Observation

# A move is clearly better if it raises the chance of being next out by both of these.
_CLEAR_FACTOR = 1.25
_CLEAR_MARGIN = 0.05
# Or, with a hand that is too large to search, if it leaves so many fewer cards.
_CLEAR_CARDS = 2


def correct(view: Json, played: Json) -> Json:
    """The calculation nearest to what was tried, then in whole steps, then longest. Else any other move."""
    tried: Counter[str] = Counter(played.get("cards", ()))

    def fitness(action: Any) -> tuple[int, bool]:
        if action["type"] != "calculate":
            return -1, False
        return (tried & Counter(action["cards"])).total(), has_whole_steps(action)

    plain: list[Json] = [action for action in view["legal"] if "replay" not in action]
    return max(plain, key=fitness)


def advise(observation: Observation, played: Json) -> Advice | None:
    view = observation.view
    if view["state"]["pending"]:
        answer = normal(observation)
        return None if answer == played else Advice(answer)
    move = None if played["type"] in ("draw", "pass") else cast(Move, played)
    better = _better_move(observation, move) if len(view["legal"]) > 1 else None
    return None if better is None else Advice(dict(better))


def _better_move(observation: Observation, played: Move | None) -> Move | None:
    """Never a draw, nor the same cards in another order: a child could not see why."""
    view, hand = observation.view, observation.view["state"]["hand"]
    laid = sorted(cards_laid(played)) if played else []
    if played and goes_out(played, hand):
        return None
    if len(hand) > MOST_TO_SEARCH:
        plain = cast(Move, correct(view, {}))
        drawn = 1 if played is None and view["legal"][-1]["type"] == "draw" else 0
        return plain if len(cards_laid(plain)) - len(laid) + drawn >= _CLEAR_CARDS else None
    moves = list(in_every_order(view))
    if finishing := [move for move in moves if goes_out(move, hand)]:
        return finishing[0]
    search = Search(observation)
    best = max(moves, key=search.after_move)
    chance = search.after_move(best)
    # What the played move must reach for the difference to be unclear.
    enough = min(chance / _CLEAR_FACTOR, chance - _CLEAR_MARGIN)
    is_close = search.after_move(played) > enough if played else search.beats(view["legal"][-1], enough)
    return None if is_close or sorted(cards_laid(best)) == laid else best
