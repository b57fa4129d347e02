"""A job does what is due now, if anything, so running it early, late or twice is harmless."""

import asyncio

import pytest

from domain.instants import DAY_MS
from domain.table.clocks import QUEUES
from services.clock import now_ms
from services.games import Games
from services.store import keys
from services.store.leases import Lease, NothingDue, lease
from services.store.store import Store
from tests.support.seeding import seed_game, stored_events
from workers.jobs import attend_games

pytestmark = pytest.mark.anyio

MINUTE_MS = 60_000


async def count(games, game_id, **fields):
    return sum(fields.items() <= event.items() for event in await stored_events(games, game_id))


async def test_a_job_that_comes_early_does_nothing_and_leaves_the_deadline_due(games):
    start = now_ms()
    game_id = await seed_game(games, turn_seconds=600, at=start)
    before, deadline = await stored_events(games, game_id), start + 10 * MINUTE_MS
    assert await lease(games.store.link, QUEUES, deadline, 3000) == Lease("timers", [game_id], 1)
    for queue in QUEUES:
        await attend_games(games, queue, [game_id])
    assert await stored_events(games, game_id) == before
    assert await lease(games.store.link, QUEUES, start, 3000) == NothingDue(deadline)


async def test_the_same_job_on_two_workers_and_then_again_fires_a_deadline_once(games, source):
    game_id = await seed_game(games, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS)
    others = Games(Store(source), 2**24)
    await asyncio.gather(*(attend_games(each, "timers", [game_id]) for each in (games, others)))
    await attend_games(others, "timers", [game_id])
    await others.store.close()
    assert await count(games, game_id, type="deadline_missed") == 1


async def test_a_job_for_a_game_that_is_gone_clears_it_and_sees_to_the_rest(games, empty_redis):
    gone, kept = [await seed_game(games, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS) for _ in range(2)]
    empty_redis.client.delete(keys.stream(gone))
    await attend_games(games, "timers", [gone, kept])
    assert empty_redis.client.zrange(keys.due("timers"), 0, -1) == [kept.encode()]
    assert await count(games, kept, type="deadline_missed") == 1


@pytest.mark.parametrize(("join", "days"), [(False, 1), (True, 30)])
async def test_a_table_is_abandoned_after_a_day_unstarted_or_30_days_idle(games, join, days):
    limit = now_ms() - days * DAY_MS
    old, younger = [await seed_game(games, join=join, at=at) for at in (limit, limit + 10 * MINUTE_MS)]
    assert await lease(games.store.link, QUEUES, now_ms(), 3000) == Lease("timers", [old], 1)
    await attend_games(games, "timers", [old, younger])
    assert [await count(games, each, type="game_abandoned") for each in (old, younger)] == [1, 0]


async def test_with_a_deadline_due_a_bots_job_makes_one_decision_and_hands_the_rest_back(games):
    bots = [await seed_game(games, "mazad", ["easy"] * 3) for _ in range(10)]
    late = await seed_game(games, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS)
    leased = await lease(games.store.link, ["bots"], now_ms(), 10 * MINUTE_MS)
    await attend_games(games, "bots", leased.game_ids, ("timers", "votes"))
    assert sum([await count(games, each, by="bot") for each in bots]) == 1
    assert await lease(games.store.link, QUEUES, now_ms(), 3000) == Lease("timers", [late], 1)
    assert sorted((await lease(games.store.link, QUEUES, now_ms(), 3000)).game_ids) == sorted(bots)
