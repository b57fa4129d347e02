"""What a calculation earns in a drill, and which one to show as the best."""

from collections.abc import Iterable

from domain.nambarz.actions import Calculate
from domain.nambarz.arithmetic import running_results
from domain.nambarz.cards import NUMBER
from domain.nambarz.faults import bonus_for


def points_for(calculation: Calculate) -> int:
    return len(calculation["cards"]) + bonus_for(calculation)


def best_of(calculations: Iterable[Calculate]) -> Calculate:
    """The first that earns most, in steps that a child can follow if any has them."""
    return max(calculations, key=lambda each: (points_for(each), _has_whole_steps(each)))


def _has_whole_steps(calculation: Calculate) -> bool:
    results = running_results([NUMBER[card] for card in calculation["cards"]], calculation["ops"])
    return all(result >= 0 and result.denominator == 1 for result in results)
