"""Streams, claims, due sets, leases and notices."""

import asyncio

import pytest

from services.eventstore.entries import Entry, with_generation
from services.eventstore.errors import AlreadyClaimed
from services.eventstore.indexes import Position
from services.eventstore.live.notices import listen
from services.eventstore.writes import Claim, Projection
from services.scheduling.leases import DueSets, Lease, NothingDue
from tests.support import keys
from tests.support.redis_data import dump
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.anyio

ALL = ("first", "second", "third")
NOW = 1_767_607_200_123
LEASE_MS = 3000
NOTHING = Projection()


def step(version, stamp, events=b"[]"):
    return Entry(version, stamp, events, b"{}")


def due(**times):
    return Projection(times)


async def add_due(store, stream_id, due_set, at):
    assert await store.append(stream_id, "", [step(1, "start")], Projection({due_set: at}))


async def take(store, now, due_sets=ALL):
    return await DueSets(store._client, store.clock, LEASE_MS, "first").lease(
        dict.fromkeys(due_sets, 32), now
    )


async def test_steps_are_read_back_byte_for_byte_from_any_version(store):
    events = '[{"empty":[],"long":9007199254740993,"name":"Zoé 🎲"}]'.encode()
    steps = [step(1, "a", events), step(4, "b"), step(10, "c")]
    assert await store.read("g") == []
    assert await store.append("g", "", steps[:2], NOTHING)
    assert await store.append("g", "b", steps[2:], NOTHING)
    assert [await store.read("g", start) for start in (0, 2, 4, 11)] == [steps, steps[1:], steps[1:], []]


@pytest.mark.parametrize(
    ("stream_id", "stamp"), [("g", ""), ("g", "a"), ("g", "other-history"), ("new", "b")]
)
async def test_an_append_on_any_stamp_but_the_last_writes_nothing_at_all(store, client, stream_id, stamp):
    await store.append("g", "", [step(1, "a"), step(2, "b")], due(first=NOW))
    await take(store, NOW)
    before = dump(client)
    changes = due(first=None, third=NOW)
    assert not await store.append(stream_id, stamp, [step(3, "c")], changes, Claim("key", 60_000))
    assert dump(client) == before


async def test_of_appends_at_once_one_wins_and_each_gets_its_own_answer(store, other_store):
    await store.append("g", "", [step(1, "a")], NOTHING)
    racers = [store, other_store] * 10
    won = await asyncio.gather(
        *(each.append("g", "a", [step(2, str(number))], NOTHING) for number, each in enumerate(racers))
    )
    assert won.count(True) == 1
    assert await store.read("g") == [step(1, "a"), step(2, str(won.index(True)))]


async def test_a_caller_that_gives_up_shifts_nobody_elses_answer(store):
    for name in "abc":
        await store.append(name, "", [step(1, name)], NOTHING)
    reads = [asyncio.ensure_future(store.read(name)) for name in "abc"]
    await asyncio.sleep(0)
    reads[0].cancel()
    assert await asyncio.gather(*reads[1:]) == [[step(1, "b")], [step(1, "c")]]


async def test_appends_go_on_when_redis_forgets_its_scripts(store, client):
    await store.append("g", "", [step(1, "a")], NOTHING)
    client.script_flush()
    assert await store.append("g", "a", [step(2, "b")], NOTHING)


async def test_a_stream_is_replaced_in_one_write_and_its_old_stamps_no_longer_stand(store, client):
    await store.append("g", "", [step(1, "a"), step(2, "b"), step(3, "c")], NOTHING)
    again = [step(1, with_generation("a", "new")), step(2, with_generation("b", "new"))]
    assert not await store.append("g", "b", again, NOTHING, replaces=True)
    assert await store.append("g", "c", again, Projection(summary=b"two"), replaces=True)
    assert (await store.read("g"), await store.summaries(["g"])) == (again, [b"two"])
    # Release 0.1.0 reads the first three fields.
    assert [next(iter(fields.values())) for _, fields in client.xrange("tablee:counter:g")] == [b"a", b"b"]
    assert not await store.append("g", "b", [step(3, "d")], NOTHING)
    assert await store.append("g", again[-1].stamp, [step(3, "d")], NOTHING)


async def test_a_claim_names_its_stream_to_a_second_create_until_it_runs_out(store, client):
    claim = Claim("key", 600_000)
    assert await store.append("one", "", [step(1, "a")], NOTHING, claim)
    with pytest.raises(AlreadyClaimed) as claimed:
        await store.append("two", "", [step(1, "b")], due(third=NOW), claim)
    assert (claimed.value.stream_id, await store.read("two")) == ("one", [])
    assert await take(store, NOW) == NothingDue(None)
    assert 0 < client.pttl(keys.claim("key")) <= 600_000
    client.delete(keys.claim("key"))
    assert await store.append("two", "", [step(1, "b")], NOTHING, claim)


