"""What the store promises, on fakeredis and on a real Redis alike."""

import asyncio

import pytest

from services.store import keys
from services.store.entries import Entry
from services.store.leases import Lease, NothingDue, lease
from services.store.notices import listen
from services.store.store import AlreadyClaimed, Claim
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.anyio

ALL = ("timers", "votes", "bots")
NOW = 1_767_607_200_123
LEASE_MS = 3000


def step(version, stamp, events=b"[]"):
    return Entry(version, stamp, events, b"{}")


def due(queue, game_id, at):
    return keys.due(queue), game_id, at


async def add_due(store, game_id, queue, at):
    assert await store.append(game_id, "", [step(1, "first")], [due(queue, game_id, at)])


async def take(store, now, queues=ALL):
    return await lease(store.link, queues, now, LEASE_MS)


def everything(client):
    read = {
        b"stream": client.xrange,
        b"zset": lambda key: client.zrange(key, 0, -1, withscores=True),
        b"hash": client.hgetall,
        b"string": client.get,
    }
    return {key: read[client.type(key)](key) for key in client.scan_iter()}


async def test_steps_are_read_back_byte_for_byte_from_any_version(store):
    events = '[{"empty":[],"long":9007199254740993,"name":"Zoé 🎲"}]'.encode()
    steps = [step(1, "a", events), step(4, "b"), step(10, "c")]
    assert await store.read("g") == []
    assert await store.append("g", "", steps[:2], [])
    assert await store.append("g", "b", steps[2:], [])
    assert [await store.read("g", start) for start in (0, 2, 4, 11)] == [steps, steps[1:], steps[1:], []]


@pytest.mark.parametrize(("game_id", "stamp"), [("g", ""), ("g", "a"), ("g", "other-history"), ("new", "b")])
async def test_an_append_on_any_stamp_but_the_last_writes_nothing_at_all(store, client, game_id, stamp):
    await store.append("g", "", [step(1, "a"), step(2, "b")], [due("timers", "g", NOW)])
    await take(store, NOW)
    before = everything(client)
    changes = [due("timers", game_id, None), due("bots", game_id, NOW)]
    assert not await store.append(game_id, stamp, [step(3, "c")], changes, Claim("key", 60_000))
    assert everything(client) == before


async def test_of_appends_at_once_one_wins_and_each_gets_its_own_answer(store, other_store):
    await store.append("g", "", [step(1, "a")], [])
    racers = [store, other_store] * 10
    won = await asyncio.gather(
        *(each.append("g", "a", [step(2, str(number))], []) for number, each in enumerate(racers))
    )
    assert won.count(True) == 1
    assert await store.read("g") == [step(1, "a"), step(2, str(won.index(True)))]


async def test_a_caller_that_gives_up_shifts_nobody_elses_answer(store):
    for name in "abc":
        await store.append(name, "", [step(1, name)], [])
    reads = [asyncio.ensure_future(store.read(name)) for name in "abc"]
    await asyncio.sleep(0)
    reads[0].cancel()
    assert await asyncio.gather(*reads[1:]) == [[step(1, "b")], [step(1, "c")]]


async def test_appends_go_on_when_redis_forgets_its_scripts(store, client):
    await store.append("g", "", [step(1, "a")], [])
    client.script_flush()
    assert await store.append("g", "a", [step(2, "b")], [])


async def test_a_claim_names_its_game_to_a_second_create_until_it_runs_out(store, client):
    claim = Claim("key", 600_000)
    assert await store.append("first", "", [step(1, "a")], [], claim)
    with pytest.raises(AlreadyClaimed) as claimed:
        await store.append("second", "", [step(1, "b")], [due("bots", "second", NOW)], claim)
    assert (claimed.value.game_id, await store.read("second")) == ("first", [])
    assert await take(store, NOW) == NothingDue(None)
    assert 0 < client.pttl(keys.claim("key")) <= 600_000
    client.delete(keys.claim("key"))
    assert await store.append("second", "", [step(1, "b")], [], claim)


