"""What each viewer is given of a table at one version, as JSON that is encoded once."""

import orjson

from domain.ruleset import Json, Viewer
from domain.table.views import common_view, events_for, is_public, own_view, view_for
from domain.words.language import Lang
from domain.words.narrator import Narrator
from services.tables.aggregate import VersionedTable


class _Encoded:
    """The fields of its views, without their braces. Slicing also lets go of orjson's working buffer."""

    __slots__ = ("common", "is_public", "own", "worded")

    def __init__(self, step: VersionedTable) -> None:
        self.common = orjson.dumps(common_view(step.state))[1:-1]
        self.own: dict[Viewer, bytes] = {}
        self.is_public: bool | None = None
        self.worded: dict[Lang, _Worded] = {}
        step.memo = self


class _Worded:
    """The same in one language. Its narrator keeps only what is public, so all viewers share it."""

    __slots__ = ("_common", "_narrator", "_own", "_public_events")

    def __init__(self, step: VersionedTable, encoded: _Encoded, lang: Lang) -> None:
        self._common = orjson.loads(b"{%b}" % encoded.common)
        self._narrator: Narrator = step.state.ruleset.narrator(
            lang, self._common | own_view(step.state, None)
        )
        self._own: dict[Viewer, bytes] = {}
        self._public_events: bytes | None = None
        encoded.worded[lang] = self

    def own(self, step: VersionedTable, viewer: Viewer) -> bytes:
        if (own := self._own.get(viewer)) is None:
            fields = own_view(step.state, viewer)
            fields |= self._narrator.view_words(self._common | fields)
            own = self._own[viewer] = orjson.dumps(fields)[1:-1]
        return own

    def events(self, step: VersionedTable, viewer: Viewer, are_public: bool) -> bytes:
        if not are_public:
            return orjson.dumps(self._narrator.with_text(events_for(step.state.ruleset, step.events, viewer)))
        if self._public_events is None:
            self._public_events = orjson.dumps(self._narrator.with_text(step.events))[1:-1]
        return b"[%b]" % self._public_events


def view_json(step: VersionedTable, viewer: Viewer, lang: Lang | None = None, more: bytes = b"") -> bytes:
    """`more` holds further fields, each after a comma."""
    encoded: _Encoded = step.memo or _Encoded(step)
    if lang:
        own = (encoded.worded.get(lang) or _Worded(step, encoded, lang)).own(step, viewer)
    elif not (own := encoded.own.get(viewer, b"")):
        own = encoded.own[viewer] = orjson.dumps(own_view(step.state, viewer))[1:-1]
    return b"{%b,%b%b}" % (encoded.common, own, more)


def events_json(step: VersionedTable, viewer: Viewer, lang: Lang | None = None) -> bytes:
    """The step's events as this viewer may see them."""
    encoded: _Encoded = step.memo or _Encoded(step)
    ruleset = step.state.ruleset
    if encoded.is_public is None:
        encoded.is_public = all(is_public(ruleset, event) for event in step.events)
    if lang:
        return (encoded.worded.get(lang) or _Worded(step, encoded, lang)).events(
            step, viewer, encoded.is_public
        )
    return step.entry.events if encoded.is_public else orjson.dumps(events_for(ruleset, step.events, viewer))


def with_text(events: list[Json], start: VersionedTable, lang: Lang) -> list[Json]:
    """Adds words to a viewer's page of events. `start` is the first event's step, or the step before."""
    return start.state.ruleset.narrator(lang, view_for(start.state, None)).with_text(events)


def view_json_with(step: VersionedTable, viewer: Viewer, lang: Lang | None, more: Json) -> bytes:
    return view_json(step, viewer, lang, b"," + orjson.dumps(more)[1:-1])


def view_and_events_json(step: VersionedTable, viewer: Viewer, lang: Lang | None = None) -> bytes:
    return view_json(step, viewer, lang, b',"events":' + events_json(step, viewer, lang))
