"""A table as the event store sees it."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import orjson

from domain.instants import to_ms
from domain.table import clocks
from domain.table.commands import Command
from domain.table.decide import decide
from domain.table.events import LAST_EVENTS
from domain.table.evolve import evolve, new_table
from domain.table.revisions import FIRST
from domain.table.state import Table
from services.eventstore.aggregate import IndexEntry
from services.eventstore.entries import Entry
from services.eventstore.repository import Repository
from services.eventstore.stream import LoadedStream, VersionedState
from services.tables import keys
from services.tables.due_sets import DUE_SETS, REPORTS, due_with_background
from services.tables.listing.feed import status_record
from services.tables.listing.summaries import summary_of

TableRepository = Repository[Table, Command]
TableStream = LoadedStream[Table]
VersionedTable = VersionedState[Table]

# A stream that is marked with it is refused by release 0.1.0.
NEWER_FORMAT = 2


class TableAggregate:
    kind = keys.KIND
    due_sets: Collection[str] = (*DUE_SETS, REPORTS.name)
    formats: Collection[int] = (1, NEWER_FORMAT)

    initial = staticmethod(new_table)
    decide = staticmethod(decide)
    evolve = staticmethod(evolve)
    summary = staticmethod(summary_of)
    feed_record = staticmethod(status_record)

    def __init__(self, *, for_worker: bool = False) -> None:
        # Only a worker moves a game to the background: workers of release 0.1.0 would not find it there.
        self._due: Callable[[Table], Mapping[Any, int]] = due_with_background if for_worker else clocks.due

    def due(self, table: Table, /) -> Mapping[Any, int]:
        due = self._due(table)
        # No event can follow the end, so this one is removed by the worker that has done it.
        return due if due or table.room is None or not table.has_ended else {REPORTS.name: to_ms(table.at)}

    def format(self, table: Table, /) -> int:
        """Release 0.1.0 skips settings that it does not know, and would take a fork for its old table."""
        return 1 if table.rules.revision == FIRST.revision and table.forked_at is None else NEWER_FORMAT

    def status(self, table: Table, /) -> str:
        return table.status

    def indexes(self, table: Table, /) -> list[IndexEntry]:
        entries = [IndexEntry(keys.by_status(table.status), table.id, to_ms(table.at))]
        if (tag := table.settings.get("tag")) is not None:
            entries.append(IndexEntry(keys.by_tag(tag), table.id, to_ms(table.at)))
        if table.settings["listed"]:
            entries.append(
                IndexEntry(
                    keys.lobby(table.ruleset.name, table.status),
                    lobby_position(table.created_at, table.id),
                    0,
                )
            )
        return entries


TABLE = TableAggregate()


def has_ended(first: Entry, last: Entry) -> bool:
    """Whether a stream is of a game that has ended, in a format that this release knows. Without a replay."""
    try:
        is_known = orjson.loads(first.private)["format"] in TABLE.formats
        return is_known and orjson.loads(last.events)[-1]["type"] in LAST_EVENTS
    except (ValueError, LookupError, TypeError):
        return False


def lobby_position(created_at: str, game_id: str) -> str:
    """Sorts by time of creation, and serves as the lobby's cursor."""
    return f"{to_ms(created_at):015}.{game_id}"
