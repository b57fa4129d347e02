"""An erased or deleted name leaves every file of the data folder."""

import os
import shutil
import signal

import pytest

from services.eventstore.redis.connections import at_url
from tablee.serving.data_folder import socket_url
from tests.support.own_stores import ServeWithoutRedis, files_holding
from tests.support.servers import PATIENCE, Serve, run_tablee, wait_until
from tests.support.tables import HttpTable, ok

NAME = "Zephyrine"


def planted(serve):
    table = HttpTable(serve.http, join=False)
    table.join(NAME)
    table.join("Kept")
    return table


def assert_it_leaves(data):
    wait_until(lambda: not files_holding(data, NAME), "the name to leave the folder")


@pytest.mark.parametrize("kind", [Serve, ServeWithoutRedis])
def test_an_erased_name_leaves_even_if_serve_is_killed_at_once(kind, tmp_path):
    with kind("--data", tmp_path) as serve:
        table = planted(serve)
        store = at_url(socket_url(tmp_path / "redis.sock"), PATIENCE).process_id()
        ok(table.post("erase", 0, {"seat": 0}))
        with serve.frozen():
            # Left to stop by itself, the journal would empty its log.
            os.kill(store, signal.SIGKILL)
            serve.kill()
        assert files_holding(tmp_path, NAME)
        serve.start()
        assert_it_leaves(tmp_path)
        serve.kill()
        serve.start()
        assert "Kept" in table.get().text


@pytest.mark.parametrize("kind", [Serve, ServeWithoutRedis])
def test_a_game_that_a_command_deletes_leaves(kind, tmp_path):
    with kind("--data", tmp_path) as serve:
        table = planted(serve)
        assert files_holding(tmp_path, NAME)
        assert run_tablee("delete", table.id, "--data", tmp_path).returncode == 0
        assert_it_leaves(tmp_path)


def test_old_copies_stay_until_the_first_removal(tmp_path):
    with ServeWithoutRedis("--data", tmp_path) as serve:
        table = planted(serve)
    with Serve("--data", tmp_path) as serve:
        [moved] = tmp_path.glob("journal.moved-*")
        for name in ("dump.rdb", "appendonly.aof.1.incr.aof.damaged-1", "temp-rewriteaof-bg-7.aof"):
            shutil.copy(moved, tmp_path / name)
        (own := tmp_path / "notes.txt").write_text("The owner's own file")
        ok(table.through(serve.http).post("erase", 0, {"seat": 0}))
        assert_it_leaves(tmp_path)
        assert own.exists()
