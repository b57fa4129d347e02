"""At a room's table nobody joins: each member claims the seat that the room gave it."""

from domain.errors import Refusal, illegal
from domain.table.commands import ClaimSeat, ReleaseSeat
from domain.table.events import TableFact
from domain.table.state import PEOPLE, Table

MAX_CLAIMS = 200


def not_seated(why: str) -> Refusal:
    return Refusal("not_seated", f"{why} Wait until the room's view gives you a table.")


def require_no_room(table: Table, what: str) -> None:
    if table.room is not None:
        raise Refusal("not_allowed", f"This table belongs to a room, so it takes no {what}.")


def decide_claim(table: Table, command: ClaimSeat | ReleaseSeat) -> TableFact | None:
    if table.room is None:
        raise Refusal("not_allowed", "Only the seats at a room's table are claimed.")
    if table.has_ended:
        raise not_seated("Your game has ended.")
    seat = table.seats[command.seat]
    if isinstance(command, ReleaseSeat):
        return {"type": "seat_released", "seat": command.seat} if seat.holder else None
    if seat.player not in PEOPLE:
        raise not_seated("The host has removed you from this game.")
    if seat.claims >= MAX_CLAIMS and seat.holder == command.holder:
        raise illegal(
            "claim_limit", f"A seat gives out {MAX_CLAIMS} tokens a game. Keep the one that you get."
        )
    return {"type": "seat_claimed", "seat": command.seat, "holder": command.holder}
