"""A job does what is due now, if anything, so running it early, late or twice is harmless."""

import asyncio

import pytest

from domain.instants import DAY_MS
from domain.table import clocks
from domain.table.clocks import QUEUES
from domain.table.commands import Host
from services.backend import Backend
from services.process.clock import now_ms
from services.scheduling.leases import Lease, NothingDue
from services.scheduling.work import DUE_SETS
from services.settings import Settings
from tests.support import keys
from tests.support.seeding import seed_game, stored_events, work_on

pytestmark = pytest.mark.anyio

MINUTE_MS = 60_000


async def handle(backend, queue, game_ids, more_urgent=()):
    await work_on(backend, game_ids, [queue], more_urgent)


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


async def test_an_invitation_gets_back_the_time_that_an_outage_took(backend, empty_redis):
    now = now_ms()
    game_id = await seed_game(backend, join=False, at=now - 2 * DAY_MS)
    outage = f" {now - DAY_MS - 60 * MINUTE_MS}-{now}"
    empty_redis.client.hset(keys.HEARTBEAT, mapping={"at": now, "resumed": now, "outages": outage})
    await handle(backend, "timers", [game_id])
    assert await count(backend, game_id, type="game_abandoned") == 0
    assert empty_redis.client.zscore(keys.due("timers"), game_id) == pytest.approx(
        now + 60 * MINUTE_MS, abs=1000
    )


async def with_a_bot_to_move(backend, at=None):
    """Two bots move before the person does."""
    game_id = await seed_game(backend, "mazad", ["human", "easy", "easy"], at=at, seed="bot1")
    assert clocks.waiting_for((await backend.repository.load(game_id)).head.state) == (1,)
    return game_id


async def test_with_a_deadline_due_a_bots_job_makes_one_decision_and_hands_the_rest_back(backend):
    bots = [await with_a_bot_to_move(backend, now_ms() - MINUTE_MS + number) for number in range(10)]
    late = await seed_game(backend, turn_seconds=600, at=now_ms() - 11 * MINUTE_MS)
    leased = await lease(backend, now_ms(), ["bots"])
    await handle(backend, "bots", leased.stream_ids, ("timers", "votes"))
    assert [await count(backend, each, by="bot") for each in bots] == [1] + [0] * 9
    assert await lease(backend, now_ms()) == Lease("timers", [late], 1)
    assert (await lease(backend, now_ms())).stream_ids[:9] == bots[1:]


async def test_a_bot_makes_no_second_move_while_another_game_has_waited_longer(backend):
    first, _ = [await with_a_bot_to_move(backend, now_ms() - MINUTE_MS) for _ in range(2)]
    await handle(backend, "bots", [first])
    assert await count(backend, first, by="bot") == 1


async def test_a_game_of_bots_alone_goes_behind_every_game_that_a_person_waits_for(backend):
    alone = await seed_game(backend, "mazad", ["hard"] * 5, at=now_ms() - 10 * MINUTE_MS)
    # It starts where a worker of any release will find it.
    assert await lease(backend, now_ms()) == Lease("bots", [alone], 1)
    await handle(backend, "bots", [alone])
    assert await count(backend, alone, by="bot") == 0

    awaited = await with_a_bot_to_move(backend)
    leases = [await lease(backend, now_ms(), DUE_SETS) for _ in range(2)]
    assert leases == [Lease("bots", [awaited], 1), Lease("background:bots", [alone], 1)]
    await handle(backend, "background:bots", [alone])
    assert await count(backend, alone, by="bot") > 0


async def test_lateness_is_counted_from_when_a_step_was_due_and_bots_alone_apart(backend):
    late = await seed_game(backend, turn_seconds=600, at=now_ms() - 10 * MINUTE_MS - 11_000)
    await work_on(backend, [late, await seed_game(backend, seats=["easy"] * 2)])
    await backend.work.send()
    totals = await backend.work.totals()
    assert (totals["timers"].buckets["10.0"], totals["timers"].late_seconds >= 11) == (0, True)
    steps = {label: sum(each.buckets.values()) for label, each in totals.items()}
    assert steps.pop("background") > 0
    assert steps == {"timers": 1, "votes": 0, "bots": 0}


async def test_a_paused_game_of_bots_alone_is_still_due_to_be_abandoned(backend):
    start = now_ms()
    game_id = await seed_game(backend, seats=["easy"] * 2, moderated=True, at=start)
    await backend.repository.commit(game_id, lambda _: Host(start, {"type": "pause"}))
    await work_on(backend, [game_id])
    assert await lease(backend, start, DUE_SETS) == NothingDue(start + 30 * DAY_MS)
