"""Waiting for a game's next view."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from domain.errors import Refusal
from services.backend import Backend
from services.eventstore.aggregate import State
from services.eventstore.live.subscriptions import Subscription
from services.eventstore.stream import LoadedStream, VersionedState
from services.http.context import RequestContext
from services.http.watching import watching
from services.tables import tokens
from services.tables.aggregate import TableStream
from services.tables.permissions import chosen_viewer
from services.tables.views import view_json

MAX_WAIT_SECONDS = 30


async def next_view(
    deps: Backend,
    context: RequestContext,
    game_id: str,
    after: int,
    seconds: float,
    seat: int | None = None,
) -> bytes:
    """The view once the version has passed `after` or the history has changed, or when the time is up."""
    token_hash = context.caller().token_hash
    stream = _cached_at(deps, game_id, after, token_hash) if seconds and seat is None else None
    stream = stream or await deps.token_check.load(game_id, token_hash)
    chosen_viewer(stream, token_hash, seat)
    deps.seekers.note_read(stream, token_hash)
    seen = stream.head

    def is_settled(stream: TableStream) -> bool:
        return stream.head.state.has_ended or has_moved_on(stream, seen, after)

    if seconds and not is_settled(stream):
        # Its own name keeps the wait out of the latency of plain reads.
        context.route = "GET /v1/games/{id}?wait"
        with (
            watching(deps, context, deps.subscriptions, stream, "long_poll") as subscription,
            deps.seekers.following(subscription, token_hash),
        ):
            await wait_for(subscription, is_settled, seconds)
        stream = (
            subscription.stream if is_settled(subscription.stream) else await deps.repository.load(game_id)
        )
    # The token may have ended meanwhile.
    return view_json(stream.head, chosen_viewer(stream, token_hash, seat))


def has_moved_on(stream: LoadedStream[State], seen: VersionedState[State], after: int) -> bool:
    """Past that version, or to another history than the one seen."""
    return stream.head.version > after or not stream.holds(seen.version, seen.stamp)


async def wait_for(
    subscription: Subscription[State], condition: Callable[[LoadedStream[State]], bool], seconds: float
) -> None:
    """Or until the time is up, or the subscription ends."""
    timer = asyncio.get_running_loop().call_later(min(seconds, MAX_WAIT_SECONDS), subscription.end)
    while not subscription.ended and not condition(subscription.stream):
        await subscription.woken()
    timer.cancel()


def _cached_at(deps: Backend, game_id: str, version: int, token_hash: str | None) -> TableStream | None:
    """A poll that is going to wait needs no read of its own: its subscription brings whatever is newer."""
    stream = deps.repository.cached(game_id) if deps.subscriptions.is_listening else None
    if stream is not None and stream.head.version == version and not stream.head.state.has_ended:
        with suppress(Refusal):
            tokens.viewer(stream, token_hash)
            return stream
    return None
