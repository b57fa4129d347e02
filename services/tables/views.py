"""What each viewer is given of a table at one version, as JSON that is encoded once."""

import orjson

from domain.ruleset import Json, Viewer
from domain.table.views import common_view, events_for, is_public, own_view
from services.tables.aggregate import VersionedTable


class _Encoded:
    __slots__ = ("common", "is_public", "views")

    def __init__(self, step: VersionedTable) -> None:
        # Left open, for a viewer's own fields.
        self.common = orjson.dumps(common_view(step.state))[:-1]
        self.is_public = all(is_public(step.state.ruleset, event) for event in step.events)
        self.views: dict[Viewer, bytes] = {}
        step.memo = self


def view_json(step: VersionedTable, viewer: Viewer) -> bytes:
    encoded: _Encoded = step.memo or _Encoded(step)
    if (view := encoded.views.get(viewer)) is None:
        own = orjson.dumps(own_view(step.state, viewer))
        view = encoded.views[viewer] = b"%b,%b" % (encoded.common, own[1:])
    return view


def events_json(step: VersionedTable, viewer: Viewer) -> bytes:
    """The step's events as this viewer may see them."""
    if (step.memo or _Encoded(step)).is_public:
        return step.entry.events
    return orjson.dumps(events_for(step.state.ruleset, step.events, viewer))


def view_json_with(step: VersionedTable, viewer: Viewer, more: Json) -> bytes:
    return b"%b,%b" % (view_json(step, viewer)[:-1], orjson.dumps(more)[1:])


def view_and_events_json(step: VersionedTable, viewer: Viewer) -> bytes:
    return b'%b,"events":%b}' % (view_json(step, viewer)[:-1], events_json(step, viewer))
