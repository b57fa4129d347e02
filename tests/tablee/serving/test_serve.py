"""`tablee serve` as a process of its own: its three sources of Redis, stopping, and starting again."""

import os
import signal

import pytest

from domain.instants import to_ms
from services.process.clock import now_ms
from tests.support.commands import is_one_line
from tests.support.own_stores import ServeWithoutRedis
from tests.support.processes import children_of, living_processes
from tests.support.servers import HttpProcess, Serve, run_tablee, wait_until
from tests.support.tables import HttpTable, new_key, ok

NO_REDIS = "no Redis was found"
LONG_PATH = "très long 100% #1?/" * 15


def play_both_games(serve):
    for game in ("nambarz", "mazad"):
        table = HttpTable(serve.http, game, ["human", "easy", "normal"], seed="whole", turn_seconds=600)
        with table.stream() as messages:
            view = table.play_until()
            assert (view["status"], list(messages)[-1]["view"]) == ("finished", view)
    timed = HttpTable(serve.http, turn_seconds=0.2)
    timed.wait_for(lambda _: any(event["by"] == "clock" for event in timed.events()))


def stop_as_ctrl_c_does(serve):
    children = children_of(serve)
    assert serve.stop(signal.SIGINT) == 0
    assert not children & living_processes().keys()
    assert "Traceback" not in serve.output
    return children


def test_with_a_redis_url_it_keeps_games_there_and_leaves_that_redis_running(empty_redis):
    with Serve(redis_url=empty_redis.url) as serve:
        play_both_games(serve)
        assert len(stop_as_ctrl_c_does(serve)) == 1
        assert not (serve.folder / "tablee-data").exists()
    assert len(empty_redis.client.keys("tablee:game:*")) == 3


def test_with_redis_server_on_path_it_runs_its_own_in_a_private_folder():
    with Serve() as serve:
        play_both_games(serve)
        assert len(stop_as_ctrl_c_does(serve)) == 2
        assert (serve.url in serve.output, NO_REDIS in serve.output) == (True, False)
        assert (serve.folder / "tablee-data").stat().st_mode & 0o077 == 0


def test_with_no_redis_at_all_it_keeps_a_private_journal_and_says_so():
    with ServeWithoutRedis() as serve:
        play_both_games(serve)
        assert len(stop_as_ctrl_c_does(serve)) == 2
        assert NO_REDIS in serve.output
        assert (serve.folder / "tablee-data/journal.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("kind", "how", "folder"),
    [
        (Serve, signal.SIGTERM, LONG_PATH),
        (Serve, signal.SIGHUP, "d"),
        (Serve, signal.SIGKILL, "d"),
        (ServeWithoutRedis, signal.SIGKILL, LONG_PATH),
    ],
    ids=["stopped, on a very long path", "its terminal closed", "killed", "killed, with a journal"],
)
def test_nothing_is_left_running_and_started_again_every_game_goes_on(tmp_path, kind, how, folder):
    with kind("--data", tmp_path / folder) as serve:
        people, key = HttpTable(serve.http, turn_seconds=600), new_key()
        seat = people.turn
        drawn, before = ok(people.act(seat, {"type": "draw"}, key)), people.view(seat)
        children = children_of(serve)
        bots = HttpTable(serve.http, seats=["easy", "easy"], bot_delay_ms=1000)
        timed = HttpTable(serve.http, seats=["human"] * 12, turn_seconds=1)
        deadline = to_ms(timed.view()["deadline"])
        assert serve.stop(how) == (-how if how == signal.SIGKILL else 0)
        wait_until(lambda: not children & living_processes().keys(), "its children to end")
        wait_until(lambda: now_ms() > deadline)

        restart = now_ms()
        serve.start()
        assert people.view(seat) == before
        assert ok(people.act(seat, {"type": "draw"}, key)) == drawn
        people.move()
        for table in (bots, timed):
            table.wait_for(lambda _, table=table: to_ms(table.events()[-1]["at"]) > restart)
        timed.wait_for(lambda _: any(event["type"] == "deadline_missed" for event in timed.events()))


@pytest.fixture(scope="module", params=[Serve, ServeWithoutRedis])
def running(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    with request.param("--data", data) as serve:
        yield serve, data


def test_a_data_folder_in_use_is_one_clear_line_and_harms_nothing(running):
    serve, data = running
    table = HttpTable(serve.http)
    second = run_tablee("serve", "--port", 0, "--data", data)
    assert (second.returncode, is_one_line(second.stderr)) == (1, True)
    assert f"{data} is in use" in second.stderr
    assert (data / "redis.sock").is_socket()
    table.move()


def test_another_api_process_finds_its_store_by_the_data_folder(running):
    serve, data = running
    with HttpProcess("api", "--data", data) as api:
        table = HttpTable(api.http)
        assert table.through(serve.http).view(0) == table.view(0)


def test_its_store_and_its_worker_are_started_again_when_they_die(running):
    serve, _ = running
    table = HttpTable(serve.http)
    view = table.view(0)
    for pid in (first := children_of(serve)):
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: len(children_of(serve) - first) == 2 and serve.is_ready())
    assert table.view(0) == view
    ok(table.post("leave", table.turn))
    table.wait_for(lambda later: later["waiting_for"] != view["waiting_for"])
