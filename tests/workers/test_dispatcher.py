import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from services.scheduling.leases import Lease, NothingDue
from workers import dispatcher
from workers.context import WorkerContext


@pytest.mark.parametrize(
    ("votes", "later_ms", "asks_for_votes"), [(3, 49, False), (3, 50, True), (100, 0, True), (3, -5000, True)]
)
def test_votes_gather_for_a_moment_after_a_job_that_was_not_full(
    monkeypatch, votes, later_ms, asks_for_votes
):
    lease = AsyncMock(side_effect=[Lease("votes", ["id"] * votes, 1), NothingDue(None)])
    backend = SimpleNamespace(due_sets=SimpleNamespace(lease=lease))
    with asyncio.Runner() as runner:
        subject = dispatcher.Dispatcher(
            WorkerContext(runner.get_loop(), backend, ("timers", "votes")), Mock()
        )
        for now in (10_000, 10_000 + later_ms):
            monkeypatch.setattr(dispatcher, "now_ms", lambda now=now: now)
            subject.dispatch()
    assert list(lease.call_args.args[0]) == ["timers", "votes"][: 1 + asks_for_votes]
