"""Searches: plays its most promising actions to the end of many guessed markets, and takes the best."""

from itertools import product
from operator import itemgetter

from domain.mazad.bots.guesses import Clues, Market
from domain.mazad.bots.normal import LAST_ROUND_OF_TRICKS, confirmation, useful_look
from domain.mazad.bots.outlook import Outlook
from domain.mazad.bots.rollouts import Rollout
from domain.ruleset import Json, Observation

# The budget: each of this many actions is played out in each of this many markets.
SHORTLIST = 8
MARKETS = 24
# So few markets leave some luck. Each point that the rules of thumb expect counts as this much chance too.
_EACH_POINT = 0.01
# Before the last round of tricks, one is spent only if it adds this much to the chance of winning.
_TOO_GOOD_TO_KEEP = 0.35


def hard(observation: Observation) -> Json:
    view = observation.view
    if plain := confirmation(view) or useful_look(view):
        return plain
    clues = Clues(view, observation.events())
    outlook, markets = Outlook(view, clues.expected_slots()), clues.guesses(MARKETS, observation.dice)
    legal = observation.dice.shuffled(view["legal"])

    def promise(action: Json) -> float:
        return _chance(view, markets, action) + _EACH_POINT * outlook.gain(action)

    def best_among(actions: list[Json]) -> tuple[float, Json]:
        shortlist = sorted(actions, key=outlook.gain, reverse=True)[:SHORTLIST]
        return max(((promise(action), action) for action in shortlist), key=itemgetter(0))

    if view["state"]["vote"]:
        return _ballot(view, [_chance(view, markets, ballot) for ballot in view["legal"]])
    if tricks := [action for action in legal if action["type"] == "trick"]:
        chance, trick = best_among(tricks)
        margin = 0 if view["state"]["round"] == LAST_ROUND_OF_TRICKS else _TOO_GOOD_TO_KEEP
        if chance > promise({"type": "pass"}) + margin:
            return trick
    return best_among([action for action in legal if action["type"] != "trick"])[1]


def _chance(view: Json, markets: list[Market], action: Json) -> float:
    total = 0.0
    for market in markets:
        rollout = Rollout(view, market)
        rollout.play(action)
        total += rollout.chance_of_winning()
    return total / len(markets)


def _ballot(view: Json, chances: list[float]) -> Json:
    """The ballot that does most good, given those already cast. The others are taken to fall at random."""
    state, choices = view["state"], range(len(chances))
    absolute = view["options"]["majority"] == "absolute"
    rivals = [
        choices if ballot is None else [ballot]
        for seat, ballot in enumerate(state["vote"]["ballots"])
        if seat != view["you"] and seat not in state["eliminated"]
    ]

    def outcome(ballots: tuple[int, ...]) -> float:
        counts = [ballots.count(choice) for choice in choices]
        most = max(counts)
        wins = 2 * most > len(ballots) if absolute else counts.count(most) == 1
        return chances[counts.index(most)] if wins else sum(chances) / len(chances)

    def good_done(choice: int) -> tuple[float, float]:
        return sum(map(outcome, product([choice], *rivals))), chances[choice]

    return {"type": "vote", "choice": max(choices, key=good_done)}
