"""The examples of docs/all-games.md and docs/rooms-api.md run as written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb

from tablee.gamelogs.files import logs_in, read_log
from tests.support.servers import PATIENCE, program

DOCS = Path(__file__).parents[1] / "docs"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(), re.S | re.M)


def run(script, **variables):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    return subprocess.run(
        [program("sh"), "-ec", script],
        env={"PATH": path, **variables},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=True,
    ).stdout


def test_duckdb_answers_both_questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(*blocks("all-games.md", "sh"))
    by_operation, [(games, percent_won)] = (
        duckdb.sql(query).fetchall() for query in blocks("all-games.md", "sql")
    )

    logs = [read_log(path).events for path in logs_in(tmp_path / "logs")]
    moves = [
        each["action"] for log in logs for each in log if each["type"] in ("move_played", "fault_called")
    ]
    operations = [operation for move in moves for operation in move.get("ops", ())]
    assert {name: count for name, count, _ in by_operation} == {
        each: operations.count(each) for each in "+-*/"
    }
    firsts = [next(each["seat"] for each in log if each["type"] == "turn_started") for log in logs]
    won = sum(first in log[-1]["result"]["winners"] for first, log in zip(firsts, logs, strict=True))
    assert games == 40 and abs(percent_won - 100 * won / games) <= 0.5


def test_the_rooms_example_seats_a_member(cluster):
    program("curl"), program("jq")
    [table], seat = map(json.loads, run(*blocks("rooms-api.md", "sh"), TABLE=cluster.api.url).splitlines())
    assert (table["id"], table["members"], seat["you"]) == (seat["id"], [0, None], 0) and seat["token"]
