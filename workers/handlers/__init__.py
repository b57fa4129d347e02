"""One handler for each kind of due work."""

from collections.abc import Sequence
from typing import Protocol

from services.wiring import Backend
from workers.handlers import bots, timers, votes


class Handler(Protocol):
    # As many games as one job can see to in a moment, so that a backlog stays in the due set.
    BATCH_SIZE: int

    async def handle(self, backend: Backend, game_ids: list[str], more_urgent: Sequence[str]) -> None:
        """Does what is due now for each game. `more_urgent` names the worker's queues before this one."""


# By due set, most urgent first.
HANDLERS: dict[str, Handler] = {"timers": timers, "votes": votes, "bots": bots}
