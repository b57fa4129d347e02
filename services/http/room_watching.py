"""Following a room, by stream or long poll. A reader gets its latest view, and never an event."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from domain.errors import Refusal
from domain.room.state import Room
from services.eventstore.subscriptions import Subscription
from services.http.context import ClientGone, RequestContext
from services.http.dependencies import Dependencies
from services.http.event_sender import SseResponse
from services.http.long_poll import MAX_WAIT_SECONDS
from services.limits.watchers import Kind
from services.rooms import tokens
from services.rooms.aggregate import RoomStream
from services.rooms.views import room_json

# Views grow with the room, and so do their readers. Changes within this long for each member share a message.
_PAUSE_SECONDS = 0.002


async def send_room_views(deps: Dependencies, context: RequestContext, room_id: str) -> None:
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

    with _watching(deps, context, stream, "stream") as subscription:
        await response.start()
        # A refusal from here on means that the token or the room has ended: the stream ends with it.
        with suppress(Refusal):
            await context.unless_disconnected(follow(subscription))
        await response.end()


async def next_room_view(
    deps: Dependencies, context: RequestContext, room_id: str, after: int | None, seconds: float
) -> bytes:
    """The view once the version has passed `after` or the history has changed, or when the time is up."""
    stream, token_hash = await deps.rooms.load(room_id), context.caller().token_hash
    tokens.holder(stream, token_hash)
    seen = stream.head

    async def wait(subscription: Subscription[Room], after: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(min(seconds, MAX_WAIT_SECONDS)):
                while not subscription.ended and (
                    subscription.stream.head.version <= after
                    and subscription.stream.holds(seen.version, seen.stamp)
                ):
                    await subscription.woken()

    if seconds and after is not None and seen.version <= after:
        context.route = "GET /v1/rooms/{id}?wait"
        with _watching(deps, context, stream, "long_poll") as subscription, suppress(ClientGone):
            await context.unless_disconnected(wait(subscription, after))
        stream = await deps.rooms.load(room_id)
    return room_json(stream.head, tokens.holder(stream, token_hash))


@contextmanager
def _watching(
    deps: Dependencies, context: RequestContext, stream: RoomStream, kind: Kind
) -> Iterator[Subscription[Room]]:
    with (
        deps.watchers.place(deps.address_of(context.scope), kind),
        deps.room_subscriptions.subscribe(stream) as subscription,
    ):
        yield subscription
