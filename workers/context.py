"""What a worker lends to the jobs that it runs."""

import asyncio
from contextvars import ContextVar
from typing import NamedTuple

from services.wiring import Backend


class WorkerContext(NamedTuple):
    loop: asyncio.AbstractEventLoop
    backend: Backend
    # Most urgent first.
    queues: tuple[str, ...]


current_worker: ContextVar[WorkerContext] = ContextVar("current_worker")
