"""One stream as a process has read it, with the state that follows from it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import attrgetter, itemgetter
from typing import Any, Generic

import orjson

from domain.errors import Unreadable
from services.eventstore.aggregate import Aggregate, Event, State
from services.eventstore.entries import Entry, Private
from services.eventstore.idempotency import RetryKey

_VERSION = attrgetter("version")
# Measured overheads in bytes, beyond the JSON itself: of a state with its views, and of a step.
_BASE_WEIGHT = 20_000
_STEP_WEIGHT = 550
# A state is kept this often, so that no past state costs more than replaying so many events.
_CHECKPOINT_EVENTS = 256


class VersionedState(Generic[State]):
    """The state just after one step, with that step."""

    __slots__ = ("_events", "due", "entry", "follows", "memo", "stamp", "state", "version")

    def __init__(
        self, state: State, events: list[Event] | None, entry: Entry, follows: str | None = None
    ) -> None:
        self.state = state
        self._events = events
        self.entry = entry
        self.version, self.stamp = entry.version, entry.stamp
        # The stamp of the step before, where that is at hand.
        self.follows = follows
        # Kept once they have been worked out: the due times, and whatever the aggregate's users derive.
        self.due: Mapping[str, int] | None = None
        self.memo: Any = None

    @property
    def events(self) -> list[Event]:
        if self._events is None:
            self._events = orjson.loads(self.entry.events)
        return self._events

    def forget_events(self) -> None:
        """Decoded, they take ten times the memory."""
        self._events = None


class LoadedStream(Generic[State]):
    """Only ever grows. If Redis turns out to hold another history, a new one replaces it."""

    head: VersionedState[State]

    def __init__(self, aggregate: Aggregate[State, Any], stream_id: str, entries: Sequence[Entry]) -> None:
        self.id = stream_id
        self.weight = _BASE_WEIGHT
        # The id of the request that the latest step follows from.
        self.request: str | None = None
        # For the hash of each token, the first event of the step that gave it out.
        self.grants: dict[str, Event] = {}
        # The last version that a rewrite reached, and when the stream was imported. 0 stands for never.
        self.rewritten_through = self.imported_at = 0
        self._aggregate = aggregate
        self._entries: list[Entry] = []
        self._keyed_steps: dict[str, tuple[str | None, int]] = {}
        self._checkpoints: list[tuple[int, State]] = []
        self._forgotten = 0
        self._read(entries)

    def catch_up(self, entries: Sequence[Entry]) -> bool:
        """Takes in the end of the stream. False means that it is not a continuation of this history."""
        known = bisect_left(entries, self.head.version + 1, key=_VERSION)
        if known == 0 or not self.holds(entries[known - 1].version, entries[known - 1].stamp):
            return False
        if known < len(entries):
            if entries[known - 1].stamp != self.head.stamp:
                return False
            self._read(entries[known:])
        return True

    def after(self, events: list[Event], entry: Entry) -> VersionedState[State]:
        """Where a step would lead from the head."""
        state = reduce(self._aggregate.evolve, events, self.head.state)
        return VersionedState(state, events, entry, self.head.stamp)

    def add(self, step: VersionedState[State], private: Private) -> None:
        """Takes in the step that follows the head."""
        if "token" in private:
            self.grants[private["token"]] = step.events[0]
        if "key" in private:
            self._keyed_steps[private["key"]] = (private.get("body"), step.version)
        if "rewritten" in private:
            self.rewritten_through = step.version
        self.imported_at = private.get("imported", self.imported_at)
        if not self._checkpoints or step.version >= self._checkpoints[-1][0] + _CHECKPOINT_EVENTS:
            self._checkpoints.append((step.version, step.state))
        self.request = private.get("request")
        self._entries.append(step.entry)
        self.weight += len(step.entry.events) + _STEP_WEIGHT
        self.head = step

    def forget_past(self) -> None:
        """Keeps only what it takes to go on from the head."""
        self._entries, self._checkpoints = [self.head.entry], [(self.head.version, self.head.state)]
        self._keyed_steps, self.weight = {}, _BASE_WEIGHT
        self._forgotten = self.head.version

    def holds(self, version: int, stamp: str) -> bool:
        return version <= self.head.version and self.entry_at(version).stamp == stamp

    def events(self, after: int = 0, limit: int | None = None) -> list[Event]:
        assert after >= self._forgotten, "these events were not kept"
        start = self._index_of(after + 1)
        stop = None if limit is None else self._index_of(after + limit) + 1
        events = (event for entry in self._entries[start:stop] for event in orjson.loads(entry.events))
        return [event for event in events if event["version"] > after][:limit]

    def entries(self, after: int, count: int) -> list[Entry]:
        assert after >= self._forgotten, "these steps were not kept"
        start = self._index_of(after + 1)
        return self._entries[start : start + count]

    def entry_at(self, version: int) -> Entry:
        """The step that holds this event."""
        return self._entries[self._index_of(version)]

    def state_at(self, version: int) -> VersionedState[State]:
        entry = self.entry_at(version)
        if entry.stamp == self.head.stamp:
            return self.head
        nearest = bisect_left(self._checkpoints, entry.version + 1, key=itemgetter(0)) - 1
        start, state = self._checkpoints[nearest]
        state = reduce(self._aggregate.evolve, self.events(start, entry.version - start), state)
        return VersionedState(state, None, entry)

    def earlier_answer(self, retry: RetryKey | None) -> VersionedState[State] | None:
        """The step that this same request made before, if it made one."""
        if retry is None or (receipt := self._keyed_steps.get(retry.key)) is None:
            return None
        retry.require_same_request(receipt[0])
        return self.state_at(receipt[1])

    def _index_of(self, version: int) -> int:
        return bisect_left(self._entries, version, key=_VERSION)

    def _read(self, entries: Sequence[Entry]) -> None:
        try:
            for entry in entries:
                events, private = orjson.loads(entry.events), orjson.loads(entry.private)
                if events[-1]["version"] != entry.version:
                    raise Unreadable(f"the step filed under version {entry.version} does not end there")
                self.add(self.after(events, entry) if self._entries else self._first(events, entry), private)
            # Readers are sent a lone step as it is, and several as a page from the entries.
            if len(entries) > 1:
                self.head.forget_events()
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
            # The error's own words could hold a secret.
            raise Unreadable(f"a stored event is damaged ({type(error).__name__})") from None

    def _first(self, events: list[Event], entry: Entry) -> VersionedState[State]:
        require_known_format(self._aggregate, orjson.loads(entry.private).get("format"))
        return VersionedState(replay(self._aggregate, self.id, events), events, entry)


def replay(aggregate: Aggregate[State, Any], stream_id: str, events: Sequence[Event]) -> State:
    return reduce(aggregate.evolve, events[1:], aggregate.initial(stream_id, events[0]))


def require_known_format(aggregate: Aggregate[Any, Any], found: object) -> None:
    if type(found) is not int or found not in aggregate.formats:
        raise Unreadable(f"unknown format {found!r:.60}: a later release may have written it")
