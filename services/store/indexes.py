"""The sorted sets that a table is in: all follow from its state."""

from domain.instants import to_ms
from domain.table import clocks
from domain.table.state import Table
from services.store import keys

# A sorted set's key, a member, and its score or None to remove it.
IndexChange = tuple[str, str, int | None]

_DUE_KEYS = {queue: keys.due(queue) for queue in clocks.QUEUES}


def index_changes(before: Table | None, after: Table) -> list[IndexChange]:
    changes = due_changes(after.id, after)
    if before is None or before.status != after.status:
        if before is not None:
            changes += [(key, member, None) for key, member, _ in status_entries(before)]
        changes += status_entries(after)
    return changes


def due_changes(game_id: str, table: Table | None) -> list[IndexChange]:
    due = {} if table is None else clocks.due(table)
    return [(key, game_id, due.get(queue)) for queue, key in _DUE_KEYS.items()]


def status_entries(table: Table) -> list[IndexChange]:
    entries: list[IndexChange] = [(keys.by_status(table.status), table.id, to_ms(table.at))]
    if table.settings["listed"]:
        entries.append((keys.lobby(table.game.name, table.status), lobby_position(table), 0))
    return entries


def lobby_position(table: Table) -> str:
    """Sorts by time of creation, and serves as the lobby's cursor."""
    return f"{to_ms(table.created_at):015}.{table.id}"
