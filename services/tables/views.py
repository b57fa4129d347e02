"""What each viewer is given of a table at one version, as JSON that is encoded once."""

import orjson

from domain.ruleset import Json, Viewer
from domain.table.views import common_view, events_for, is_public, own_view
from services.tables.aggregate import VersionedTable


class _Encoded:
    """The fields of its views, without their braces. Slicing also lets go of orjson's working buffer."""

    __slots__ = ("common", "is_public", "own")

    def __init__(self, step: VersionedTable) -> None:
        self.common = orjson.dumps(common_view(step.state))[1:-1]
        self.own: dict[Viewer, bytes] = {}
        self.is_public: bool | None = None
        step.memo = self


def view_json(step: VersionedTable, viewer: Viewer, more: bytes = b"") -> bytes:
    """`more` holds further fields, each after a comma."""
    encoded: _Encoded = step.memo or _Encoded(step)
    if (own := encoded.own.get(viewer)) is None:
        own = encoded.own[viewer] = orjson.dumps(own_view(step.state, viewer))[1:-1]
    return b"{%b,%b%b}" % (encoded.common, own, more)


def events_json(step: VersionedTable, viewer: Viewer) -> bytes:
    """The step's events as this viewer may see them."""
    encoded, ruleset = step.memo or _Encoded(step), step.state.ruleset
    if encoded.is_public is None:
        encoded.is_public = all(is_public(ruleset, event) for event in step.events)
    return step.entry.events if encoded.is_public else orjson.dumps(events_for(ruleset, step.events, viewer))


def view_json_with(step: VersionedTable, viewer: Viewer, more: Json) -> bytes:
    return view_json(step, viewer, b"," + orjson.dumps(more)[1:-1])


def view_and_events_json(step: VersionedTable, viewer: Viewer) -> bytes:
    return view_json(step, viewer, b',"events":' + events_json(step, viewer))
