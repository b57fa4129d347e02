"""Whom a token stands for at a table: a seat, or the host, who sees what a spectator sees."""

from domain.errors import Refusal
from domain.ruleset import Json, Viewer
from services.tables.aggregate import TableStream


def holder(stream: TableStream, token_hash: str | None) -> Viewer:
    """Refuses a token that is missing, wrong or ended."""
    grant = _grant(stream, token_hash)
    seat: Viewer = grant.get("seat")
    if seat is not None and stream.head.state.seats[seat].joined != grant["version"]:
        raise Refusal("bad_token", "This token ended when you left the table. Join again for a new one.")
    return seat


def first_holder(stream: TableStream, token_hash: str | None) -> Viewer:
    """Whom the token was made for, even if it has ended since."""
    return _grant(stream, token_hash).get("seat")


def viewer(stream: TableStream, token_hash: str | None) -> Viewer:
    """For reads, which need no token."""
    return None if token_hash is None else holder(stream, token_hash)


def seat_of(stream: TableStream, token_hash: str | None) -> int:
    if (seat := holder(stream, token_hash)) is None:
        raise Refusal(
            "not_allowed", "The host_token holds no seat. Join the table, and send the token you get."
        )
    return seat


def _grant(stream: TableStream, token_hash: str | None) -> Json:
    if token_hash is None:
        raise Refusal("bad_token", "Send your token in the header Authorization: Bearer <token>.")
    if (grant := stream.grants.get(token_hash)) is None:
        raise Refusal("bad_token", "This token is not from this game. Send the one that you were given here.")
    return grant
