"""Who may read what of a table."""

from domain.errors import Refusal
from domain.ruleset import Viewer
from domain.table.state import Table
from services.tables import tokens
from services.tables.aggregate import TableStream


def require_ended(table: Table, wish: str) -> None:
    if not table.has_ended:
        raise Refusal("not_finished", f"{wish} once the game has ended.")


def require_whole_game(table: Table, viewer: Viewer) -> None:
    if table.room is not None and viewer is not None:
        raise Refusal("not_allowed", "At a room's table, only the host sees the log or another seat's play.")


def chosen_viewer(stream: TableStream, token_hash: str | None, seat: int | None) -> Viewer:
    """The token's seat, or the seat that is asked for once the game has ended."""
    own, table = tokens.viewer(stream, token_hash), stream.head.state
    if seat is None:
        return own
    table.require_seat(seat)
    if seat != own:
        require_whole_game(table, own)
    require_ended(table, "Look through a seat's eyes")
    return seat
