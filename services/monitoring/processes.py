"""Which API processes and workers are alive, and of which release."""

import asyncio
import os
import socket
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import NamedTuple, NoReturn

import orjson

from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.client import PipelinedClient
from services.eventstore.redis.info import clock_offset
from services.process.clock import now_ms

# Sorted set: each API process as JSON, by when it was last heard from.
_API_PROCESSES = "tablee:processes"
# RQ's set of its workers' hashes, and the fields that we add to each of those.
_RQ_WORKERS = "rq:workers"
_CLOCK_OFFSET, _RELEASE = "tablee_clock_offset", "tablee_release"
# Its workers do not say which release they are, and its API processes say nothing.
_FIRST_RELEASE = b"0.1.0"
_REPORT_SECONDS = 3
_PRESENCE_MS = 10_000


class ApiFigures(NamedTuple):
    host: str
    pid: int
    release: str


class WorkerFigures(NamedTuple):
    host: str
    pid: int
    queues: list[str]
    clock_offset_seconds: float
    release: str


@cache
def this_release() -> str:
    return version("tablee")


class ProcessRegistry:
    def __init__(self, client: PipelinedClient) -> None:
        self._client = client

    async def keep_reporting_api(self) -> NoReturn:
        call, member = self._client.call, orjson.dumps([socket.gethostname(), os.getpid(), this_release()])
        try:
            while True:
                with suppress(StoreUnavailable):
                    now = now_ms()
                    await asyncio.gather(
                        call("ZADD", _API_PROCESSES, now, member),
                        call("ZREMRANGEBYSCORE", _API_PROCESSES, "-inf", now - _PRESENCE_MS),
                    )
                await asyncio.sleep(_REPORT_SECONDS)
        finally:
            with suppress(StoreUnavailable):
                await call("ZREM", _API_PROCESSES, member)

    async def worker_fields(self) -> dict[str, str | float]:
        """What a worker adds to its hash in RQ."""
        return {_CLOCK_OFFSET: await clock_offset(self._client), _RELEASE: this_release()}

    async def apis(self) -> list[ApiFigures]:
        members = await self._client.call("ZRANGEBYSCORE", _API_PROCESSES, now_ms() - _PRESENCE_MS, "+inf")
        return sorted(ApiFigures(*orjson.loads(member)) for member in members)

    async def workers(self) -> list[WorkerFigures]:
        """RQ's list may name a killed worker for long, but that worker's own key soon runs out."""
        rows = await asyncio.gather(
            *(
                self._client.call("HMGET", key, "hostname", "pid", "queues", _CLOCK_OFFSET, _RELEASE, "death")
                for key in await self._client.call("SMEMBERS", _RQ_WORKERS)
            )
        )
        return sorted(
            WorkerFigures(
                host.decode(),
                int(pid),
                queues.decode().split(","),
                float(offset),
                (release or _FIRST_RELEASE).decode(),
            )
            for host, pid, queues, offset, release, death in rows
            if offset is not None and death is None
        )
