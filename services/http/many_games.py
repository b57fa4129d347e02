"""Following many games on one connection."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import orjson
from pydantic import ConfigDict, Field, TypeAdapter

from domain.errors import Refusal, Unreadable
from domain.wire import Count, Form, read
from services.backend import Backend
from services.eventstore.errors import StoreUnavailable
from services.eventstore.idempotency import fingerprint
from services.eventstore.live.subscriptions import KEEPALIVE_SECONDS
from services.http.context import RequestContext
from services.http.event_sender import EventSender, SseResponse
from services.http.problems import problem_for
from services.tables import tokens
from services.tables.aggregate import VersionedTable

MOST_GAMES = 500
# More would replay so many games in one turn of the event loop that other requests would wait.
_LOADS_AT_ONCE = 4


class FollowedGame(Form):
    """A game to follow."""

    id: str
    token: str | None = Field(None, description="A seat's or the host's. Without one, you are a spectator.")
    after: Count | None = Field(None, description="Resume with the events after this version.")


class FollowForm(Form):
    """The games to follow. One may be named several times, with different tokens."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"games": [{"id": "…", "after": 0}]}]})

    games: list[FollowedGame] = Field(max_length=MOST_GAMES)


_FORM = TypeAdapter(FollowForm)


class _SharedResponse(SseResponse):
    def __init__(self, context: RequestContext) -> None:
        super().__init__(context)
        # One message is built at a time, so a slow reader costs one page of memory and not one a game.
        self._writing = asyncio.Lock()
        self._kept_alive_at = time.monotonic()

    def opening(self, step: VersionedTable) -> bytes:
        return b'data: {"id":"%b",' % step.state.id.encode()

    async def send(self, message: Callable[[], Awaitable[bytes]]) -> None:
        async with self._writing:
            await super().send(message)

    async def keep_alive(self) -> None:
        """Every game asks for this at the same moment."""
        if time.monotonic() - self._kept_alive_at > KEEPALIVE_SECONDS / 4:
            self._kept_alive_at = time.monotonic()
            await super().keep_alive()

    async def refuse(self, game_id: str, error: Exception) -> None:
        problem = problem_for(error, f"/v1/games/{game_id}").body
        await self._context.send_chunk(b'data: {"id":%b,"error":%b}\n\n' % (orjson.dumps(game_id), problem))


async def send_many_games(deps: Backend, context: RequestContext) -> None:
    games = read(_FORM, context.json()).games
    response, address = _SharedResponse(context), context.address()
    loading = asyncio.Semaphore(_LOADS_AT_ONCE)

    async def follow(game: FollowedGame) -> None:
        token_hash = None if game.token is None else fingerprint(game.token.strip())
        try:
            with deps.watchers.place(address, "stream"):
                async with loading:
                    stream = await deps.token_check.load(game.id, token_hash)
                viewer = tokens.viewer(stream, token_hash)
                with (
                    deps.subscriptions.subscribe(stream) as subscription,
                    deps.seekers.following(subscription, token_hash),
                ):
                    await EventSender(response, subscription, viewer, token_hash).run(game.after)
                if subscription.failure is not None:
                    raise subscription.failure
        except (Refusal, Unreadable, StoreUnavailable) as error:
            await response.refuse(game.id, error)

    def stop() -> None:
        for task in tasks:
            task.cancel()

    await response.start()
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(follow(game)) for game in games]
            context.connection.call_when_lost(stop)
    finally:
        context.connection.call_when_lost(None)
    await response.end()
