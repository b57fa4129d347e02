"""Questions about a position that need no game: is this move sound, and what can this hand play?"""

from collections import Counter
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, Field
from typing_extensions import TypedDict

from domain.errors import invalid
from domain.nambarz.actions import Move
from domain.nambarz.cards import Card, NumberCard, deck
from domain.nambarz.faults import Fault, bonus_for, judge
from domain.nambarz.legal import moves
from domain.nambarz.options import NambarzOptions
from domain.wire import Form, read_tagged, readers_of

_MOVE_READERS = readers_of(Move)


def _read_move(action: object) -> object:
    """Reads it as a table would, so that a refusal names the same field."""
    return read_tagged(_MOVE_READERS, action, "action")


class CheckForm(Form):
    """A move to judge."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "top": "3-bee",
                    "action": {"type": "calculate", "cards": ["7-symbol", "4-symbol"], "ops": ["-"]},
                }
            ]
        }
    )

    top: NumberCard
    action: Annotated[Move, Field(discriminator="type"), BeforeValidator(_read_move)]
    options: NambarzOptions | None = None


class Verdict(TypedDict):
    """The move's fault, or null and its bonus."""

    fault: Fault | None
    bonus: int


class SolveForm(Form):
    """A hand to find moves in."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"top": "3-bee", "hand": ["10-symbol", "4-symbol", "2-symbol"]}]}
    )

    top: NumberCard
    hand: list[Card] = Field(max_length=92)
    options: NambarzOptions | None = None


class Solutions(TypedDict):
    """The faultless moves that lay cards, as a view's `legal` would list them."""

    moves: list[Move]
    truncated: bool


def check(form: CheckForm) -> Verdict:
    fault = judge(form.top, form.action, form.options or NambarzOptions())
    return {"fault": fault, "bonus": 0 if fault else bonus_for(form.action)}


def solve(form: SolveForm) -> Solutions:
    options = form.options or NambarzOptions()
    copies = Counter(deck(options.variant))
    if excess := Counter(form.hand) - copies:
        card = next(iter(excess))
        raise invalid("hand", f"the {options.variant} deck has only {copies[card]} of {card}.")
    found = moves(form.top, form.hand, options)
    return {"moves": found.actions, "truncated": found.truncated}
