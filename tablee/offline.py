"""A table that lives in this process, with no store, worker or clock. Internal."""

import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import orjson
from pydantic import TypeAdapter

from domain.game import Counting, Json
from domain.instants import to_ms
from domain.table import clocks
from domain.table.commands import Act, Command, CountVotes, Create, Join
from domain.table.decide import create, decide
from domain.table.duties import bot_action
from domain.table.evolve import evolve_all, replay
from domain.table.forms import JoinForm, TableForm
from domain.wire import read

# Time stands still, so that a seed gives the same log byte for byte.
_NOW = to_ms("2000-01-01T00:00:00.000Z")
_FORM = TypeAdapter(TableForm)


def table_form(game: str, seats: Sequence[str], options: Mapping[str, Any], seed: str | None) -> TableForm:
    untimed = {"turn_seconds": None, "bot_delay_ms": 0}
    return read(_FORM, {"game": game, "seats": seats, "options": options, "seed": seed, **untimed})


def as_sent(value: object) -> Any:
    """A copy like the one that HTTP would deliver. It shares nothing with the table."""
    return orjson.loads(orjson.dumps(value))


class OfflineTable:
    """Starts at once. With `external`, the seats that the caller plays show as programs."""

    def __init__(self, form: TableForm, *, external: bool = False) -> None:
        self.events = create(Create(_NOW, form, secrets.token_hex(32)))
        self.table = replay(sha256(orjson.dumps(self.events[0])).hexdigest()[:16], self.events)
        for seat, player in enumerate(form.seats):
            if player == "human":
                self._run(
                    Join(_NOW, JoinForm.model_validate({"name": f"Player {seat + 1}", "bot": external}))
                )

    def act(self, seat: int, action: Json) -> None:
        self._run(Act(_NOW, seat, action))

    def play_bot(self, seat: int) -> None:
        self._run(Act(_NOW, seat, bot_action(self.table, seat, lambda: self.events), by="bot"))

    def _run(self, command: Command) -> None:
        step = decide(self.table, command)
        self.events += step
        self.table = evolve_all(self.table, step)
        if isinstance(clocks.prompt(self.table), Counting):
            self._run(CountVotes(_NOW))
