"""What a move costs and how soon it arrives, through a real API process, Redis and worker."""

import asyncio
import itertools
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.players import Lane, Score
from benchmarks.testbed import Figures, Seated, Testbed, new_testbed, percentile, seat_tables
from domain.table.forms import TableForm
from services.tables.commands import Caller
from tests.support import keys

LANES = 32
_PEOPLE = ["human"] * 4
# The longest game that four seats can play, as the peer's game never ends. The clock is long enough
# for a table to wait for its lane.
LONG_NAMBARZ = TableForm(
    game="nambarz", seats=_PEOPLE, options={"rounds": 5, "place_points": [30, 20, 10]}, turn_seconds=600
)
SHORT_NAMBARZ = TableForm(game="nambarz", seats=_PEOPLE)
MAZAD = TableForm(game="mazad", seats=_PEOPLE, turn_seconds=600)


async def main_load() -> Figures:
    async with _served() as (testbed, port):
        return await _cost(testbed, port, await _tables(testbed, LONG_NAMBARZ, 5 * LANES))


async def main_load_with_set_up() -> Figures:
    """One-round games, with the creating and joining of each table counted too."""
    async with _served() as (testbed, port), _lanes(port, LANES, score := Score()) as lanes:
        plays = [lane.set_up_and_play(SHORT_NAMBARZ) for lane in lanes]
        return await _measure(testbed, score, [*plays, asyncio.sleep(5)])


async def mazad_load() -> Figures:
    async with _served() as (testbed, port):
        tables = await _tables(testbed, MAZAD, 10 * LANES)
        figures = await _cost(testbed, port, tables)
        sizes = [
            testbed.redis.client.memory_usage(keys.stream(table.id), samples=0) for table in tables[:LANES]
        ]
        return figures | {"redis_kb": statistics.median(sizes) / 1000}


async def growth() -> Figures:
    """The cost of a move with ten times the games, and in logs ten times as long, over its usual cost."""
    async with _served() as (testbed, port):
        usual = await _cost(testbed, port, await _tables(testbed, LONG_NAMBARZ, LANES))
        many = await _cost(
            testbed, port, await _tables(testbed, LONG_NAMBARZ, 10 * LANES), 10 * LANES, seconds=5
        )
        # A move in a usual game finds about 250 events before it.
        long = await _cost(testbed, port, await _tables(testbed, LONG_NAMBARZ, LANES, padding=2250))
        return {"games": many["cpu_us"] / usual["cpu_us"], "log": long["cpu_us"] / usual["cpu_us"]}


async def delivery(moves_a_second: int = 200, seconds: int = 8) -> Figures:
    async with _served() as (testbed, port):
        tables, score = iter(await _tables(testbed, LONG_NAMBARZ, 2 * LANES)), Score()
        slots = itertools.count(time.perf_counter() + 0.5, 1 / moves_a_second)

        async def pace() -> None:
            await asyncio.sleep(next(slots) - time.perf_counter())

        async with _lanes(port, LANES, score, pace) as lanes:
            await _measure(testbed, score, [*(lane.play(tables) for lane in lanes), asyncio.sleep(seconds)])
        return {"p50_ms": percentile(score.delays, 50) * 1000, "p99_ms": percentile(score.delays, 99) * 1000}


@asynccontextmanager
async def _served() -> AsyncIterator[tuple[Testbed, int]]:
    with new_testbed() as testbed:
        port = testbed.add_api().port
        testbed.add_worker()
        await _cost(testbed, port, await _tables(testbed, LONG_NAMBARZ, LANES))
        yield testbed, port


async def _tables(testbed: Testbed, form: TableForm, count: int, padding: int = 0) -> list[Seated]:
    """Tables ready to play. `padding` lengthens each log with that many comings and goings."""
    async with testbed.backend() as backend:

        async def pad(table: Seated) -> None:
            for key in range(0, padding, 2):
                await backend.tables.leave(table.id, Caller(table.tokens[0], str(key)))
                await backend.tables.come_back(table.id, Caller(table.tokens[0], str(key + 1)))

        tables = await seat_tables(backend, [form] * count)
        await asyncio.gather(*map(pad, tables))
        return tables


@asynccontextmanager
async def _lanes(
    port: int, count: int, score: Score, pace: Callable[[], Awaitable[None]] | None = None
) -> AsyncIterator[list[Lane]]:
    lanes = [Lane(port, score, pace) for _ in range(count)]
    for lane in lanes:
        await lane.connect()
    try:
        yield lanes
    finally:
        for lane in lanes:
            lane.close()


async def _cost(
    testbed: Testbed, port: int, tables: list[Seated], count: int = LANES, seconds: float = 30
) -> Figures:
    waiting, score = iter(tables), Score()
    async with _lanes(port, count, score) as lanes:
        return await _measure(
            testbed, score, [*(lane.play(waiting) for lane in lanes), asyncio.sleep(seconds)]
        )


async def _measure(testbed: Testbed, score: Score, work: list[Coroutine[Any, Any, None]]) -> Figures:
    """From when every table is under way until the first lane has none left, so at full load throughout."""
    tasks = [asyncio.create_task(each) for each in work]
    while score.moves < 10 * len(tasks) and not any(task.done() for task in tasks):
        await asyncio.wait(tasks, timeout=0.01)
    moves, cpu, start = score.moves, testbed.cpu_seconds(), time.perf_counter()
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    moves, seconds = score.moves - moves, time.perf_counter() - start
    redis, api, worker = (
        (after - before) / moves * 1e6 for before, after in zip(cpu, testbed.cpu_seconds(), strict=True)
    )
    for task in pending:
        task.cancel()
    await asyncio.gather(*pending, return_exceptions=True)
    await asyncio.gather(*done)
    return {
        "cpu_us": redis + api + worker,
        "api_us": api,
        "redis_us": redis,
        "worker_us": worker,
        "moves_per_s": moves / seconds,
    }