async def test_an_append_sets_and_clears_due_sets_to_the_millisecond(store):
    await add_due(store, "g", "timers", NOW)
    assert await take(store, NOW - 1) == NothingDue(NOW)
    await store.append("g", "first", [step(2, "b")], [due("timers", "g", None), due("votes", "g", NOW + 1)])
    assert await take(store, NOW) == NothingDue(NOW + 1)
    assert await take(store, NOW + 1) == Lease("votes", ["g"], 1)


async def test_deadlines_and_votes_are_leased_before_bots_however_late_those_are(store):
    for lateness, queue in enumerate(ALL):
        await add_due(store, queue, queue, NOW - lateness)
    assert [await take(store, NOW) for _ in ALL] == [Lease(queue, [queue], 1) for queue in ALL]


async def test_only_the_queues_asked_for_are_leased(store):
    await add_due(store, "g", "timers", NOW)
    assert await take(store, NOW, ["votes", "bots"]) == NothingDue(None)


async def test_a_backlog_is_leased_in_batches_oldest_first_and_no_game_twice(store, other_store):
    games = [f"g{number}" for number in range(150)]
    await asyncio.gather(
        *(add_due(store, game, "bots", NOW - 200 + number) for number, game in enumerate(games))
    )
    await add_due(store, "later", "bots", NOW + 1)
    batches = []
    while isinstance(leased := await take(other_store if len(batches) % 2 else store, NOW), Lease):
        batches.append(leased.game_ids)
    assert 1 < len(batches) < len(games)
    assert [game for batch in batches for game in batch] == games


async def test_a_lease_that_runs_out_is_taken_again_one_game_at_a_time(store):
    for game_id in "ab":
        await add_due(store, game_id, "bots", NOW)
    assert await take(store, NOW) == Lease("bots", ["a", "b"], 1)
    assert await take(store, NOW + LEASE_MS - 1) == NothingDue(NOW + LEASE_MS)
    await add_due(store, "fresh", "bots", NOW + 1)
    assert [await take(store, NOW + LEASE_MS) for _ in range(3)] == [
        Lease("bots", ["fresh"], 1),
        Lease("bots", ["a"], 2),
        Lease("bots", ["b"], 2),
    ]


async def test_a_game_that_keeps_failing_backs_off_up_to_a_minute_until_its_next_append(store):
    await add_due(store, "g", "bots", NOW)
    now, waits = NOW, []
    for attempt in range(1, 10):
        assert await take(store, now) == Lease("bots", ["g"], attempt)
        waits.append((await take(store, now)).next_due - now)
        now += waits[-1]
    assert (waits, waits[0], waits[-1]) == (sorted(waits), LEASE_MS, 60_000)
    await store.append("g", "first", [step(2, "b")], [due("bots", "g", NOW)])
    assert await take(store, NOW) == Lease("bots", ["g"], 1)


async def test_a_release_ends_a_lease_and_adds_no_step(store):
    await add_due(store, "g", "bots", NOW)
    await take(store, NOW)
    assert await store.append("g", "first", [], [due("bots", "g", NOW)])
    assert (await take(store, NOW), await store.read("g")) == (Lease("bots", ["g"], 1), [step(1, "first")])


async def test_a_late_release_does_not_undo_what_a_newer_step_set(store):
    await add_due(store, "g", "timers", NOW)
    await take(store, NOW)
    await store.append("g", "first", [step(2, "b")], [due("timers", "g", NOW + 200)])
    assert not await store.append("g", "first", [], [due("timers", "g", None)])
    assert await take(store, NOW) == NothingDue(NOW + 200)


async def test_a_stored_step_is_announced_to_other_processes_and_a_refused_one_is_not(store, other_store):
    heard, connected = asyncio.Queue(), asyncio.Event()
    listener = asyncio.create_task(listen(other_store, heard.put_nowait, connected.set))
    async with asyncio.timeout(PATIENCE):
        await connected.wait()
        await store.append("refused", "wrong", [step(1, "a")], [])
        await store.append("stored", "", [step(1, "a")], [])
        assert await heard.get() == "stored"
    listener.cancel()
    await asyncio.gather(listener, return_exceptions=True)
