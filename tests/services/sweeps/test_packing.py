"""API processes pack ended games, and nobody can tell."""

import pytest

from domain.instants import DAY_MS
from services.process.clock import now_ms
from services.sweeps.packing import Packing
from tests.support import keys
from tests.support.commands import tablee
from tests.support.faults.deployment import UnreadyApi
from tests.support.houses import alter
from tests.support.packed import pack
from tests.support.recorded import recorded_text
from tests.support.servers import ADMIN_KEY, Api, RedisServer, wait_until
from tests.support.tables import HttpTable, ended_table, headers, new_key


def is_packed(redis, game_id):
    return redis.client.type(keys.stream(game_id)) == b"string"


def mazad_played_with_keys(http):
    """Gives the table, and each request that was sent to it."""
    table, sent = HttpTable(http, "mazad", ["human"] * 4, join=False, seed="packed", listed=True), []

    def post(*request):
        sent.append((*request, new_key()))
        return table.post(*sent[-1]).json()

    for seat in range(4):
        table.tokens[seat] = post("join", None, {"name": f"Player {seat}"})["token"]
    while (view := table.wait_for(lambda view: view["waiting_for"] or view["result"]))["waiting_for"]:
        seat = view["waiting_for"][0]
        post("actions", seat, table.view(seat)["legal"][0])
    return table, sent


def test_a_packed_game_of_mazad_takes_10_kb_and_gives_the_same_bytes(cluster, http, tmp_path):
    table, sent = mazad_played_with_keys(http)
    redis = cluster.redis

    def everything(http):
        twin = table.through(http)
        answers = [twin.get(route, seat) for route in ("", "events", "log") for seat in (None, 0, "host")]
        answers += [twin.get(at=version, seat=1) for version in range(1, twin.version, 7)]
        answers += [twin.post(*request) for request in sent[::5]]
        answers += [
            twin.post("rematch", 0),
            twin.get("rematch", 1),
            twin.act(0, {"type": "say", "text": "Hi"}),
        ]
        answers += [
            http.get(
                "/v1/admin/games", params={"since": ended_at, "until": ended_at}, headers=headers(ADMIN_KEY)
            )
        ]
        assert tablee("export", table.id, "--to", tmp_path, redis_url=redis.url).exit_code == 0
        return [*(each.content for each in answers), (tmp_path / f"{table.id}.jsonl").read_bytes()]

    ended_at = table.events()[-1]["at"]
    before = everything(http)
    pack(redis.url, table.id)
    assert everything(http) == everything(cluster.other_api.http) == before

    records = [
        each[b"record"] for _, each in redis.client.xrange(keys.FEED) if table.id.encode() in each[b"record"]
    ]
    stored = sum(redis.client.memory_usage(key(table.id)) for key in (keys.stream, keys.summary))
    assert len(records) == 2
    assert stored + sum(len(each) + 50 for each in records) <= 10_000


@pytest.mark.anyio
@pytest.mark.parametrize("connections", ["redis"], indirect=True)
async def test_only_games_that_ended_long_enough_ago_are_packed(empty_redis, backend):
    with Api(empty_redis.url) as api:
        old, recent, damaged = (ended_table(api.http) for _ in range(3))
        running = HttpTable(api.http)
    alter(empty_redis.client, damaged.id, b"[{", b"{")
    # The running game stands for one that an import has reopened since the index was read.
    long_ago = dict.fromkeys((old.id, damaged.id, running.id, "gone"), now_ms() - DAY_MS)
    empty_redis.client.zadd(keys.by_status("finished"), long_ago)

    await Packing(backend.store, backend.packer, seconds=600).sweep()
    assert [is_packed(empty_redis, each.id) for each in (old, recent, damaged, running)] == [
        True,
        False,
        False,
        False,
    ]


def test_an_api_process_frees_a_full_redis_and_packs_old_games_that_are_imported_later():
    with RedisServer() as redis:
        with Api(redis.url) as api:
            table = ended_table(api.http)
        redis.client.config_set("maxmemory", 1)
        with UnreadyApi(redis.url, pack_seconds=0):
            wait_until(lambda: is_packed(redis, table.id))
            redis.client.config_set("maxmemory", 0)
            assert tablee("import", "-", input=recorded_text("auto"), redis_url=redis.url).exit_code == 0
            wait_until(lambda: is_packed(redis, "auto-1"))
