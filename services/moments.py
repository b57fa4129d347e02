"""A table just after one step, and what each viewer is given of it, encoded once."""

import orjson

from domain.game import Json, Viewer
from domain.table.state import Table
from domain.table.views import common_view, events_for, own_view


class Moment:
    __slots__ = ("_common", "_views", "events", "stamp", "table")

    def __init__(self, table: Table, events: list[Json], stamp: str) -> None:
        self.table = table
        self.events = events
        self.stamp = stamp
        self._common = b""
        self._views: dict[Viewer, bytes] = {}

    def view_json(self, viewer: Viewer) -> bytes:
        if (view := self._views.get(viewer)) is None:
            self._common = self._common or orjson.dumps(common_view(self.table))
            view = self._views[viewer] = _merged(self._common, own_view(self.table, viewer))
        return view

    def view_json_with(self, viewer: Viewer, more: Json) -> bytes:
        return _merged(self.view_json(viewer), more)

    def events_for(self, viewer: Viewer) -> list[Json]:
        return events_for(self.table.game, self.events, viewer)


def _merged(encoded_object: bytes, more: Json) -> bytes:
    return b"%b,%b" % (encoded_object[:-1], orjson.dumps(more)[1:])
