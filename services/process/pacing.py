"""Long work on the event loop, in slices between which everything else is served."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from weakref import WeakKeyDictionary

_SLICE_SECONDS = 0.005
_locks: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


@asynccontextmanager
async def time_slice() -> AsyncIterator[None]:
    """For a few milliseconds of work with no `await`. However many wait, a turn of the loop runs one."""
    async with _locks.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        began = perf_counter()
        try:
            yield
        finally:
            # A move takes several turns of the loop, so work that could not be cut short leaves a real pause.
            await asyncio.sleep(max(0, perf_counter() - began - _SLICE_SECONDS))
