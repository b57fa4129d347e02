"""Standard competition ranking: equals share a rank, and the next ones skip as many, as in 1, 2, 2, 4."""

from collections.abc import Sequence


def competition_ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """The lowest key is first."""
    return [1 + sum(other < key for other in keys) for key in keys]
