"""Waking this process's streams and long polls when their games change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from domain.errors import Refusal, Unreadable
from services.games import Games, Observer
from services.ledger import Ledger
from services.store.link import StoreUnavailable
from services.store.notices import listen

# Every watch wakes this often, so that a stream can send its comment.
PULSE_SECONDS = 10
_RETRY_SECONDS = 0.25


class Watch:
    """One reader's place at a game. It holds the latest ledger, never a queue of what is unsent."""

    __slots__ = ("_loop", "_woken", "deliver", "ended", "ledger")

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        # The reader has gone, the game was deleted, or the process is stopping.
        self.ended = False
        # Serves the latest step without waking the reader's task, and says whether it could.
        self.deliver: Callable[[], bool] | None = None
        self._loop = asyncio.get_running_loop()
        self._woken: asyncio.Future[None] | None = None

    def woken(self) -> asyncio.Future[None]:
        self._woken = self._loop.create_future()
        return self._woken

    def wake(self) -> None:
        if self._woken is not None and not self._woken.done():
            self._woken.set_result(None)

    def announce(self) -> None:
        if self._woken is None or self._woken.done():
            return
        try:
            if self.deliver is None or not self.deliver():
                self.wake()
        except Exception:
            # This failure is the reader's, which meets it again, and not the mover's.
            self.wake()

    def end(self) -> None:
        self.ended = True
        self.wake()


class Live(Observer):
    def __init__(self, games: Games) -> None:
        self._games = games
        games.observer = self
        self._watches: dict[str, set[Watch]] = {}
        # The stamp that each watched game's readers were last woken for.
        self._stamps: dict[str, str] = {}
        self._stale: set[str] = set()
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self._closed = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [
            asyncio.create_task(listen(self._games.store, self.on_doubt, self._doubt_all)),
            asyncio.create_task(self._pulse()),
        ]
        try:
            yield
        finally:
            self.close()
            tasks += self._refreshing.values()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    @contextmanager
    def watch(self, ledger: Ledger) -> Iterator[Watch]:
        watch, game_id = Watch(ledger), ledger.id
        watch.ended = self._closed
        if game_id not in self._watches:
            self._watches[game_id] = set()
            # A notice may have come between the caller's load and now, when nobody was watching.
            self.on_doubt(game_id)
        self._watches[game_id].add(watch)
        try:
            yield watch
        finally:
            self._watches[game_id].remove(watch)
            if not self._watches[game_id]:
                del self._watches[game_id]
                self._stamps.pop(game_id, None)

    def close(self) -> None:
        """Ends every watch, so that none holds up a shutdown."""
        self._closed = True
        for watch in self._every_watch():
            watch.end()

    def on_ledger(self, ledger: Ledger) -> None:
        if (watches := self._watches.get(ledger.id)) is None:
            return
        is_news = self._stamps.get(ledger.id) != ledger.head.stamp
        self._stamps[ledger.id] = ledger.head.stamp
        for watch in watches:
            watch.ledger = ledger
            if is_news:
                watch.announce()

    def on_doubt(self, game_id: str) -> None:
        if game_id in self._watches:
            self._stale.add(game_id)
            if game_id not in self._refreshing:
                self._refreshing[game_id] = asyncio.create_task(self._refresh(game_id))

    def _doubt_all(self) -> None:
        for game_id in self._watches:
            self.on_doubt(game_id)

    async def _refresh(self, game_id: str) -> None:
        try:
            while game_id in self._stale and game_id in self._watches:
                self._stale.remove(game_id)
                try:
                    await self._games.load(game_id)
                except StoreUnavailable:
                    self._stale.add(game_id)
                    await asyncio.sleep(_RETRY_SECONDS)
                except (Refusal, Unreadable):
                    for watch in self._watches.get(game_id, ()):
                        watch.end()
        finally:
            self._stale.discard(game_id)
            del self._refreshing[game_id]

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            for watch in self._every_watch():
                watch.wake()

    def _every_watch(self) -> list[Watch]:
        return [watch for watches in self._watches.values() for watch in watches]
