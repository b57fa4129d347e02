"""Whom a token stands for in a room: a member, or None for the host."""

import orjson

from domain.errors import Refusal
from domain.room.errors import name_freed, no_such_room
from services.rooms.aggregate import RoomStream


def holder(stream: RoomStream, token_hash: str | None) -> int | None:
    """Refuses a token that is missing, wrong or ended."""
    if stream.head.state.is_closed:
        raise no_such_room()
    if token_hash is None or (grant := stream.grants.get(token_hash)) is None:
        raise Refusal(
            "bad_token", "Send this room's host_token or a member's, as Authorization: Bearer <token>."
        )
    member: int | None = grant.get("member")
    found = None if member is None else stream.head.state.members.get(member)
    if member is not None and (found is None or found.joined != grant["version"]):
        raise name_freed()
    return member


def require_host(stream: RoomStream, token_hash: str | None) -> None:
    if holder(stream, token_hash) is not None:
        raise Refusal("not_allowed", "Only the room's host can do this. Send the host_token.")


def host_token_hash(stream: RoomStream) -> str:
    found: str = orjson.loads(stream.entry_at(1).private)["token"]
    return found
