"""A table just after one step, and what each viewer is given of it, encoded once."""

import orjson

from domain.ruleset import Json, Viewer
from domain.table import clocks
from domain.table.state import Table
from domain.table.views import common_view, events_for, own_view
from services.store.entries import Entry


class Moment:
    __slots__ = (
        "_common",
        "_due",
        "_is_public",
        "_stored_events",
        "_views",
        "events",
        "follows",
        "stamp",
        "table",
    )

    def __init__(self, table: Table, events: list[Json], entry: Entry, follows: str | None = None) -> None:
        self.table = table
        self.events = events
        self.stamp = entry.stamp
        # The stamp of the step before, where that is at hand.
        self.follows = follows
        self._due: dict[clocks.Queue, int] | None = None
        self._common = b""
        self._stored_events = entry.events
        self._is_public: bool | None = None
        self._views: dict[Viewer, bytes] = {}

    @property
    def due(self) -> dict[clocks.Queue, int]:
        if self._due is None:
            self._due = clocks.due(self.table)
        return self._due

    def view_json(self, viewer: Viewer) -> bytes:
        if (view := self._views.get(viewer)) is None:
            self._common = self._common or orjson.dumps(common_view(self.table))[:-1]
            own = orjson.dumps(own_view(self.table, viewer))
            view = self._views[viewer] = b"%b,%b" % (self._common, own[1:])
        return view

    def view_json_with(self, viewer: Viewer, more: Json) -> bytes:
        return b"%b,%b" % (self.view_json(viewer)[:-1], orjson.dumps(more)[1:])

    def view_and_events_json(self, viewer: Viewer) -> bytes:
        return b'%b,"events":%b}' % (self.view_json(viewer)[:-1], self.events_json(viewer))

    def events_json(self, viewer: Viewer) -> bytes:
        """The step's events as this viewer may see them."""
        ruleset = self.table.ruleset
        if self._is_public is None:
            self._is_public = ruleset.public.issuperset([event["type"] for event in self.events])
        return (
            self._stored_events if self._is_public else orjson.dumps(events_for(ruleset, self.events, viewer))
        )
