"""The README's game runs as written."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.support.servers import PATIENCE, Serve, program

README = Path(__file__).parents[1] / "README.md"


def test_the_curl_game_plays_to_its_end():
    script = re.search(r"^#+ Play with curl\n.*?^```sh\n(.*?)^```", README.read_text(), re.S | re.M)[1]
    address, rest = script.split("\n", 1)
    assert address == "TABLE=http://127.0.0.1:8000"
    program("curl"), program("jq")
    with Serve() as serve:
        done = subprocess.run(
            [program("sh"), "-c", f"TABLE={serve.url}\n{rest}"],
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
            timeout=3 * PATIENCE,
        )
    assert (done.returncode, done.stderr) == (0, "")
    *moves, result = map(json.loads, done.stdout.splitlines())
    assert {(move["by"], move["seat"]) for move in moves} == {("player", 0)}
    assert result["winners"] in ([0], [1], [0, 1])
