"""The matches of docs/bots.md, and the CPU time of `hard`'s decisions, in one process.

python benchmarks/bots/strength.py [RULESETS]

The shares are those of `tablee simulate GAME --seats SEATS --games RULESETS --seed strength`.
"""

import sys
import time
from statistics import mean

from domain.registry import RULESETS
from tablee.simulation.figures import Tally
from tablee.simulation.plan import make_plan
from tablee.simulation.running import outcomes

MATCHES = [
    ("mazad", "hard,random,random,random"),
    ("mazad", "hard,normal,normal,normal"),
    ("mazad", "normal,easy,easy,easy"),
    ("nambarz", "hard,random"),
    ("nambarz", "hard,normal"),
    ("nambarz", "normal,easy"),
]
# The tables at which a decision costs most. Only their times are reported.
HEAVY = [
    ("mazad", ["hard"] * 5, []),
    ("nambarz", ["hard"] * 12, ["max_cards=5"]),
    ("nambarz", ["hard"] * 2, ["max_cards=5", "rounds=3"]),
]


def timed(bot, times):
    """Leaves out decisions that offer no choice, which would flatter the mean."""

    def choose(observation):
        started, legal = time.process_time(), observation.view["legal"]
        action = bot(observation)
        if len(legal) > 1 and legal[0]["type"] != "confirm":
            times.append(1000 * (time.process_time() - started))
        return action

    return choose


def share(game, seats, games, options=(), seed="strength"):
    plan = make_plan(game, seats, games, seed, options)
    tally = Tally(plan)
    for outcome in outcomes(plan, jobs=1):
        tally.add(outcome)
    figures = tally.figures(0)
    low, high = figures["win_interval"][0]
    return f"{figures['win_share'][0]:.1%} ({low:.1%} to {high:.1%})"


def cost(times):
    text = (
        f"hard: {len(times)} decisions, mean {mean(times):.1f} ms, worst {max(times):.0f} ms" if times else ""
    )
    times.clear()
    return text


def main(games=2000):
    times = []
    for rules in RULESETS.values():
        rules.bots["hard"] = timed(rules.bots["hard"], times)
    for game, seats in MATCHES:
        print(f"{game:8} {seats:26} {share(game, seats, games)}  {cost(times)}", flush=True)
    for game, seats, options in HEAVY:
        share(game, ",".join(seats), max(games // 20, 1), options)
        print(f"{game:8} {len(seats)} hard {' '.join(options)}  {cost(times)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
