"""Plays a game against two bots, always taking the first legal move. Needs only the standard library.

python play.py nambarz|mazad [http://127.0.0.1:8000]
"""

import json
import sys
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def call(url, body=None, token=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {} if token is None else {"Authorization": f"Bearer {token}"}
    with urlopen(Request(url, data, headers), timeout=40) as response:
        return json.load(response)


def play(game, server="http://127.0.0.1:8000"):
    form = {"game": game, "seats": ["human", "normal", "normal"], "bot_delay_ms": 0}
    table = f"{server}/v1/games/{call(f'{server}/v1/games', form)['id']}"
    print(table)
    view = call(f"{table}/join", {"name": "Ada", "bot": True})
    token = view["token"]
    while view["status"] == "playing":
        if view["you"] not in view["waiting_for"]:
            view = call(f"{table}?after={view['version']}&wait=30", token=token)
            continue
        action = view["legal"][0]
        try:
            view = call(f"{table}/actions", {**action, "expected_version": view["version"]}, token)
            print(json.dumps(action))
        except HTTPError as error:
            # A 409 means that the game moved on meanwhile, as when a bot changes its ballot.
            if error.code != 409 or (latest := call(table, token=token)) == view:
                raise
            view = latest
    print(json.dumps(view["result"]))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        play(*sys.argv[1:])
    except HTTPError as error:
        sys.exit(f"{error}: {error.read().decode()}")
    except URLError as error:
        sys.exit(f"No server answers ({error.reason}). Start one with `tablee serve`.")
