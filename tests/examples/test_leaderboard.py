import signal
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.commands import tablee
from tests.support.servers import ADMIN_KEY, Process, environment, wait_until
from tests.support.tables import ended_table, ok

EXAMPLE = Path(__file__).parents[2] / "examples/leaderboard.py"


def test_it_counts_each_game_once_through_a_kill_and_forgets_erased_names(
    lone_api, lone_http, empty_redis, tmp_path
):
    tables = [ended_table(lone_http) for _ in range(30)]
    path = tmp_path / "leaderboard.sqlite3"

    def rows(query):
        with closing(sqlite3.connect(path, timeout=30)) as db:
            return db.execute(query).fetchall()

    def is_writing():
        return path.with_name(f"{path.name}-journal").exists() and path.stat().st_size > 12_000

    with Process([sys.executable, EXAMPLE, lone_api.url, path], environment(admin_key=ADMIN_KEY)) as example:
        wait_until(is_writing, "a page to be half taken in")
        assert example.stop(signal.SIGKILL) == -signal.SIGKILL
        ok(tables[0].post("erase", 0, {"seat": 0}))
        tablee("delete", tables[1].id, redis_url=empty_redis.url)
        last = empty_redis.client.xrevrange("tablee:feed", count=1)[0][0].decode()
        example.start()
        wait_until(lambda: rows("SELECT name FROM sqlite_master WHERE name = 'leaderboard'"))
        wait_until(lambda: rows("SELECT cursor FROM position") == [(last,)])
    wins = Counter(seat for table in tables[2:] for seat in table.view()["result"]["winners"])
    erased_wins = len(set(tables[0].view()["result"]["winners"]) - {0})
    assert rows("SELECT * FROM leaderboard") == [("Ada", wins.total() + erased_wins, 28 * 3 + 2)]
