"""Costs that need no API: a step of the pure domain, and loading a game from Redis."""

import random
import statistics
import time

from benchmarks.rig import Figures, new_rig, seat_tables
from domain.table import clocks
from domain.table.commands import Act, CountVotes, Create
from domain.table.forms import TableForm
from domain.table.in_memory import InMemoryTable
from services.games import Games
from services.store import keys
from workers.jobs import attend_games

_SELF_PLAY_SECONDS = 2


async def self_play(game: str) -> Figures:
    """Lists a seat's legal actions, picks one at random, decides it and applies it. Dealing is not timed."""
    chooser, steps, seconds = random.Random(1), 0, 0.0
    while seconds < _SELF_PLAY_SECONDS:
        form = TableForm(game=game, seats=["normal"] * 4, seed=str(steps))
        played = InMemoryTable(Create(0, form, secret=""))
        start = time.process_time()
        while not (table := played.table).has_ended:
            if seats := clocks.waiting_for(table):
                action = chooser.choice(table.ruleset.legal(table.state, seats[0]).actions)
                played.run(Act(0, seats[0], action, "bot"))
            else:
                played.run(CountVotes(0))
            steps += 1
        seconds += time.process_time() - start
    return {"step_us": seconds / steps * 1e6}


async def loading() -> Figures:
    """A game of over 1,000 events, read from Redis and rebuilt with nothing cached."""
    form = TableForm(game="nambarz", seats=["easy"] * 10, options={"rounds": 5}, bot_delay_ms=0, seed="bench")
    with new_rig() as rig:
        async with rig.service() as service:
            [table] = await seat_tables(service, [form])
            while not (head := (await service.games.load(table.id)).head).table.has_ended:
                await attend_games(service.games, "bots", [table.id])
            times = []
            for _ in range(30):
                uncached, start = Games(service.games.store, cache_bytes=0), time.perf_counter()
                await uncached.load(table.id)
                times.append(time.perf_counter() - start)
    return {"event_us": statistics.median(times) / head.table.version * 1e6, "events": head.table.version}


async def mazad_size() -> Figures:
    """Redis memory for an ended game of four `normal` bots, who play tricks and disagree in votes."""
    form = TableForm(game="mazad", seats=["normal"] * 4, bot_delay_ms=0)
    with new_rig() as rig:
        async with rig.service() as service:
            ids = [table.id for table in await seat_tables(service, [form] * 20)]
            while rig.redis.client.zcard(keys.by_status("finished")) < len(ids):
                for queue in ("votes", "bots"):
                    await attend_games(service.games, queue, ids)
        sizes = [rig.redis.client.memory_usage(keys.stream(game_id), samples=0) for game_id in ids]
    return {"median_kb": statistics.median(sizes) / 1000, "max_kb": max(sizes) / 1000}
