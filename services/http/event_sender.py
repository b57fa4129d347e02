"""Sending a reader whatever lies past its place in a game's log, as Server-Sent Events."""

import asyncio
from collections.abc import Awaitable, Callable

import orjson

from domain.ruleset import Viewer
from domain.table.state import Table
from domain.table.views import events_for
from services.eventstore.live.subscriptions import Subscription
from services.http.context import NO_STORE, RequestContext
from services.process.pacing import time_slice
from services.tables import tokens
from services.tables.aggregate import VersionedTable
from services.tables.views import events_json, view_json

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    NO_STORE,
    # Asks nginx not to hold events back.
    (b"x-accel-buffering", b"no"),
]
# A reader that is far behind gets about this many events a message.
PAGE_EVENTS = 1000
_QUICK_EVENTS = 100


class SseResponse:
    """The response that carries one game."""

    def __init__(self, context: RequestContext) -> None:
        self._context = context
        self.push = context.connection.push_chunk

    async def start(self) -> None:
        await self._context.send({"type": "http.response.start", "status": 200, "headers": _HEADERS})

    def opening(self, step: VersionedTable) -> bytes:
        """A message, up to the first field of its data."""
        return b"id: %d\ndata: {" % step.version

    async def send(self, message: Callable[[], Awaitable[bytes]]) -> None:
        await self._context.send_chunk(await message())

    async def keep_alive(self) -> None:
        await self._context.send_chunk(b": still here\n\n")

    async def end(self) -> None:
        await self._context.send_chunk(b"", more=False)


class EventSender:
    """One reader's place in a log. It keeps no message once that is sent."""

    def __init__(
        self, response: SseResponse, subscription: Subscription[Table], viewer: Viewer, token_hash: str | None
    ) -> None:
        self._response = response
        self._subscription = subscription
        self._viewer = viewer
        self._token_hash = token_hash
        self._sent = subscription.stream.head

    async def run(self, resume_after: int | None) -> None:
        """Until the game or the subscription ends. Raises `Refusal` once the token has ended."""
        response, subscription = self._response, self._subscription
        await response.send(lambda: self._first(resume_after))
        subscription.deliver = self._push
        while not self._sent.state.has_ended and not subscription.ended:
            await (asyncio.sleep(0) if self._is_behind else subscription.woken())
            if self._is_behind:
                await response.send(lambda: self._page(self._sent.version))
            else:
                await response.keep_alive()

    @property
    def _is_behind(self) -> bool:
        return self._subscription.stream.head.stamp != self._sent.stamp

    def _push(self) -> bool:
        """The usual case: the very next step of a game in play."""
        head = self._subscription.stream.head
        if head.follows != self._sent.stamp or head.state.status != "playing":
            return False
        if not self._response.push(self._message(head, events_json(head, self._viewer))):
            return False
        self._sent = head
        return True

    async def _first(self, resume_after: int | None) -> bytes:
        if resume_after and resume_after <= self._subscription.stream.rewritten_through:
            # The reader may hold words that have since been erased.
            return self._reset()
        return await self._page(self._sent.version if resume_after is None else resume_after)

    async def _page(self, after: int) -> bytes:
        if self._subscription.stream.head.version - after <= _QUICK_EVENTS:
            return self._page_now(after)
        async with time_slice():
            return self._page_now(after)

    def _page_now(self, after: int) -> bytes:
        stream, sent = self._subscription.stream, self._sent
        if after > stream.head.version or not stream.holds(sent.version, sent.stamp):
            return self._reset()
        self._sent = step = stream.state_at(min(after + PAGE_EVENTS, stream.head.version))
        events = stream.events(after, step.version - after)
        return self._message(step, orjson.dumps(events_for(step.state.ruleset, events, self._viewer)))

    def _reset(self) -> bytes:
        """Tells a reader that the history it has is not the one that Redis holds."""
        self._sent = self._subscription.stream.head
        return self._message(self._sent, b"[]", b',"reset":true')

    def _message(self, step: VersionedTable, events: bytes, more: bytes = b"") -> bytes:
        # Any wait since the last check, even that for the headers, may have ended the token.
        tokens.viewer(self._subscription.stream, self._token_hash)
        view = view_json(step, self._viewer)
        return b'%b"events":%b,"view":%b%b}\n\n' % (self._response.opening(step), events, view, more)
