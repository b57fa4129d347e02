"""What a process makes of a Redis that is slow or full."""

import asyncio
import time

import pytest

from domain.table.commands import Act
from services.clock import now_ms
from services.games import Games
from services.store.link import StoreFull, StoreUnavailable
from services.store.source import at_url
from services.store.store import Store
from tests.support.seeding import seed_game
from tests.support.servers import PATIENCE, RedisServer

pytestmark = pytest.mark.anyio


@pytest.fixture
def redis():
    with RedisServer() as server:
        yield server


def say(games, game_id):
    return games.commit(game_id, lambda _: Act(now_ms(), 0, {"type": "say", "text": "hi"}))


async def test_time_that_the_process_itself_spends_is_not_blamed_on_redis(redis):
    store = Store(at_url(redis.url, timeout=1.5))
    await store.ping()
    reply = store.link.call("PING")
    asyncio.get_running_loop().call_soon(time.sleep, 1.6)
    assert await reply == b"PONG"
    await store.close()


async def test_every_request_that_waited_behind_a_refused_write_learns_that_the_store_is_full(redis):
    games = Games(Store(at_url(redis.url, PATIENCE)), 2**24)
    game_id = await seed_game(games)
    redis.client.config_set("maxmemory", 1)
    errors = await asyncio.gather(*(say(games, game_id) for _ in range(8)), return_exceptions=True)
    assert {type(error) for error in errors} == {StoreFull}
    await games.store.close()


async def test_a_write_that_got_no_answer_no_longer_counts_as_its_own(redis):
    games = Games(Store(at_url(redis.url, timeout=1.5)), 2**24)
    game_id = await seed_game(games)
    marked_with = games.store.origin
    with redis.frozen(), pytest.raises(StoreUnavailable):
        await say(games, game_id)
    # Its notice, whenever it comes, is then heard like another process's.
    assert games.store.origin != marked_with
    await games.store.close()
