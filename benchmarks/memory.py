"""The memory of one API process: with many idle streams, and as ever more games pass through it."""

import asyncio
from functools import partial

from benchmarks.client import Connection
from benchmarks.moves import SHORT_NAMBARZ
from benchmarks.players import Lane, Score, connected, playing, until
from benchmarks.testbed import Figures, new_testbed, resident_megabytes, seat_tables

_STREAMS = 2000
_STAGES = (50_000, 100_000, 150_000)


async def idle_streams() -> Figures:
    with new_testbed() as testbed:
        api = testbed.add_api()
        async with testbed.backend() as backend:
            tables = await seat_tables(backend, [SHORT_NAMBARZ] * (_STREAMS // 4))
        before, streams = resident_megabytes(api), []
        for table in tables:
            for token in table.tokens:
                streams.append(stream := await Connection.open(api.port))
                first: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
                stream.on_message = first.set_result
                stream.request(f"GET /v1/games/{table.id}/stream", {"authorization": f"Bearer {token}"})
                await asyncio.wait_for(first, 10)
        after = resident_megabytes(api)
        for stream in streams:
            stream.close()
        return {
            "idle_mb": before,
            "with_2000_streams_mb": after,
            "each_kb": (after - before) * 1024 / _STREAMS,
        }


async def levelling() -> Figures:
    with new_testbed() as testbed:
        api, score, figures = testbed.add_api(), Score(), {}
        async with (
            connected([Lane([api.port], score) for _ in range(32)]) as lanes,
            playing(lane.set_up_and_play(SHORT_NAMBARZ) for lane in lanes) as plays,
        ):
            for moves in _STAGES:
                await until(plays, partial(score.has_reached, moves))
                figures[f"after_{moves}_moves_mb"] = resident_megabytes(api)
        return figures
