"""Bots debate on a server as they do in process."""

import tablee
from domain.log.verifying import verify
from tablee.gamelogs.files import read_log
from tests.support.servers import Worker
from tests.support.tables import HttpTable


def ballots(events):
    return [
        (event["seat"], event["choice"], event["tally"]) for event in events if event["type"] == "ballot_cast"
    ]


def test_workers_hold_the_same_debates_as_a_game_in_process(lone_http, empty_redis, tmp_path):
    seats = ["normal", "hard", "normal", "normal"]
    table = HttpTable(lone_http, "mazad", seats, seed="debate")
    with Worker(empty_redis.url):
        table.wait_for(lambda view: view["status"] == "finished")
    assert ballots(table.events()) == ballots(tablee.start("mazad", seats, seed="debate").events())
    assert len(ballots(table.events())) > 5 * len(seats)
    (path := tmp_path / "game.jsonl").write_bytes(table.get("log").content)
    assert verify(read_log(path)).status == "finished"
