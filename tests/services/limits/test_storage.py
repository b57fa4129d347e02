"""Nothing but the moves of people's games may fill Redis, and no address may fill it for the others."""

from contextlib import ExitStack
from itertools import count

import httpx
import pytest

from tests.support import keys
from tests.support.servers import PATIENCE, Api, RedisServer, Worker, start_together, wait_until
from tests.support.tables import HttpTable, at_once, new_key, ok, refusal

EMOJI = "🎲" * 300
FULL = (503, "store_full")
ENDLESS = {"rounds": 5, "operations": ["*"], "referee": "players"}


@pytest.fixture
def small():
    """A Redis of 8 MB, and clients at two addresses."""
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer("--maxmemory", "8mb"))
        api, _ = start_together(
            stack, Api(redis.url, trusted_proxies="127.0.0.1", creates_per_minute=0), Worker(redis.url)
        )
        options = {"base_url": api.url, "timeout": PATIENCE, "trust_env": False}
        clients = [httpx.Client(headers={"X-Forwarded-For": f"192.0.2.{each}"}, **options) for each in (1, 2)]
        yield redis, *map(stack.enter_context, clients)


def used(redis):
    return redis.client.info("memory")["used_memory"] / 2**23


def fill_to(redis, share):
    """In small pieces, which Redis does not round up by much."""
    for _ in range(400):
        if used(redis) >= share:
            return
        redis.client.set(f"ballast:{new_key()}", bytes(16_000))


def chat(http):
    while True:
        table = HttpTable(http, seats=["human"] * 12, join=False)
        table.join()
        yield from (table.act(0, {"type": "say", "text": EMOJI}) for _ in range(200))


def empty_tables(http):
    return (
        http.post("/v1/games", json={"game": "mazad", "seats": ["human"] * 5, "seed": EMOJI}) for _ in count()
    )


@pytest.mark.parametrize("flood", [chat, empty_tables])
def test_one_address_stops_while_others_can_still_open_tables(small, flood):
    redis, greedy, other = small
    fill_to(redis, 0.5)
    refused = next(
        answer for answer, _ in zip(flood(greedy), range(5000), strict=False) if not answer.is_success
    )
    assert refusal(refused) == FULL and "your address" in refused.json()["detail"]
    assert 0.65 < used(redis) < 0.75
    HttpTable(other).say(0)


def test_games_of_bots_alone_draw_on_their_creators_share_and_go_on_when_there_is_room(small):
    redis, greedy, other = small
    fill_to(redis, 0.5)
    tables = [HttpTable(greedy, seats=["easy"] * 12, options=ENDLESS) for _ in range(3)]

    def are_held():
        due = redis.client.zrange(keys.due("background:bots"), 0, -1, withscores=True)
        soon = (redis.client.time()[0] + 2) * 1000
        # A score with a fraction is the lease of a job that waits or runs.
        return len(due) == 3 and all(at > soon and at.is_integer() for _, at in due)

    wait_until(are_held)
    assert 0.65 < used(redis) < 0.78
    HttpTable(other, seats=["easy"] * 2).wait_for(lambda view: view["result"])
    version = tables[0].version
    redis.client.config_set("maxmemory", 0)
    tables[0].wait_for(lambda view: view["version"] > version)


def test_the_last_fifth_takes_moves_first_joins_and_retries_and_nothing_else(small):
    redis, http, _ = small
    running, waiting = HttpTable(http, seats=["human", "human", "easy"]), HttpTable(http, join=False)
    hello, key = {"type": "say", "text": "Hello"}, new_key()
    said = ok(running.act(0, hello, key))
    alone = HttpTable(http, seats=["easy"] * 2, bot_delay_ms=100, options=ENDLESS)
    fill_to(redis, 0.83)

    for spelling in ("say", " SAY "):
        assert refusal(running.act(0, hello | {"type": spelling})) == FULL
    assert ok(running.act(0, hello, key)) == said
    ok(running.post("leave", 0)), ok(running.post("return", 0))
    assert refusal(running.post("leave", 0)) == FULL
    for _ in range(2):
        waiting.join(), ok(waiting.post("leave", 0))
    assert refusal(waiting.post("join", body={"name": "Again"})) == FULL

    assert running.play_until()["status"] == "finished"
    version = alone.view(after=10**6, wait=0.3)["version"]
    assert alone.view(after=version, wait=0.5)["version"] == version


def test_a_school_behind_one_address_meets_no_limit(small):
    redis, school, _ = small
    redis.client.config_set("maxmemory", "24mb")

    def lesson():
        for _ in range(15):
            table = HttpTable(school, seats=["human"] * 4)
            assert [table.say(seat, "Bonjour !")["you"] for seat in range(4)] == [0, 1, 2, 3]
            table.move()

    at_once([lesson] * 5)
