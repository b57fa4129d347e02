"""A very long game costs its readers and the other games no more than it must."""

import asyncio
import json

import pytest

from domain.table import evolve
from domain.table.commands import Leave, Return
from services.http.streams import PAGE_EVENTS
from services.process.clock import now_ms
from services.settings import Settings
from services.tables.aggregate import TABLE
from services.wiring import Backend
from tests.support.seeding import seed_game

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("connections", ["redis"], indirect=True)]


@pytest.fixture
async def long_game(backend):
    """The stream of a game that has gone past two pages of events."""
    repository = backend.repository
    game_id = await seed_game(backend, seats=["human", "easy"], bot_delay_ms=10_000)
    for _ in range(PAGE_EVENTS + 50):
        await repository.commit(game_id, lambda _: Leave(now_ms(), 0))
        await repository.commit(game_id, lambda _: Return(now_ms(), 0))
    return await repository.load(game_id)


@pytest.fixture
def replayed(monkeypatch):
    """The versions of the events that the reducer is given."""
    versions, real = [], TABLE.evolve

    def counting(table, event):
        versions.append(event["version"])
        return real(table, event)

    monkeypatch.setattr(TABLE, "evolve", counting)
    return versions


async def test_a_past_view_is_rebuilt_from_a_near_checkpoint(long_game, replayed):
    for version in (1, 255, 256, 257, 258, 1500, 2000):
        expected = evolve.replay(long_game.id, long_game.events(limit=version))
        replayed.clear()
        assert long_game.state_at(version).state == expected
        assert len(replayed) <= 256


async def test_loads_at_the_same_moment_replay_the_game_once(long_game, connections, replayed):
    async with Backend(Settings(cache_megabytes=0), connections) as uncached:
        streams = await asyncio.gather(*(uncached.repository.load(long_game.id) for _ in range(10)))
    assert replayed == list(range(2, long_game.head.state.version + 1))
    assert all(stream.head.state == long_game.head.state for stream in streams)


async def test_a_stream_far_behind_catches_up_page_by_page(lone_http, long_game):
    messages, version = [], long_game.head.state.version
    with lone_http.stream(
        "GET", f"/v1/games/{long_game.id}/stream", headers={"Last-Event-ID": "0"}
    ) as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                messages.append(json.loads(line.removeprefix("data: ")))
                if messages[-1]["view"]["version"] == version:
                    break
    assert [message["view"]["version"] for message in messages] == [1000, 2000, version]
    assert [event["version"] for each in messages for event in each["events"]] == list(range(1, version + 1))
