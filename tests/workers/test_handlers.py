"""A job does what is due now, if anything, so running it early, late or twice is harmless."""

import asyncio

import pytest

from domain.instants import DAY_MS
from domain.table.clocks import QUEUES
from services.eventstore.leases import Lease, NothingDue
from services.process.clock import now_ms
from services.settings import Settings
from services.wiring import Backend
from tests.support import keys
from tests.support.seeding import seed_game, stored_events
from workers.handlers import HANDLERS

pytestmark = pytest.mark.anyio

MINUTE_MS = 60_000


async def handle(backend, queue, game_ids, more_urgent=()):
    await HANDLERS[queue].handle(backend, game_ids, more_urgent)


async def lease(backend, now, queues=QUEUES):
    return await backend.due_sets.lease(dict.fromkeys(queues, 32), now)


async def count(backend, game_id, **fields):
    return sum(fields.items() <= event.items() for event in await stored_events(backend, game_id))


async def test_a_job_that_comes_early_does_nothing_and_leaves_the_deadline_due(backend):
    start = now_ms()
    game_id = await seed_game(backend, turn_seconds=600, at=start)
    before, deadline = await stored_events(backend, game_id), start + 10 * MINUTE_MS
    assert await lease(backend, deadline) == Lease("timers", [game_id], 1)
    for queue in QUEUES:
        await handle(backend, queue, [game_id])
    assert await stored_events(backend, game_id) == before
    assert await lease(backend, start) == NothingDue(deadline)


async def test_the_same_job_on_two_workers_and_then_again_fires_a_deadline_once(backend, connections):
    game_id = await seed_game(backend, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS)
    others = Backend(Settings(), connections)
    await asyncio.gather(*(handle(each, "timers", [game_id]) for each in (backend, others)))
    await handle(others, "timers", [game_id])
    await others.close()
    assert await count(backend, game_id, type="deadline_missed") == 1


async def test_a_job_for_a_game_that_is_gone_clears_it_and_sees_to_the_rest(backend, empty_redis):
    gone, kept = [await seed_game(backend, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS) for _ in range(2)]
    empty_redis.client.delete(keys.stream(gone))
    await handle(backend, "timers", [gone, kept])
    assert empty_redis.client.zrange(keys.due("timers"), 0, -1) == [kept.encode()]
    assert await count(backend, kept, type="deadline_missed") == 1


@pytest.mark.parametrize(("join", "days"), [(False, 1), (True, 30)])
async def test_a_table_is_abandoned_after_a_day_unstarted_or_30_days_idle(backend, join, days):
    limit = now_ms() - days * DAY_MS
    old, younger = [await seed_game(backend, join=join, at=at) for at in (limit, limit + 10 * MINUTE_MS)]
    assert await lease(backend, now_ms()) == Lease("timers", [old], 1)
    await handle(backend, "timers", [old, younger])
    assert [await count(backend, each, type="game_abandoned") for each in (old, younger)] == [1, 0]


async def test_with_a_deadline_due_a_bots_job_makes_one_decision_and_hands_the_rest_back(backend):
    bots = [await seed_game(backend, "mazad", ["easy"] * 3) for _ in range(10)]
    late = await seed_game(backend, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS)
    leased = await lease(backend, now_ms() + 10 * MINUTE_MS, ["bots"])
    await handle(backend, "bots", leased.stream_ids, ("timers", "votes"))
    assert sum([await count(backend, each, by="bot") for each in bots]) == 1
    assert await lease(backend, now_ms()) == Lease("timers", [late], 1)
    assert sorted((await lease(backend, now_ms())).stream_ids) == sorted(bots)
