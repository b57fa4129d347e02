"""Following a game as Server-Sent Events."""

import asyncio
from contextlib import suppress

import orjson

from domain.errors import Refusal, invalid
from domain.ruleset import Viewer
from domain.table.state import Table
from domain.table.views import events_for
from services.eventstore.subscriptions import Subscription
from services.http.context import NO_STORE, RequestContext
from services.http.dependencies import Dependencies
from services.http.watching import watching
from services.process.pacing import time_slice
from services.tables import tokens
from services.tables.aggregate import VersionedTable
from services.tables.views import events_json, view_json

_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    NO_STORE,
    # Asks nginx not to hold events back.
    (b"x-accel-buffering", b"no"),
]
# A reader that is far behind gets about this many events a message.
PAGE_EVENTS = 1000
_QUICK_EVENTS = 100


async def send_events(deps: Dependencies, context: RequestContext, game_id: str) -> None:
    resume_after, token_hash = _last_event_id(context), context.caller().token_hash
    stream = await deps.repository.load(game_id)
    viewer = tokens.viewer(stream, token_hash)
    with watching(deps, context, stream, "stream") as subscription:
        await _EventSender(context, subscription, viewer, token_hash).run(resume_after)


class _EventSender:
    """One reader's place in a log. It keeps no message once that is sent."""

    def __init__(
        self,
        context: RequestContext,
        subscription: Subscription[Table],
        viewer: Viewer,
        token_hash: str | None,
    ) -> None:
        self._context = context
        self._subscription = subscription
        self._viewer = viewer
        self._token_hash = token_hash
        self._sent = subscription.stream.head
        self._push_chunk = context.chunk_pusher()

    async def run(self, resume_after: int | None) -> None:
        context, subscription = self._context, self._subscription
        await context.send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
        # A refusal from here on means that the token has ended: the stream ends with it.
        with suppress(Refusal):
            await context.send_chunk(
                await self._page(self._sent.version if resume_after is None else resume_after)
            )
            subscription.deliver = self._push
            while not self._sent.state.has_ended and not subscription.ended:
                is_behind = subscription.stream.head.stamp != self._sent.stamp
                await (asyncio.sleep(0) if is_behind else subscription.woken())
                await context.send_chunk(await self._news())
        await context.send_chunk(b"", more=False)

    def _push(self) -> bool:
        """The usual case: the very next step of a game in play."""
        head = self._subscription.stream.head
        if head.follows != self._sent.stamp or head.state.status != "playing":
            return False
        if not self._push_chunk(self._message(head, events_json(head, self._viewer))):
            return False
        self._sent = head
        return True

    async def _news(self) -> bytes:
        stream, sent = self._subscription.stream, self._sent
        if stream.head.stamp == sent.stamp:
            return b": still here\n\n"
        return await self._page(sent.version)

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
        return b'id: %d\ndata: {"events":%b,"view":%b%b}\n\n' % (step.version, events, view, more)


def _last_event_id(context: RequestContext) -> int | None:
    text = context.header(b"last-event-id")
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise invalid("Last-Event-ID", "send the id of the last message that you got, a whole number.")
    return int(text)
