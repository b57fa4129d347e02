"""The path of docs/bots.md: one function in the docs, on the bench and at a live table."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import PATIENCE, Serve, run_tablee

ROOT = Path(__file__).parents[2]
BOTS = [("nambarz", "examples/my_bot.py:choose"), ("mazad", "examples/watchful_bot.py:choose")]


@pytest.fixture(scope="module")
def server():
    with Serve() as running:
        yield running


def test_the_docs_show_the_example_as_it_is():
    assert (ROOT / "examples/my_bot.py").read_text("utf-8") in (ROOT / "docs/bots.md").read_text("utf-8")


@pytest.mark.parametrize(("game", "bot"), BOTS)
def test_the_same_function_plays_on_the_bench_and_at_a_live_table(game, bot, server):
    words = f"simulate {game} --seats {bot},normal,normal --games 1 --seed docs --json"
    bench = json.loads(run_tablee(*words.split(), cwd=ROOT).stdout)
    table = {"game": game, "seats": ["human", "normal", "normal"], "seed": "docs/1", "bot_delay_ms": 0}
    url = f"{server.url}/v1/games/{server.http.post('/v1/games', json=table).json()['id']}"
    command = [sys.executable, "-I", "-S", "examples/sit_at_table.py", url, bot]
    live = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=3 * PATIENCE, env={"no_proxy": "*"})
    assert live.returncode == 0, live.stderr
    assert json.loads(live.stdout)["status"] == "finished"
    assert server.http.get(url).json()["seats"][0]["player"] == "external"
    # In a live vote the ballots can come in another order, and the game can then go another way.
    if game == "nambarz":
        assert json.loads(live.stdout)["result"]["scores"] == bench["mean_score"]
