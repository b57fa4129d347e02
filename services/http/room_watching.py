"""Following a room, by stream or long poll. A reader gets its latest view, and never an event."""

import asyncio
from contextlib import suppress

from domain.errors import Refusal
from domain.room.state import Room
from services.backend import Backend
from services.eventstore.live.subscriptions import Subscription
from services.http.context import RequestContext
from services.http.event_sender import SseResponse
from services.http.long_poll import has_moved_on, wait_for
from services.http.watching import watching
from services.rooms import tokens
from services.rooms.views import room_json

# Views grow with the room, and so do their readers. Changes within this long for each member share a message.
_PAUSE_SECONDS = 0.002


async def send_room_views(deps: Backend, context: RequestContext, room_id: str) -> None:
    stream, token_hash = await deps.rooms.load(room_id), context.caller().token_hash
    tokens.holder(stream, token_hash)
    response = SseResponse(context)

    async def follow(subscription: Subscription[Room]) -> None:
        sent = None
        while sent is None or not subscription.ended:
            stream = subscription.stream
            head, viewer = stream.head, tokens.holder(stream, token_hash)
            if sent is not None and head.stamp == sent.stamp:
                await subscription.woken()
                if subscription.stream.head.stamp == sent.stamp:
                    await response.keep_alive()
                continue
            reset = b"" if sent is None or stream.holds(sent.version, sent.stamp) else b',"reset":true'
            sent = head
            await context.send_chunk(
                b'id: %d\ndata: {"view":%b%b}\n\n' % (head.version, room_json(head, viewer), reset)
            )
            await asyncio.sleep(_PAUSE_SECONDS * len(head.state.members))

    with watching(deps, context, deps.room_subscriptions, stream, "stream") as subscription:
        await response.start()
        # A refusal from here on means that the token or the room has ended: the stream ends with it.
        with suppress(Refusal):
            await follow(subscription)
        await response.end()


async def next_room_view(
    deps: Backend, context: RequestContext, room_id: str, after: int | None, seconds: float
) -> bytes:
    """The view once the version has passed `after` or the history has changed, or when the time is up."""
    stream, token_hash = await deps.rooms.load(room_id), context.caller().token_hash
    tokens.holder(stream, token_hash)
    seen = stream.head
    if seconds and after is not None and seen.version <= after:
        context.route = "GET /v1/rooms/{id}?wait"
        with watching(deps, context, deps.room_subscriptions, stream, "long_poll") as subscription:
            await wait_for(subscription, lambda stream: has_moved_on(stream, seen, after), seconds)
        stream = await deps.rooms.load(room_id)
    return room_json(stream.head, tokens.holder(stream, token_hash))
