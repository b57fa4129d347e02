"""What a room's host and its members are given. Each field is put there on purpose."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from domain.instants import to_instant
from domain.room import clocks, ratings
from domain.room.standings import UNITS_A_POINT, standings
from domain.room.state import Room, Round, TableStatus
from domain.ruleset import Json


class MemberView(TypedDict):
    """A member is `present` while it holds a token. Only the host gets `level`."""

    id: int
    name: str
    present: bool
    level: NotRequired[int]


class RoomTableView(TypedDict):
    """`members` is by seat, with null for a bot. A member gets the `id` of its own table only."""

    id: str | None
    members: list[int | None]
    status: TableStatus


class RoundView(TypedDict):
    """A round is `over` only when every result is in. `ends_at` is null while it is paused."""

    number: int
    game: str
    status: Literal["playing", "paused", "over"]
    size: int
    repeat: bool
    minutes: float | None
    ends_at: str | None
    tables: list[RoomTableView]


class Standing(TypedDict):
    """A member's season. Ranks are counted 1, 2, 2, 4."""

    member: int
    rank: int
    points: float
    games: int
    rating: int


class RoomView(TypedDict):
    """A room as its host or a member sees it. `you` is null for the host, and only the host gets `code`."""

    id: str
    name: str
    version: int
    created_at: str
    guests: bool
    standings_shown: bool
    keep_days: float
    kept_until: str
    code: str | None
    code_until: str | None
    members: list[MemberView]
    standings: list[Standing]
    you: int | None
    round: RoundView | None


class OpenName(TypedDict):
    """A name that nobody has taken."""

    id: int
    name: str


class OpenRoomView(TypedDict):
    """What a code shows."""

    id: str
    name: str
    guests: bool
    members: list[OpenName]


def common_view(room: Room, *, for_host: bool) -> Json:
    """The part of a `RoomView` that is the same for every member, or the host's."""
    code = room.code if for_host else None
    return {
        "id": room.id,
        "name": room.name,
        "version": room.version,
        "created_at": room.created_at,
        "guests": room.guests,
        "standings_shown": room.standings_shown,
        "keep_days": room.keep_days,
        "kept_until": to_instant(clocks.expiry(room)),
        "code": code,
        "code_until": code and to_instant(room.code_until),
        "members": [
            {"id": each, "name": member.name, "present": member.joined > 0}
            | ({"level": member.level} if for_host else {})
            for each, member in room.members.items()
        ],
        "standings": _standings(room) if for_host or room.standings_shown else [],
    }


def own_view(room: Room, viewer: int | None) -> Json:
    return {"you": viewer, "round": room.round and _round_view(room, room.round, viewer)}


def open_view(room: Room) -> OpenRoomView:
    free = [OpenName(id=each, name=member.name) for each, member in room.members.items() if not member.joined]
    return {"id": room.id, "name": room.name, "guests": room.guests, "members": free}


def _standings(room: Room) -> list[Standing]:
    return [
        {
            "member": each,
            "rank": rank,
            "points": room.members[each].points / UNITS_A_POINT,
            "games": room.members[each].games,
            "rating": ratings.shown(room.members[each].rating),
        }
        for each, rank in standings(room.members).items()
    ]


def _round_view(room: Room, round_: Round, viewer: int | None) -> RoundView:
    settings, end = round_.settings, clocks.round_end(room)
    is_paused = round_.paused_at is not None and round_.stopped_at is None
    tables = [table for _, table in sorted(round_.tables.items())]
    # A member that was released and came back may have left an ended table behind.
    own = max(
        (table for table in tables if viewer in table.members), key=lambda table: table.at, default=None
    )
    return {
        "number": round_.number,
        "game": settings["game"],
        "status": "over" if round_.is_over else "paused" if is_paused else "playing",
        "size": settings["size"],
        "repeat": settings["repeat"],
        "minutes": settings["minutes"],
        "ends_at": None if end is None else to_instant(end),
        "tables": [
            {
                "id": table.id if viewer is None or table is own else None,
                "members": [each if each in room.members else None for each in table.members],
                "status": table.status,
            }
            for table in tables
        ],
    }
