"""What the feed says of games. A record holds no names."""

from typing import Literal, NotRequired

import orjson
from typing_extensions import TypedDict

from domain.instants import to_instant
from domain.table.state import Table
from domain.table.views import ranks_of
from services.eventstore.feed import Feed
from services.process.clock import now_ms


class _Change(TypedDict):
    type: Literal["started", "ended", "erased", "deleted", "imported"]
    at: str
    id: str
    game: str | None
    tag: str | None
    status: NotRequired[Literal["finished", "abandoned"]]
    winners: NotRequired[list[int]]
    scores: NotRequired[list[int] | None]
    ranks: NotRequired[list[int] | None]


class GameRecord(_Change):
    """What happened to a game. `ended` adds the last four; an abandoned game has no winners or scores."""

    cursor: str


class FeedPage(TypedDict):
    """Records in the order of storing. Pass `next` as `after` to get each of the following once."""

    records: list[GameRecord]
    next: str


def status_record(table: Table) -> bytes | None:
    if table.status == "waiting":
        return None
    record = _record("started", table.at, table.id, table.ruleset.name, table.settings.get("tag"))
    if table.status != "playing":
        record["type"], record["status"] = "ended", table.status
        record["winners"] = table.result["winners"] if table.result else []
        record["scores"] = table.result["scores"] if table.result else None
        record["ranks"] = ranks_of(table)
    return orjson.dumps(record)


def import_record(table: Table) -> bytes:
    now = to_instant(now_ms())
    return orjson.dumps(_record("imported", now, table.id, table.ruleset.name, table.settings.get("tag")))


def removal_record(
    kind: Literal["erased", "deleted"], game_id: str, game: str | None, tag: str | None
) -> bytes:
    return orjson.dumps(_record(kind, to_instant(now_ms()), game_id, game, tag))


async def feed_page(feed: Feed, after: str | None, limit: int) -> FeedPage:
    records, following = await feed.read(after, limit)
    return {
        "records": [orjson.loads(b'{"cursor":"%b",%b' % (at.encode(), each[1:])) for at, each in records],
        "next": following,
    }


def _record(
    kind: Literal["started", "erased", "deleted", "imported"],
    at: str,
    game_id: str,
    game: str | None,
    tag: str | None,
) -> _Change:
    return {"type": kind, "at": at, "id": game_id, "game": game, "tag": tag}
