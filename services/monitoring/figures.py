"""The state of the whole service, as Redis holds it. Every process reads the same."""

import asyncio
from typing import NamedTuple

from domain.table.clocks import QUEUES, Queue
from domain.table.state import STATUSES
from services.clock import now_ms
from services.store import keys
from services.store.info import Memory, clock_offset, configured, info, memory_in
from services.store.link import Link

# Leases without an append. A killed worker explains two, but seldom more.
FAILING_ATTEMPTS = 3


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


async def read_figures(link: Link) -> Figures:
    counts = await asyncio.gather(*(link.call("ZCARD", keys.by_status(status)) for status in STATUSES))
    workers = await _workers(link)
    attempts = await link.call("HGETALL", keys.ATTEMPTS)
    return Figures(
        games=dict(zip(STATUSES, counts, strict=True)),
        queues={queue: await _queue(link, queue, workers) for queue in QUEUES},
        workers=workers,
        failing_games=sorted(
            game_id.decode(errors="replace")
            for game_id, count in zip(attempts[::2], attempts[1::2], strict=True)
            if int(count) >= FAILING_ATTEMPTS
        ),
        redis=await _redis(link),
    )


async def _queue(link: Link, queue: Queue, workers: list[WorkerFigures]) -> QueueFigures:
    now = now_ms()
    backlog, oldest = await asyncio.gather(
        link.call("ZCOUNT", keys.due(queue), "-inf", now),
        link.call("ZRANGE", keys.due(queue), 0, 0, "WITHSCORES"),
    )
    late_ms = max(0.0, now - float(oldest[1])) if oldest else 0.0
    return QueueFigures(backlog, late_ms / 1000, sum(queue in worker.queues for worker in workers))


async def _workers(link: Link) -> list[WorkerFigures]:
    """RQ's list may name a killed worker for long, but that worker's own key soon runs out."""
    rows = await asyncio.gather(
        *(
            link.call("HMGET", key, "hostname", "pid", "queues", keys.CLOCK_OFFSET_FIELD, "death")
            for key in await link.call("SMEMBERS", keys.WORKERS)
        )
    )
    return sorted(
        WorkerFigures(host.decode(), int(pid), queues.decode().split(","), float(offset))
        for host, pid, queues, offset, death in rows
        if offset is not None and death is None
    )


async def _redis(link: Link) -> RedisFigures:
    memory, persistence, append_fsync = await asyncio.gather(
        info(link, "memory"), info(link, "persistence"), configured(link, "appendfsync")
    )
    append_only = persistence.get("aof_enabled")
    return RedisFigures(
        memory=memory_in(memory),
        eviction_policy=memory.get("maxmemory_policy"),
        append_only=None if append_only is None else append_only == "1",
        append_fsync=append_fsync,
        clock_offset_seconds=await clock_offset(link),
    )
