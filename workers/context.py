"""What a worker lends to the jobs that it runs."""

import asyncio
from contextvars import ContextVar
from typing import NamedTuple

from services.backend import Backend


class WorkerContext(NamedTuple):
    loop: asyncio.AbstractEventLoop
    backend: Backend
    # The names of those that it serves, most urgent first.
    due_sets: tuple[str, ...]


current_worker: ContextVar[WorkerContext] = ContextVar("current_worker")
