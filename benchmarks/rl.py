"""The time of one step of each PettingZoo environment."""

import random
import statistics
import time

import tablee.rl

ROUNDS = 7
ROUND_SECONDS = 1
WALK_OUT = 60


def one_round(game: str, seed: int) -> tuple[float, float]:
    """Microseconds of CPU for `last` and `step`, and for a `reset`. Choosing at random is not timed."""
    env, dice = tablee.rl.env(game, 4), random.Random(seed)
    steps, stepping, resets = 0, 0.0, []
    while stepping < ROUND_SECONDS:
        began = time.process_time()
        env.reset(seed=dice.getrandbits(32))
        resets.append(time.process_time() - began)
        while not env.terminations[env.agent_selection]:
            began = time.process_time()
            mask = env.last()[0]["action_mask"]
            stepping += time.process_time() - began
            if game == "mazad":
                mask[WALK_OUT] = 0
            action = dice.choice(mask.nonzero()[0].tolist())
            began = time.process_time()
            env.step(action)
            stepping += time.process_time() - began
            steps += 1
    return stepping / steps * 1e6, statistics.median(resets) * 1e6


if __name__ == "__main__":
    print("| game | `last` and `step` | `reset` |")
    print("|---|---|---|")
    for game in ("nambarz", "mazad"):
        figures = zip(*(one_round(game, seed) for seed in range(ROUNDS)), strict=True)
        cells = (f"{statistics.median(each):.0f} µs ({min(each):.0f}–{max(each):.0f})" for each in figures)
        print(f"| {game.title()} | {' | '.join(cells)} |")
