import asyncio
from contextlib import suppress

import pytest

from services.process import tasks


@pytest.mark.anyio
async def test_a_task_that_loses_its_cancellation_does_not_hold_up_a_shutdown(monkeypatch):
    monkeypatch.setattr(tasks, "_CANCEL_AGAIN_SECONDS", 0.01)
    steps = []

    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        steps.append("went on")
        await asyncio.sleep(5)
        steps.append("was never stopped")

    async with tasks.in_background(stubborn()):
        await asyncio.sleep(0)
    assert steps == ["went on"]
