"""Rooms: seating 300 members, and loading a year of a class.

python -m benchmarks.rooms
"""

import random
import statistics
import time

import uvloop

from benchmarks.testbed import Figures, new_testbed
from domain.calculations import SIZE
from domain.instants import DAY_MS
from domain.room import codes
from domain.room.commands import (
    GameResult,
    HostRoom,
    JoinRoom,
    NoteAligned,
    NoteTables,
    RecordResults,
    RoomCommand,
)
from domain.room.decide import create, decide
from domain.room.evolve import evolve, new_room
from domain.room.forms import RoomForm, RoomJoinForm, read_room_action
from services.eventstore.entries import Entry, new_stamp
from services.process.clock import now_ms
from services.process.gc_tuning import shorten_gc_pauses
from services.process.logging import configure_logging
from services.rooms.progress import progress_json
from tests.support.rooms import HttpRoom

_CLASS, _DEALS = 30, 4


def seating() -> Figures:
    """From `start_round` until the host's view shows every table, with one API process and one worker."""
    with new_testbed() as testbed:
        api, _ = testbed.add_api(), testbed.add_worker()
        room, times, endings = HttpRoom(api.http, [{"name": f"Pupil {n}"} for n in range(300)]), [], []
        for _ in range(5):
            began = time.perf_counter()
            room.host("start_round", game="nambarz", size=4)
            room.wait_for(lambda view: len(view["round"]["tables"]) == 75)
            times.append((started := time.perf_counter()) - began)
            room.end()
            endings.append(time.perf_counter() - started)
        return {
            "first_s": times[0],
            "median_s": statistics.median(times),
            "ending_s": statistics.median(endings),
        }


class _Year:
    """Each round has a roll call, and four deals at each table. Results come one by one."""

    def __init__(self, rounds: int) -> None:
        self._dice, self._at = random.Random(0), now_ms() - 3 * DAY_MS * rounds
        events = create(
            RoomForm(name="CE2", members=[{"name": f"Pupil {n}"} for n in range(_CLASS)]), self._at
        )
        self.room, self.entries = new_room("year", events[0]), [Entry.of(events, new_stamp(), {"format": 1})]
        for _ in range(rounds):
            self._at += 3 * DAY_MS
            self._round()

    def _round(self) -> None:
        code = codes.new_code(self._host(type="open", release=True))
        for member in range(_CLASS):
            self._run(JoinRoom(self._at, RoomJoinForm(code=code, member=member), new_stamp()), has_key=True)
        self._host(type="start_round", game="nambarz", size=4, repeat=True)
        self._make_tables()
        for deal in range(_DEALS, 0, -1):
            if deal == 1:
                self._host(type="end_round")
                self._run(NoteAligned(self._at, self.room.version))
            for table in self.room.round.running:
                ranks = self._dice.sample(range(1, len(table.members) + 1), len(table.members))
                counts = [[self._dice.randrange(4) for _ in range(SIZE)] for _ in ranks]
                self._run(
                    RecordResults(self._at, [GameResult(table.id, "finished", ranks, counts)], new_stamp())
                )
                self._make_tables()

    def _make_tables(self) -> None:
        self._run(NoteTables(self._at, list(self.room.round.planned), []))

    def _host(self, **body: object) -> str:
        self._run(HostRoom(self._at, read_room_action(body), entropy := new_stamp()), has_key=True)
        return entropy

    def _run(self, command: RoomCommand, has_key: bool = False) -> None:
        if events := decide(self.room, command):
            private = {name: new_stamp() + "1234" for name in ("key", "body", "token", "request") if has_key}
            self.entries.append(Entry.of(events, new_stamp(), private))
            for event in events:
                self.room = evolve(self.room, event)


async def loading(rounds: int) -> Figures:
    year, loads, reports = _Year(rounds), [], []
    with new_testbed(durable=False) as testbed:
        async with testbed.backend() as backend:
            await backend.rooms.create_from("year", year.entries, backend.rooms.projection(year.room))
        events, megabytes = (
            year.room.version,
            testbed.redis.client.memory_usage("tablee:room:year", samples=0) / 1e6,
        )
        del year
        # As every server process does.
        shorten_gc_pauses()
        for _ in range(5):
            async with testbed.backend() as backend:
                began = time.perf_counter()
                stream = await backend.rooms.load("year")
                loads.append((loaded := time.perf_counter()) - began)
                await progress_json(stream, None)
                reports.append(time.perf_counter() - loaded)
    return {
        "events": events,
        "redis_mb": megabytes,
        "cold_load_ms": 1000 * statistics.median(loads),
        "progress_ms": 1000 * statistics.median(reports),
    }


def main() -> None:
    configure_logging("warning")
    print("300 members", {key: round(value, 2) for key, value in seating().items()}, flush=True)
    for rounds in (100, 1000):
        print(
            rounds,
            "rounds",
            {key: round(value, 2) for key, value in uvloop.run(loading(rounds)).items()},
            flush=True,
        )


if __name__ == "__main__":
    main()
