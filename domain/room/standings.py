"""Points for a game, and a season's standings."""

from collections.abc import Mapping
from functools import lru_cache
from math import lcm

from domain.ranking import competition_ranks
from domain.room.state import Member

# Every game's points are a whole number of these, so equal sums are exactly equal.
UNITS_A_POINT = 2 * lcm(*range(1, 12))


@lru_cache(maxsize=1024)
def points_for(ranks: tuple[int, ...]) -> list[int]:
    """For each seat, the share of the other seats that it beat, with a tie as half. Alone, none."""
    if len(ranks) == 1:
        return [0]
    halves = [2 * sum(rank > own for rank in ranks) + ranks.count(own) - 1 for own in ranks]
    return [each * UNITS_A_POINT // (2 * (len(ranks) - 1)) for each in halves]


def standings(members: Mapping[int, Member]) -> dict[int, int]:
    """Each member's rank, best first. A tie goes by the rivals' points, once for each game (Buchholz)."""
    points = {each: member.points for each, member in members.items()}
    keys = [
        (-member.points, -sum(points.get(rival, 0) * games for rival, games in member.met.items()))
        for member in members.values()
    ]
    return {member: rank for rank, member in sorted(zip(competition_ranks(keys), members, strict=True))}
