"""After an outage, an open turn or poll has 10 s left, or its whole clock if that is shorter."""

import pytest

from domain.errors import Unreadable
from domain.log.model import Log
from domain.log.verifying import verify
from domain.table import clocks
from domain.table.commands import Extend, Leave, TimeOut
from tests.support.driver import NOON, Driver, refusal_of, types


def at_a_turn(seconds):
    return Driver("nambarz", ["human", "human"], turn_seconds=seconds).fill()


def at_a_vote(seconds):
    game = Driver("mazad", ["human"] * 3, turn_seconds=None, options={"vote_seconds": seconds}).fill()
    for _ in range(3):
        game.play(game.legal(game.waiting_for[0])[0])
    return game


@pytest.mark.parametrize("game_at", [at_a_turn, at_a_vote])
@pytest.mark.parametrize(
    ("clock", "resumed", "deadline"),
    [(30, 500, 510), (30, 25, 35), (30, 20, 30), (30, 5, 30), (3, 1, 4), (3, 0, 3), (3, -60, 3)],
)
def test_the_time_left_is_raised_and_never_lowered(game_at, clock, resumed, deadline):
    game, resumed = game_at(clock), NOON + resumed * 1000
    assert clocks.is_owed_time(game.table, resumed) == (deadline != clock)
    assert types(game.run(Extend(resumed))) == ["deadline_extended"] * (deadline != clock)
    assert game.deadline == game.due["timers"] == NOON + deadline * 1000
    assert not clocks.is_owed_time(game.table, resumed)
    assert refusal_of(game.run, TimeOut(game.deadline - 1)) == "not_due"


def test_a_game_with_no_running_clock_is_owed_nothing():
    paused = at_a_turn(30)
    paused.send(Leave, 0), paused.send(Leave, 1)
    for game in (paused, at_a_turn(None), Driver("nambarz", ["human", "human"])):
        assert game.run(Extend(NOON + 60_000)) == []


def test_it_makes_no_version_stale_and_ends_with_its_turn():
    game = at_a_turn(3)
    seen, game.now = game.table.version, NOON + 60_000
    game.send(Extend)
    game.now += 1
    game.act(game.waiting_for[0], "draw", expected_version=seen)
    assert game.deadline == game.now + 3000


@pytest.mark.parametrize("until", ["2026-01-05T12:01:11.000Z", "tomorrow"])
def test_verify_passes_an_extension_and_refuses_a_longer_one(until):
    game = at_a_turn(30)
    [extended] = game.run(Extend(NOON + 60_000))
    game.work("timers")
    log = Log("game", game.events, version=len(game.events))
    assert verify(log) == game.table
    extended["until"] = until
    with pytest.raises(Unreadable, match=f"event {extended['version']}: .*until is"):
        verify(log)
