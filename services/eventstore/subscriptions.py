"""Waking the readers in this process when the streams that they follow change."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Generic

from domain.errors import Unreadable
from services.eventstore.aggregate import State
from services.eventstore.errors import NotFound, StoreUnavailable
from services.eventstore.notices import listen
from services.eventstore.redis.connections import ConnectionFactory
from services.eventstore.repository import Observer, Repository
from services.eventstore.stream import LoadedStream
from services.process.tasks import cancel_all, in_background

# Every subscription wakes this often, so that its reader can show that it lives.
KEEPALIVE_SECONDS = 10
_RETRY_SECONDS = 0.25


class Subscription(Generic[State]):
    """One reader's hold on a stream. It has the stream as last read, never a queue of what is unsent."""

    __slots__ = ("_loop", "_woken", "deliver", "ended", "failure", "stream")

    def __init__(self, stream: LoadedStream[State]) -> None:
        self.stream = stream
        # The reader has gone, the stream was deleted, or the process is stopping.
        self.ended = False
        # Why the stream could no longer be read.
        self.failure: Exception | None = None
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
            # This failure is the reader's, which meets it again, and not the writer's.
            self.wake()

    def end(self) -> None:
        self.ended = True
        self.wake()


class Subscriptions(Observer[State]):
    def __init__(self, repository: Repository[State, Any], connections: ConnectionFactory) -> None:
        self._repository = repository
        self._connections = connections
        self._open: dict[str, set[Subscription[State]]] = {}
        # The stamp that each stream's readers were last woken for.
        self._stamps: dict[str, str] = {}
        self._stale: set[str] = set()
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self.is_closed = False
        self.is_listening = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        notices = listen(self._connections, self._repository.store, self.invalidate, self._on_gap)
        async with in_background(notices, self._keep_alive()):
            try:
                yield
            finally:
                self.close()
                await cancel_all(list(self._refreshing.values()))

    @contextmanager
    def subscribe(self, stream: LoadedStream[State]) -> Iterator[Subscription[State]]:
        subscription, stream_id = Subscription(stream), stream.id
        subscription.ended = self.is_closed
        if stream_id not in self._open:
            self._open[stream_id] = set()
            # A notice may have come between the caller's load and now, when nobody was subscribed.
            self.invalidate(stream_id)
        self._open[stream_id].add(subscription)
        try:
            yield subscription
        finally:
            subscription.deliver = None
            self._open[stream_id].remove(subscription)
            if not self._open[stream_id]:
                del self._open[stream_id]
                self._stamps.pop(stream_id, None)

    def close(self) -> None:
        """Ends every subscription, so that none holds up a shutdown."""
        self.is_closed = True
        for subscription in self._every_subscription():
            subscription.end()

    def on_loaded(self, stream: LoadedStream[State]) -> None:
        if (subscriptions := self._open.get(stream.id)) is None:
            return
        is_news = self._stamps.get(stream.id) != stream.head.stamp
        self._stamps[stream.id] = stream.head.stamp
        for subscription in subscriptions:
            subscription.stream = stream
            if is_news:
                subscription.announce()

    def invalidate(self, stream_id: str) -> None:
        if stream_id in self._open:
            self._stale.add(stream_id)
            if stream_id not in self._refreshing:
                self._refreshing[stream_id] = asyncio.create_task(self._refresh(stream_id))

    def _on_gap(self, is_listening: bool) -> None:
        """Where notices cannot be had at all, this is what keeps readers going."""
        self.is_listening = is_listening
        for stream_id in self._open:
            self.invalidate(stream_id)

    async def _refresh(self, stream_id: str) -> None:
        try:
            while stream_id in self._stale and stream_id in self._open:
                self._stale.remove(stream_id)
                try:
                    await self._repository.load(stream_id)
                except StoreUnavailable:
                    self._stale.add(stream_id)
                    await asyncio.sleep(_RETRY_SECONDS)
                except (NotFound, Unreadable) as error:
                    for subscription in self._open.get(stream_id, ()):
                        subscription.failure = error
                        subscription.end()
        finally:
            self._stale.discard(stream_id)
            del self._refreshing[stream_id]

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEPALIVE_SECONDS)
            for subscription in self._every_subscription():
                subscription.wake()

    def _every_subscription(self) -> list[Subscription[State]]:
        return [each for subscriptions in self._open.values() for each in subscriptions]
