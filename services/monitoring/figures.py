"""The state of the whole service, as Redis holds it. Every process reads the same."""

import asyncio
from typing import NamedTuple

from domain.table.clocks import QUEUES, Queue
from domain.table.state import STATUSES
from services.eventstore import keys
from services.eventstore.leases import FAILING_ATTEMPTS
from services.eventstore.redis.client import PipelinedClient
from services.eventstore.redis.info import Memory, clock_offset, configured, info, memory_in
from services.process.clock import now_ms
from services.tables.keys import by_status

# RQ's set of its workers' hashes, and the field that we add to each of those.
RQ_WORKERS = "rq:workers"
CLOCK_OFFSET_FIELD = "tablee_clock_offset"


class WorkerFigures(NamedTuple):
    host: str
    pid: int
    queues: list[str]
    clock_offset_seconds: float


class QueueFigures(NamedTuple):
    # Games that are due and that no worker has taken, and how long the oldest of them has been due.
    backlog: int
    late_seconds: float
    workers: int


class RedisFigures(NamedTuple):
    """None stands for what Redis would not say."""

    memory: Memory | None
    eviction_policy: str | None
    append_only: bool | None
    append_fsync: str | None
    clock_offset_seconds: float

    @property
    def evicts(self) -> bool:
        return self.eviction_policy not in (None, "noeviction")


class Figures(NamedTuple):
    games: dict[str, int]
    queues: dict[Queue, QueueFigures]
    workers: list[WorkerFigures]
    failing_games: list[str]
    redis: RedisFigures


class FigureReader:
    def __init__(self, client: PipelinedClient) -> None:
        self._client = client

    async def read(self) -> Figures:
        return await _figures(self._client)

    async def of_this_worker(self) -> dict[str, str | float]:
        """What a worker adds to its hash in RQ, for `read` to find."""
        return {CLOCK_OFFSET_FIELD: await clock_offset(self._client)}


async def _figures(client: PipelinedClient) -> Figures:
    counts = await asyncio.gather(*(client.call("ZCARD", by_status(status)) for status in STATUSES))
    workers = await _workers(client)
    attempts = await client.call("HGETALL", keys.ATTEMPTS)
    return Figures(
        games=dict(zip(STATUSES, counts, strict=True)),
        queues={queue: await _queue(client, queue, workers) for queue in QUEUES},
        workers=workers,
        failing_games=sorted(
            game_id.decode(errors="replace")
            for game_id, count in zip(attempts[::2], attempts[1::2], strict=True)
            if int(count) >= FAILING_ATTEMPTS
        ),
        redis=await _redis(client),
    )


async def _queue(client: PipelinedClient, queue: Queue, workers: list[WorkerFigures]) -> QueueFigures:
    now = now_ms()
    backlog, oldest = await asyncio.gather(
        client.call("ZCOUNT", keys.due(queue), "-inf", now),
        client.call("ZRANGE", keys.due(queue), 0, 0, "WITHSCORES"),
    )
    late_ms = max(0.0, now - float(oldest[1])) if oldest else 0.0
    return QueueFigures(backlog, late_ms / 1000, sum(queue in worker.queues for worker in workers))


async def _workers(client: PipelinedClient) -> list[WorkerFigures]:
    """RQ's list may name a killed worker for long, but that worker's own key soon runs out."""
    rows = await asyncio.gather(
        *(
            client.call("HMGET", key, "hostname", "pid", "queues", CLOCK_OFFSET_FIELD, "death")
            for key in await client.call("SMEMBERS", RQ_WORKERS)
        )
    )
    return sorted(
        WorkerFigures(host.decode(), int(pid), queues.decode().split(","), float(offset))
        for host, pid, queues, offset, death in rows
        if offset is not None and death is None
    )


async def _redis(client: PipelinedClient) -> RedisFigures:
    memory, persistence, append_fsync = await asyncio.gather(
        info(client, "memory"), info(client, "persistence"), configured(client, "appendfsync")
    )
    append_only = persistence.get("aof_enabled")
    return RedisFigures(
        memory=memory_in(memory),
        eviction_policy=memory.get("maxmemory_policy"),
        append_only=None if append_only is None else append_only == "1",
        append_fsync=append_fsync,
        clock_offset_seconds=await clock_offset(client),
    )
