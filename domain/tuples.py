"""Changed copies of the tuples that states are made of."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[T, ...], removed: Iterable[T]) -> tuple[T, ...]:
    """Takes one copy out for each item of `removed`."""
    kept = list(items)
    for item in removed:
        kept.remove(item)
    return tuple(kept)
