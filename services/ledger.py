"""One game's stream as a process has read it, with the state and the credentials that follow from it."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import orjson

from domain.errors import Refusal, Unreadable
from domain.ruleset import Json, Viewer
from domain.table.events import FORMAT
from domain.table.evolve import evolve_all, replay
from domain.table.state import Table
from services.credentials import RetryKey
from services.moments import Moment
from services.store.entries import Entry, Private

_VERSION = attrgetter("version")
# Measured overheads in bytes, beyond the JSON itself: of a state with its views, and of a step.
_BASE_WEIGHT = 20_000
_STEP_WEIGHT = 550
# A state is kept this often, so that no past view costs more than replaying so many events.
_CHECKPOINT_EVENTS = 256


class Holder(NamedTuple):
    """Whom a token was given to: a seat, or the host when that is None."""

    seat: int | None
    since: int


class Ledger:
    """Only ever grows. If Redis turns out to hold another history, a new ledger replaces it."""

    head: Moment

    def __init__(self, game_id: str, entries: Sequence[Entry]) -> None:
        self.id = game_id
        self.entries: list[Entry] = []
        self.weight = _BASE_WEIGHT
        # The id of the request that the latest step follows from.
        self.request: str | None = None
        self._holders: dict[str, Holder] = {}
        self._receipts: dict[str, tuple[str, int]] = {}
        self._checkpoints: list[Table] = []
        self._read(entries)

    def catch_up(self, entries: Sequence[Entry]) -> bool:
        """Takes in the end of the stream. False means that it is not a continuation of this history."""
        known = bisect_left(entries, self.head.table.version + 1, key=_VERSION)
        if known == 0 or not self.holds(entries[known - 1].version, entries[known - 1].stamp):
            return False
        if known < len(entries):
            if entries[known - 1].stamp != self.head.stamp:
                return False
            self._read(entries[known:])
        return True

    def add(self, entry: Entry, private: Private, moment: Moment) -> None:
        """Takes in the step that follows the head."""
        if "token" in private:
            first = moment.events[0]
            self._holders[private["token"]] = Holder(first.get("seat"), first["version"])
        if "key" in private:
            self._receipts[private["key"]] = (private["body"], entry.version)
        if not self._checkpoints or entry.version >= self._checkpoints[-1].version + _CHECKPOINT_EVENTS:
            self._checkpoints.append(moment.table)
        self.request = private.get("request")
        self.entries.append(entry)
        self.weight += len(entry.events) + _STEP_WEIGHT
        self.head = moment

    def holds(self, version: int, stamp: str) -> bool:
        index = self._index_of(version)
        return index < len(self.entries) and self.entries[index].stamp == stamp

    def events(self, after: int = 0, limit: int | None = None) -> list[Json]:
        start = self._index_of(after + 1)
        stop = None if limit is None else self._index_of(after + limit) + 1
        events = (event for entry in self.entries[start:stop] for event in orjson.loads(entry.events))
        return [event for event in events if event["version"] > after][:limit]

    def entry_at(self, version: int) -> Entry:
        """The step that holds this event."""
        return self.entries[self._index_of(version)]

    def moment_at(self, version: int) -> Moment:
        entry = self.entry_at(version)
        if entry.stamp == self.head.stamp:
            return self.head
        start = self._checkpoints[bisect_left(self._checkpoints, entry.version + 1, key=_VERSION) - 1]
        table = evolve_all(start, self.events(start.version, entry.version - start.version))
        return Moment(table, orjson.loads(entry.events), entry)

    def earlier_answer(self, retry: RetryKey | None) -> Moment | None:
        """The step that this same request made before, if it made one."""
        if retry is None or (receipt := self._receipts.get(retry.key)) is None:
            return None
        retry.require_same_request(receipt[0])
        return self.moment_at(receipt[1])

    def given_to(self, token_hash: str | None) -> Holder:
        """Whom the token was made for, even if it has ended since."""
        if token_hash is None:
            raise Refusal("bad_token", "Send your token in the header Authorization: Bearer <token>.")
        if (holder := self._holders.get(token_hash)) is None:
            raise Refusal(
                "bad_token", "This token is not from this game. Send the one that you were given here."
            )
        return holder

    def holder(self, token_hash: str | None) -> Holder:
        holder = self.given_to(token_hash)
        if holder.seat is not None and self.head.table.seats[holder.seat].joined != holder.since:
            raise Refusal("bad_token", "This token ended when you left the table. Join again for a new one.")
        return holder

    def viewer(self, token_hash: str | None) -> Viewer:
        return None if token_hash is None else self.holder(token_hash).seat

    def _index_of(self, version: int) -> int:
        return bisect_left(self.entries, version, key=_VERSION)

    def _read(self, entries: Sequence[Entry]) -> None:
        try:
            for entry in entries:
                events, private = orjson.loads(entry.events), orjson.loads(entry.private)
                if self.entries:
                    moment = Moment(evolve_all(self.head.table, events), events, entry, self.head.stamp)
                else:
                    moment = Moment(self._begin(events, private), events, entry)
                if moment.table.version != entry.version:
                    raise Unreadable(f"the step filed under version {entry.version} does not end there")
                self.add(entry, private, moment)
        except (ValueError, LookupError, TypeError, AttributeError, AssertionError) as error:
            # The error's own words could hold a hidden card.
            raise Unreadable(f"a stored event is damaged ({type(error).__name__})") from None

    def _begin(self, events: list[Json], private: Private) -> Table:
        if (stored_format := private.get("format")) != FORMAT:
            raise Unreadable(f"unknown format {stored_format!r}: a later release may have written it")
        return replay(self.id, events)
