"""Ratings, by openskill's Plackett-Luce model. Events store the outcome, so a replay never asks it."""

from collections.abc import Sequence

FIRST_RATING = 1500
_SCALE = 24


def rated(ratings: Sequence[Sequence[float] | None], ranks: Sequence[int]) -> list[list[float]]:
    """Two or more players' ratings after a game. None stands for a newcomer."""
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating() if each is None else model.rating(each[0], each[1])] for each in ratings]
    return [
        [round(each.mu, 3), round(each.sigma, 3), round(each.ordinal(alpha=_SCALE, target=FIRST_RATING))]
        for [each] in model.rate(teams, ranks=list(map(float, ranks)))
    ]


def shown(rating: Sequence[float] | None) -> int:
    return FIRST_RATING if rating is None else int(rating[2])
