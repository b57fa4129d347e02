"""The RQ job. It says only which games to look at, so running it late or twice is harmless."""

import asyncio
from contextvars import ContextVar
from typing import NamedTuple

import structlog

from domain.errors import Refusal, Unreadable
from domain.table.clocks import Queue
from domain.table.commands import Command
from domain.table.due_commands import due_command
from services.clock import now_ms
from services.games import Games
from services.ledger import Ledger
from services.logs import request_id
from services.store.leases import earliest_due
from services.store.link import StoreUnavailable

log = structlog.get_logger()

# Shorter than the shortest clock, so every deadline that falls within a job is known when it starts.
_SLICE_MS = 100


class Workshop(NamedTuple):
    """What a worker lends to the jobs that it runs."""

    loop: asyncio.AbstractEventLoop
    games: Games
    # Most urgent first.
    queues: tuple[Queue, ...]


workshop: ContextVar[Workshop] = ContextVar("workshop")


def attend(queue: Queue, game_ids: list[str]) -> None:
    loop, games, queues = workshop.get()
    loop.run_until_complete(attend_games(games, queue, game_ids, queues[: queues.index(queue)]))


async def attend_games(
    games: Games, queue: Queue, game_ids: list[str], more_urgent: tuple[Queue, ...] = ()
) -> None:
    """Does what is due for each game, side by side so that their appends share a pipeline."""
    end = now_ms() + _SLICE_MS
    if queue == "bots":
        end = min(end, await earliest_due(games.store.link, more_urgent) or end)
    shift = _Shift(games, queue, end)
    await asyncio.gather(*map(shift.attend, game_ids))


class _Shift:
    """One job's time. Games that it has no time for go back to their due set."""

    def __init__(self, games: Games, queue: Queue, end: int) -> None:
        self._games = games
        self._queue = queue
        self._end = end
        self._has_decided = False

    async def attend(self, game_id: str) -> None:
        try:
            await self._do_duties(game_id)
        except StoreUnavailable as error:
            log.warning("the store is unavailable", game_id=game_id, queue=self._queue, reason=str(error))
        except Unreadable as error:
            log.error("a game cannot be read", game_id=game_id, queue=self._queue, reason=str(error))
        except Refusal as refusal:
            if refusal.code == "no_such_game":
                await self._games.release(game_id, None)
            else:
                # Its detail could name a hidden card.
                rule = refusal.facts.get("rule")
                log.error(
                    "a duty was refused", game_id=game_id, queue=self._queue, code=refusal.code, rule=rule
                )
        except Exception:
            log.exception("a duty failed", game_id=game_id, queue=self._queue)

    async def _do_duties(self, game_id: str) -> None:
        _, moment, appended = await self._games.commit(game_id, self._plan)
        if not appended:
            await self._games.release(game_id, moment)
        # Bots with no delay play on at once, rather than cost a job a move.
        while appended and moment.due.get(self._queue, self._end) <= now_ms() < self._end:
            _, moment, appended = await self._games.commit(game_id, self._plan)

    def _plan(self, ledger: Ledger) -> Command | None:
        request_id.set(ledger.request)
        now = now_ms()
        if self._queue == "bots" and self._has_decided and now >= self._end:
            return None
        command = due_command(ledger.head.table, self._queue, now, ledger.events)
        if command is not None:
            self._has_decided = True
            log.debug("duty", game_id=ledger.id, queue=self._queue, command=type(command).__name__)
        return command
