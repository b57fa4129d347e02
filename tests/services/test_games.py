"""Loading, deciding and appending: the cache is bounded, and never the truth."""

import gc
import tracemalloc

import pytest

from domain.errors import Refusal
from domain.table import clocks
from domain.table.commands import Act
from services.clock import now_ms
from services.games import Games
from services.store import keys
from tests.support.seeding import seed_game, stored_events

pytestmark = pytest.mark.anyio

ROOMY = 2**24


@pytest.fixture(params=[ROOMY, 0], ids=["cached", "uncached"])
def games(store, request):
    return Games(store, request.param)


@pytest.fixture
def others(other_store):
    return Games(other_store, ROOMY)


async def act(games, game_id, kind, seat=None, **fields):
    def plan(ledger):
        actor = clocks.waiting_for(ledger.head.table)[0] if seat is None else seat
        return Act(now_ms(), actor, {"type": kind, **fields})

    return (await games.commit(game_id, plan)).moment


async def chat(games, game_id):
    return [event["text"] for event in await stored_events(games, game_id) if event["type"] == "said"]


def lose_last_step(client, game_id):
    """As a failover or a restored backup does."""
    *kept, _ = client.xrange(key := keys.stream(game_id))
    client.delete(key)
    for entry_id, fields in kept:
        client.xadd(key, fields, entry_id)


async def test_a_load_sees_what_another_process_appended(games, others):
    game_id = await seed_game(games)
    moment = await act(others, game_id, "draw")
    assert (await games.load(game_id)).head.table == moment.table


async def test_a_move_is_not_refused_on_a_stale_cache(games, others):
    game_id = await seed_game(games)
    await act(others, game_id, "draw")
    assert (await act(games, game_id, "pass")).events[0]["type"] == "turn_passed"


async def test_a_move_is_not_accepted_on_a_stale_cache(games, others):
    game_id = await seed_game(games)
    moment = await act(others, game_id, "draw")
    with pytest.raises(Refusal):
        await act(games, game_id, "draw")
    assert (await games.load(game_id)).head.table == moment.table


@pytest.mark.parametrize("since", [[], ["Other"], ["Other", "More"]])
@pytest.mark.parametrize("reads_first", [True, False])
async def test_another_history_replaces_the_cached_one_even_at_the_same_version(
    games, others, client, since, reads_first
):
    game_id = await seed_game(games)
    await act(games, game_id, "say", 0, text="Lost")
    lose_last_step(client, game_id)
    for text in since:
        await act(others, game_id, "say", 0, text=text)
    if reads_first:
        assert await chat(games, game_id) == since
    await act(games, game_id, "say", 0, text="Last")
    assert await chat(games, game_id) == await chat(others, game_id) == [*since, "Last"]


async def test_a_game_that_redis_no_longer_holds_is_gone_and_no_move_brings_it_back(games, client):
    game_id = await seed_game(games)
    client.flushall()
    for attempt in (act(games, game_id, "draw"), games.load(game_id)):
        with pytest.raises(Refusal) as refused:
            await attempt
        assert refused.value.code == "no_such_game"
    assert client.keys() == []


@pytest.mark.parametrize("source", ["redis"], indirect=True)
async def test_memory_stays_near_the_caches_budget_however_many_games_are_read(store, others):
    budget = 200_000
    game_ids = [await seed_game(others, seats=["easy"] * 4) for _ in range(150)]

    async def memory_kept(games):
        tracemalloc.start()
        try:
            for game_id in game_ids:
                (await games.load(game_id)).head.view_json(0)
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    assert await memory_kept(Games(store, ROOMY)) > 5 * budget
    assert await memory_kept(Games(store, budget)) < 2 * budget