async def test_an_append_sets_and_clears_due_sets_to_the_millisecond(store):
    await add_due(store, "g", "first", NOW)
    assert await take(store, NOW - 1) == NothingDue(NOW)
    await store.append("g", "start", [step(2, "b")], due(first=None, second=NOW + 1))
    assert await take(store, NOW) == NothingDue(NOW + 1)
    assert await take(store, NOW + 1) == Lease("second", ["g"], 1)


async def test_an_earlier_set_is_leased_before_a_later_one_however_late_that_is(store):
    for lateness, due_set in enumerate(ALL):
        await add_due(store, due_set, due_set, NOW - lateness)
    assert [await take(store, NOW) for _ in ALL] == [Lease(due_set, [due_set], 1) for due_set in ALL]


async def test_only_the_sets_asked_for_are_leased(store):
    await add_due(store, "g", "first", NOW)
    assert await take(store, NOW, ["second", "third"]) == NothingDue(None)


async def test_a_backlog_is_leased_in_batches_oldest_first_and_no_stream_twice(store, other_store):
    streams = [f"g{number}" for number in range(150)]
    await asyncio.gather(
        *(add_due(store, stream, "third", NOW - 200 + number) for number, stream in enumerate(streams))
    )
    await add_due(store, "later", "third", NOW + 1)
    batches = []
    while isinstance(leased := await take(other_store if len(batches) % 2 else store, NOW), Lease):
        batches.append(leased.stream_ids)
    assert 1 < len(batches) < len(streams)
    assert [stream for batch in batches for stream in batch] == streams


async def test_a_lease_that_runs_out_is_taken_again_one_stream_at_a_time(store):
    for stream_id in "ab":
        await add_due(store, stream_id, "third", NOW)
    assert await take(store, NOW) == Lease("third", ["a", "b"], 1)
    assert await take(store, NOW + LEASE_MS - 1) == NothingDue(NOW + LEASE_MS)
    await add_due(store, "fresh", "third", NOW + 1)
    assert [await take(store, NOW + LEASE_MS) for _ in range(3)] == [
        Lease("third", ["fresh"], 1),
        Lease("third", ["a"], 2),
        Lease("third", ["b"], 2),
    ]


async def test_a_stream_that_keeps_failing_backs_off_up_to_a_minute_until_its_next_append(store):
    await add_due(store, "g", "third", NOW)
    now, waits = NOW, []
    for attempt in range(1, 10):
        assert await take(store, now) == Lease("third", ["g"], attempt)
        waits.append((await take(store, now)).next_due - now)
        now += waits[-1]
    assert (waits, waits[0], waits[-1]) == (sorted(waits), LEASE_MS, 60_000)
    await store.append("g", "start", [step(2, "b")], due(third=NOW))
    assert await take(store, NOW) == Lease("third", ["g"], 1)


async def test_a_release_ends_a_lease_and_adds_no_step(store):
    await add_due(store, "g", "third", NOW)
    await take(store, NOW)
    assert await store.append("g", "start", [], due(third=NOW))
    assert (await take(store, NOW), await store.read("g")) == (Lease("third", ["g"], 1), [step(1, "start")])


async def test_a_late_release_does_not_undo_what_a_newer_step_set(store):
    await add_due(store, "g", "first", NOW)
    await take(store, NOW)
    await store.append("g", "start", [step(2, "b")], due(first=NOW + 200))
    assert not await store.append("g", "start", [], due(first=None))
    assert await take(store, NOW) == NothingDue(NOW + 200)


async def test_a_stored_step_is_announced_to_other_processes_and_a_refused_one_is_not(
    store, other_store, connections
):
    heard, connected = asyncio.Queue(), asyncio.Event()
    listener = asyncio.create_task(
        listen(connections, other_store, heard.put_nowait, lambda _: connected.set())
    )
    async with asyncio.timeout(PATIENCE):
        await connected.wait()
        await store.append("refused", "wrong", [step(1, "a")], NOTHING)
        await store.append("stored", "", [step(1, "a")], NOTHING)
        assert await heard.get() == "stored"
    listener.cancel()
    await asyncio.gather(listener, return_exceptions=True)


async def test_an_index_is_read_between_positions_whatever_its_ties(store, client):
    members = [
        Position(1, "z"),
        *(Position(5, name) for name in ("-", "B", "_", "a", "ab")),
        Position(9, "c"),
    ]
    client.zadd("tablee:index", {member: score for score, member in members})
    ends = [Position(0), Position(5), Position(5, "Z"), Position(5, "a"), Position(5, "a").next, Position(10)]
    for start in ends:
        for stop in ends:
            inside = [each for each in members if start <= each < stop]
            assert await store.indexes.members_between("tablee:index", start, stop, 2) == inside[:2]
            assert (
                await store.indexes.members_between("tablee:index", start, stop, 2, last=True) == inside[-2:]
            )
