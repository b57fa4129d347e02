"""Seats a bot at a live table, and plays until the game ends. Needs only the standard library.

python sit_at_table.py http://127.0.0.1:8000/v1/games/ID my_bot.py:choose
"""

import inspect
import json
import runpy
import secrets
import sys
import time
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TRIES = 10
# Refusals that mean that the game moved on while the bot was thinking.
OVERTAKEN = ("stale_version", "stale_tally", "not_your_turn", "seat_away", "game_over")


class Refused(Exception):
    def __init__(self, problem):
        super().__init__(problem["detail"])
        self.code = problem.get("rule", problem["code"])


class Seat:
    def __init__(self, game_url):
        self.url = game_url.rstrip("/")
        self.headers = {"Content-Type": "application/json"}
        self.events = []

    def join(self, name):
        view = self.call("/join", {"name": name, "bot": True})
        self.headers["Authorization"] = f"Bearer {view['token']}"
        return self.call("")

    def events_up_to(self, version):
        while len(self.events) < version:
            self.events += self.call(f"/events?after={len(self.events)}&limit=1000")["events"]
        return self.events[:version]

    def call(self, path, body=None):
        """One key for all tries makes it safe to send again a move whose answer was lost."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, {**self.headers, "Idempotency-Key": secrets.token_hex(16)})
        for _ in range(TRIES):
            try:
                with urlopen(request, timeout=40) as answer:
                    return json.load(answer)
            except (OSError, HTTPException) as error:
                if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                    raise Refused(json.load(error)) from None
                failure = error
            time.sleep(1)
        raise failure


def play(seat, choose, name):
    wants_events = "events" in inspect.signature(choose).parameters
    view = seat.join(name)
    while view["status"] in ("waiting", "playing"):
        try:
            if view["seats"][view["you"]]["away"]:
                view = seat.call("/return", {})
            elif view["you"] in view["waiting_for"]:
                version = view["version"]
                action = choose(view, events=seat.events_up_to(version)) if wants_events else choose(view)
                view = seat.call("/actions", {**action, "expected_version": version})
            else:
                view = seat.call(f"?after={view['version']}&wait=30")
        except Refused as refusal:
            if refusal.code not in OVERTAKEN:
                raise
            view = seat.call("")
    return view


def main():
    if len(sys.argv) != 3 or ":" not in sys.argv[2]:
        sys.exit("Usage: python sit_at_table.py GAME_URL FILE.py:FUNCTION")
    file, _, function = sys.argv[2].rpartition(":")
    sys.path.append(str(Path(file).resolve().parent))
    try:
        view = play(Seat(sys.argv[1]), runpy.run_path(file)[function], Path(file).stem[:40])
    except (Refused, OSError) as error:
        sys.exit(f"Stopped: {error}")
    print(json.dumps({"you": view["you"], "status": view["status"], "result": view["result"]}))


if __name__ == "__main__":
    main()
