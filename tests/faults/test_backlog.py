"""A worker comes back after a long outage. Run with `-s` to see how long it takes to catch up."""

import asyncio
import time

import orjson

from domain.table import clocks
from domain.table.commands import Act, Create, Join
from domain.table.duties import bot_action
from domain.table.forms import JoinForm, TableForm
from services.clock import now_ms
from services.settings import Settings
from services.store import keys
from services.store.source import at_url
from services.wiring import open_games
from tests.support.servers import PATIENCE, Api, RedisServer, Worker, wait_until
from tests.support.tables import HttpTable

TURN_SECONDS = 3600
# For each queue: how many games are overdue, their game and seats, and the event that each is owed.
BACKLOG = {
    "timers": (8000, "nambarz", ["human", "human"], {"type": "deadline_missed"}),
    "votes": (500, "mazad", ["human"] * 3, {"type": "vote_counted"}),
    "bots": (1500, "nambarz", ["human", "normal"], {"by": "bot"}),
}


def test_ten_thousand_overdue_games_are_each_served_once():
    with RedisServer() as redis, Api(redis.url) as api:
        copies = {queue: _pile_up(redis, queue) for queue in BACKLOG}

        def overdue():
            return sum(
                redis.client.zcount(keys.due(queue), 0, now_ms() + PATIENCE * 1000) for queue in BACKLOG
            )

        assert overdue() == 10_000
        with Worker(redis.url) as worker:
            began = time.monotonic()
            newcomer = HttpTable(api.http, "nambarz", ["human", "human"])
            newcomer.say(0)
            while left := overdue():
                wait_until(lambda: time.sleep(0.1) or overdue() < left, "the backlog to shrink")
            print(f"\n10,000 overdue games took {time.monotonic() - began:.1f} s")
            assert "keeps failing" not in worker.output

        for queue, (version, game_ids) in copies.items():
            steps = _steps_after(redis, game_ids, version)
            owed = BACKLOG[queue][3].items()
            # A seed makes the bots' choices the same in every copy. Missing one hour is one miss, not many.
            assert {tuple(event["type"] for step in each for event in step) for each in steps} == {
                tuple(event["type"] for step in steps[0] for event in step)
            }
            assert owed <= steps[0][0][0].items()
            assert queue == "bots" or len(steps[0]) == 1


def _pile_up(redis, queue):
    """Copies of one game that has long been due on this queue. Returns their version and their ids."""
    table = asyncio.run(_overdue_table(redis.url, queue))
    game_ids = [table.id, *(f"{queue}{number}" for number in range(1, BACKLOG[queue][0]))]
    with redis.client.pipeline(transaction=False) as pipeline:
        for game_id in game_ids[1:]:
            pipeline.copy(keys.stream(table.id), keys.stream(game_id))
        pipeline.zadd(keys.due(queue), dict.fromkeys(game_ids, clocks.due(table)[queue]))
        pipeline.execute()
    return table.version, game_ids


async def _overdue_table(redis_url, queue):
    games = open_games(Settings(), at_url(redis_url, PATIENCE))
    _, game, seats, _ = BACKLOG[queue]
    then = now_ms() - 10 * TURN_SECONDS * 1000

    def next_command(ledger):
        table = ledger.head.table
        if table.status == "waiting":
            return Join(then, JoinForm(name="Ada"))
        seat = clocks.waiting_for(table)[0]
        return Act(then, seat, bot_action(table, seat, ledger.events))

    form = TableForm(game=game, seats=seats, turn_seconds=TURN_SECONDS, bot_delay_ms=0, seed="backlog")
    table = (await games.create(queue, Create(then, form, secret=""))).table
    while table.status == "waiting" or queue not in clocks.due(table):
        table = (await games.commit(queue, next_command)).moment.table
    await games.store.close()
    return table


def _steps_after(redis, game_ids, version):
    with redis.client.pipeline(transaction=False) as pipeline:
        for game_id in game_ids:
            pipeline.xrange(keys.stream(game_id), version + 1)
        return [[orjson.loads(fields[b"events"]) for _, fields in entries] for entries in pipeline.execute()]
