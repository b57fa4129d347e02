"""What the handlers share: committing each game's due command, and ending its lease."""

import asyncio
from collections.abc import Callable

import structlog

from domain.errors import Refusal, Unreadable
from domain.table.commands import Command
from services.eventstore.errors import NotFound, StoreUnavailable
from services.process.clock import now_ms
from services.process.logging import request_id
from services.tables.aggregate import TableRepository, TableStream

log = structlog.get_logger()

# Shorter than the shortest clock, so every deadline that falls within a job is known when it starts.
TIME_SLICE_MS = 100

# Given a game and the time.
Choose = Callable[[TableStream, int], Command | None]


class Batch:
    """A game that falls due again before `end` is seen to at once, which saves a job for each step."""

    def __init__(
        self, repository: TableRepository, queue: str, choose: Choose, end: int | None = None
    ) -> None:
        self._repository = repository
        self._queue = queue
        self._choose = choose
        self._end = now_ms() + TIME_SLICE_MS if end is None else end

    async def process(self, game_ids: list[str]) -> None:
        """Side by side, so that their reads and appends share pipelines. One's failure harms no other."""
        await asyncio.gather(*map(self._process_one, game_ids))

    async def _process_one(self, game_id: str) -> None:
        about = {"game_id": game_id, "queue": self._queue}
        try:
            await self._commit_while_due(game_id)
        except StoreUnavailable as error:
            log.warning("the store is unavailable", **about, reason=str(error))
        except Unreadable as error:
            log.error("a game cannot be read", **about, reason=str(error))
        except NotFound:
            await self._repository.release(game_id, None)
        except Refusal as refusal:
            # Its detail could name a hidden card.
            log.error("a due command was refused", **about, code=refusal.code, rule=refusal.facts.get("rule"))
        except Exception:
            log.exception("a due command failed", **about)

    async def _commit_while_due(self, game_id: str) -> None:
        repository = self._repository
        _, step, appended = await repository.commit(game_id, self._plan)
        if not appended:
            await repository.release(game_id, step)
        while appended and repository.due(step).get(self._queue, self._end) <= now_ms() < self._end:
            _, step, appended = await repository.commit(game_id, self._plan)

    def _plan(self, stream: TableStream) -> Command | None:
        request_id.set(stream.request)
        if (command := self._choose(stream, now_ms())) is not None:
            log.debug("due command", game_id=stream.id, queue=self._queue, command=type(command).__name__)
        return command
