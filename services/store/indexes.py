"""The sorted sets that a table is in: all follow from its state."""

from collections.abc import Iterable, Mapping

from domain.instants import to_ms
from domain.table import clocks
from domain.table.clocks import Queue
from domain.table.state import Table
from services.store import keys

# A sorted set's key, a member, and its score or None to remove it.
IndexChange = tuple[str, str, int | None]

_DUE_KEYS = {queue: keys.due(queue) for queue in clocks.QUEUES}


def first_entries(table: Table) -> list[IndexChange]:
    return due_changes(table.id, clocks.due(table), clocks.QUEUES) + status_entries(table)


def due_changes(game_id: str, due: Mapping[Queue, int], queues: Iterable[Queue]) -> list[IndexChange]:
    return [(_DUE_KEYS[queue], game_id, due.get(queue)) for queue in queues]


def status_changes(before: Table, after: Table) -> list[IndexChange]:
    return [*((key, member, None) for key, member, _ in status_entries(before)), *status_entries(after)]


def status_entries(table: Table) -> list[IndexChange]:
    entries: list[IndexChange] = [(keys.by_status(table.status), table.id, to_ms(table.at))]
    if table.settings["listed"]:
        entries.append((keys.lobby(table.ruleset.name, table.status), lobby_position(table), 0))
    return entries


def lobby_position(table: Table) -> str:
    """Sorts by time of creation, and serves as the lobby's cursor."""
    return f"{to_ms(table.created_at):015}.{table.id}"
