"""Plays bots' moves. Thinking takes time, so a job stops as soon as more urgent work comes up."""

from collections.abc import Sequence

from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.process.clock import now_ms
from services.tables.aggregate import TableStream
from services.wiring import Backend
from workers.handlers.batch import TIME_SLICE_MS, Batch

BATCH_SIZE = 32


async def handle(backend: Backend, game_ids: list[str], more_urgent: Sequence[str] = ()) -> None:
    end, has_decided = now_ms() + TIME_SLICE_MS, False
    end = min(end, await backend.due_sets.earliest(more_urgent) or end)

    def choose(stream: TableStream, now: int) -> Command | None:
        """Every job makes one decision. Games that it has no time for go back to their due set."""
        nonlocal has_decided
        if has_decided and now >= end:
            return None
        command = due_command(stream.head.state, "bots", now, stream.events)
        has_decided |= command is not None
        return command

    await Batch(backend.repository, "bots", choose, end).process(game_ids)
