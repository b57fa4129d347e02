"""The games of one job: loading them, committing what is due, and ending their leases."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import structlog

from domain.errors import Refusal, Unreadable
from domain.table.commands import Command
from services.backend import Backend
from services.eventstore.errors import NotFound, StillLoading, StoreUnavailable
from services.monitoring.work import BACKGROUND
from services.process.clock import now_ms
from services.process.logging import request_id
from services.tables.aggregate import TableRepository, TableStream
from services.tables.due_sets import DueSet

log = structlog.get_logger()

# A job reads about this many steps, 100 ms of work. A longer game takes several jobs to load.
STEPS_A_JOB = 8000
_STEPS_A_GAME = 300

# Given a game that is due, and the time.
Choose = Callable[[TableStream, int], Command | None]


class Batch:
    """Its games go side by side, so that their reads and appends share pipelines, and the oldest first."""

    def __init__(
        self, backend: Backend, due_set: DueSet, game_ids: list[str], more_urgent: Sequence[str] = ()
    ) -> None:
        self.backend = backend
        self.due_set = due_set
        self.game_ids = game_ids
        # The due sets that this worker serves before this one.
        self.more_urgent = more_urgent
        self.label = BACKGROUND if due_set.is_background else due_set.queue
        # The bytes that this job has stored for each game.
        self.stored = dict.fromkeys(game_ids, 0)

    async def load(self, *, with_past: bool = False) -> list[TableStream]:
        """Unless `with_past`, a game may come without its earlier steps."""
        repository = self.backend.repository if with_past else self.backend.worker_repository
        most_steps = max(_STEPS_A_GAME, STEPS_A_JOB // max(len(self.game_ids), 1))
        streams = await asyncio.gather(*(self._load(repository, each, most_steps) for each in self.game_ids))
        return [stream for stream in streams if stream is not None]

    async def commit(
        self, streams: list[TableStream], choose: Choose, *, until: int = 0, is_deadline: bool = False
    ) -> None:
        """A game that falls due again before `until` goes on at once, which saves a job for each step."""
        await asyncio.gather(*(self._commit(stream, choose, until, is_deadline) for stream in streams))

    async def postpone(self, game_id: str, milliseconds: int) -> None:
        await self.backend.due_sets.hand_back(self.due_set.name, game_id, now_ms() + milliseconds)

    async def _load(self, repository: TableRepository, game_id: str, most_steps: int) -> TableStream | None:
        with self.contained(game_id):
            try:
                return await repository.load(game_id, most_steps)
            except NotFound:
                await repository.release(game_id, None)
            except StillLoading:
                await self.postpone(game_id, 0)
        return None

    async def _commit(self, stream: TableStream, choose: Choose, until: int, is_deadline: bool) -> None:
        repository, name, due = self.backend.worker_repository, self.due_set.name, 0

        def plan(stream: TableStream) -> Command | None:
            nonlocal due
            request_id.set(stream.request)
            now = now_ms()
            if name not in repository.due(stream.head) or (command := choose(stream, now)) is None:
                return None
            # Nothing could have been done during an outage.
            due = max(repository.due(stream.head)[name], self.backend.store.clock.resumed)
            log.debug("due command", game_id=stream.id, queue=self.label, command=type(command).__name__)
            return command

        with self.contained(stream.id):
            while True:
                stream, step, appended = await repository.commit(
                    stream.id, plan, loaded=stream, is_deadline=is_deadline
                )
                if not appended:
                    await repository.release(stream.id, step)
                    return
                now = now_ms()
                self.backend.work.count_step(self.label, max(0, now - due))
                self.stored[stream.id] += step.entry.size
                if not repository.due(step).get(name, until) <= now < until:
                    return

    @contextmanager
    def contained(self, stream_id: str, kind: str = "game") -> Iterator[None]:
        """One game's failure harms no other. Its lease runs out, and it is tried again."""
        about = {f"{kind}_id": stream_id, "queue": self.label}
        try:
            yield
        except NotFound:
            log.debug(f"a {kind} was deleted during its job", **about)
        except StoreUnavailable as error:
            log.warning("the store is unavailable", **about, reason=str(error))
        except Unreadable as error:
            log.error(f"a {kind} cannot be read", **about, reason=str(error))
        except Refusal as refusal:
            # Its detail could name a hidden card.
            log.error("a due command was refused", **about, code=refusal.code, rule=refusal.facts.get("rule"))
        except Exception:
            log.exception("a due command failed", **about)
