"""Points for a game, and a season's standings."""

from collections.abc import Mapping, Sequence
from math import lcm

from domain.ranking import competition_ranks
from domain.room.state import Member

# Every game's points are a whole number of these, so equal sums are exactly equal.
UNITS_A_POINT = 2 * lcm(*range(1, 12))


def points_for(ranks: Sequence[int], seat: int) -> int:
    """The other seats ranked below, plus half of those ranked the same, over the number of other seats."""
    own = ranks[seat]
    halves = 2 * len([rank for rank in ranks if rank > own]) + ranks.count(own) - 1
    return halves * UNITS_A_POINT // (2 * (len(ranks) - 1))


def standings(members: Mapping[int, Member]) -> dict[int, int]:
    """Each member's rank, best first. A tie goes by the rivals' points, once for each game (Buchholz)."""
    points = {each: member.points for each, member in members.items()}
    keys = [
        (-member.points, -sum(points.get(rival, 0) * games for rival, games in member.met.items()))
        for member in members.values()
    ]
    return {member: rank for rank, member in sorted(zip(competition_ranks(keys), members, strict=True))}
