"""A player's calculations, counted. In a stored form they are a flat list, which adds up place by place."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, cast

from typing_extensions import TypedDict

Kind = Literal["unaided", "hinted", "wrong", "missed"]

# The order of these is part of the stored form: each kind, then the first three for each operation.
_KINDS: tuple[Kind, ...] = ("unaided", "hinted", "wrong", "missed")
_OPERATIONS = ("+", "-", "*", "/")
SIZE = len(_KINDS) + 3 * len(_OPERATIONS)


class Mark(NamedTuple):
    """One thing to count."""

    seat: int
    kind: Kind
    operations: Collection[str] = ()


class OperationCounts(TypedDict):
    """Calculations, by how they went."""

    unaided: int
    """How many calculations were sound, and made without a hint."""
    hinted: int
    """How many were sound, and made with a hint."""
    wrong: int
    """How many were faulty, whether or not they were penalised."""


class Counts(OperationCounts):
    """A player's calculations, in all and by operation."""

    missed: int
    """In how many turns the player drew or passed with a calculation in hand."""
    by_operation: dict[str, OperationCounts]
    """For each of `+`, `-`, `*` and `/`, the calculations that used it."""


def add_mark(flat: list[int], mark: Mark) -> None:
    kind = _KINDS.index(mark.kind)
    flat[kind] += 1
    for operation in set(mark.operations):
        flat[len(_KINDS) + 3 * _OPERATIONS.index(operation) + kind] += 1


def named(flat: Sequence[int]) -> Counts:
    starts = range(len(_KINDS), SIZE, 3)
    by_operation = {
        operation: dict(zip(_KINDS, flat[start : start + 3], strict=False))
        for operation, start in zip(_OPERATIONS, starts, strict=True)
    }
    return cast(Counts, {**dict(zip(_KINDS, flat, strict=False)), "by_operation": by_operation})
