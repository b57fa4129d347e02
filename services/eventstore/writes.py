"""What a write to a stream stores beside its steps, and the conditions that it can have."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from services.eventstore.aggregate import IndexEntry


class Claim(NamedTuple):
    """A create's idempotency key, which no other stream may take for a while."""

    key_hash: str
    lifetime_ms: int


class Projection(NamedTuple):
    """What an append writes beside its steps."""

    # For each due set that changes, the new time, or None to leave the set.
    due: Mapping[str, int | None] = {}
    indexes: Sequence[IndexEntry] = ()
    summary: bytes = b""
    feed_record: bytes | None = None


class Timing(NamedTuple):
    """What an append checks against the store's clock."""

    decided_at: int
    # For a deadline: the end of the latest outage that was known when it was decided.
    resumed: int | None = None


class Guard(NamedTuple):
    """Another stream, which must still end at this stamp."""

    key: str
    stamp: str
