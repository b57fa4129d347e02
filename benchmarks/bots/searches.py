"""How far Nambarz's `hard` should play each guess: one turn of the rivals, as it does, or to the end.

python benchmarks/bots/searches.py [RULESETS]
"""

import sys
from itertools import cycle

from strength import cost, share, timed

from domain.nambarz.bots import BOTS, hard
from domain.nambarz.bots.hands import ONE
from domain.nambarz.bots.normal import best_turn

MOST_TURNS = 30


class ToTheEnd(hard._Search):
    """For two seats, which both follow the rules of thumb."""

    def __init__(self, observation):
        super().__init__(observation)
        unseen = list(self._unseen.elements())
        self._stocks = [observation.dice.shuffled(unseen) for _ in self._guesses]

    def _ending(self, hand, top):
        if (hand, top) not in self._chances:
            deals = zip(self._guesses, self._stocks, strict=True)
            wins = [self._race([guess.hands[0], hand], top, cycle(stock)) for guess, stock in deals]
            self._chances[hand, top] = sum(wins) / len(wins)
        return self._chances[hand, top]

    def _race(self, hands, top, stock):
        for seat in [0, 1] * (MOST_TURNS // 2):
            turn = best_turn(hands[seat], top, self._limits)
            if turn is None:
                hands[seat] += ONE[next(stock)]
                turn = best_turn(hands[seat], top, self._limits, replaying=True)
            if turn:
                if not turn.burden:
                    return seat
                hands[seat], top = turn.hand, turn.top
        return 0.5


def main(games=1000):
    times = []
    BOTS["hard"] = timed(BOTS["hard"], times)
    for name, search in (("one turn", hard._Search), ("to the end", ToTheEnd)):
        hard._Search = search
        print(
            f"{name:11} {share('nambarz', 'hard,normal', games, seed='searches')}  {cost(times)}", flush=True
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
