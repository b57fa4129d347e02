"""The ids of one job. They go side by side, so that their reads and appends share pipelines."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from domain.errors import Refusal, Unreadable
from services.backend import Backend
from services.eventstore.errors import NoSpace, NotFound, StillLoading, StoreUnavailable
from services.process.clock import now_ms
from services.scheduling.leases import NextDue
from services.scheduling.work import Work

log = structlog.get_logger()

# A job reads about this many steps, 100 ms of work. A longer game takes several jobs to load.
_STEPS_A_JOB = 8000
_STEPS_A_GAME = 300
# A job starts no more work after this long, so that a deadline never waits long behind it.
SLICE_MS = 50
# Work that nobody has allowance for is tried again this often.
HELD_MS = 5000


class Batch:
    def __init__(self, backend: Backend, work: Work, ids: list[str]) -> None:
        self.backend = backend
        self.work = work
        self.ids = ids
        self.most_steps = max(_STEPS_A_GAME, _STEPS_A_JOB // max(len(ids), 1))
        # Each names a game or a room, and the type of its exception.
        self.failures: list[str] = []
        self._ends_at: int | None = None
        self._has_met_outage = False

    def has_time(self) -> bool:
        """The slice begins at the first asking, so that every job gets something done."""
        self._ends_at = self._ends_at or now_ms() + SLICE_MS
        return now_ms() < self._ends_at

    def count_step(self, due: int) -> None:
        # Nothing could have been done during an outage.
        late_ms = now_ms() - max(due, self.backend.store.clock.resumed)
        self.backend.work.count_step(self.work.queue, max(0, late_ms))

    async def each(self, handle: Callable[[str], Awaitable[int | None]], kind: str = "game") -> NextDue:
        """One id's failure harms no other. It is left out, so that it is tried again after its lease."""
        next_due: dict[str, int | None] = {}

        async def contained(id_: str) -> None:
            try:
                next_due[id_] = await handle(id_)
            except NotFound:
                next_due[id_] = None
            except NoSpace:
                next_due[id_] = now_ms() + HELD_MS
            except StillLoading:
                next_due[id_] = now_ms()
            except Exception as error:
                # A seeker's id goes on after its game's.
                await self._report(kind, id_.partition(":")[0], error)

        await asyncio.gather(*map(contained, self.ids))
        return next_due

    async def _report(self, kind: str, stream_id: str, error: Exception) -> None:
        about = {f"{kind}_id": stream_id, "queue": self.work.queue}
        match error:
            case StoreUnavailable():
                if not self._has_met_outage:
                    log.warning("the store is unavailable", **about, reason=str(error))
                self._has_met_outage = True
                return
            case Unreadable():
                log.error(f"a {kind} cannot be read", **about, reason=str(error))
            case Refusal():
                # Its detail could name a hidden card.
                log.error("a due command was refused", **about, code=error.code, rule=error.facts.get("rule"))
            case _:
                log.error("a due command failed", **about, exc_info=error)
        self.failures.append(f"{kind} {stream_id}: {type(error).__name__}")
        await self.backend.leases.note_error(self.work, stream_id, error)
