"""A step as its game's stream holds it."""

from typing import NamedTuple

from typing_extensions import TypedDict


class Private(TypedDict, total=False):
    """What rides with a step and is never shown."""

    # In the first step: the format of the whole stream.
    format: int
    # The hash of the token that this step gave out.
    token: str
    # Hashes of the idempotency key and of the request that made this step.
    key: str
    body: str
    # The id of the request that this step follows from, for logs.
    request: str


class Entry(NamedTuple):
    # Of the step's last event. The entry's id is "<version>-0".
    version: int
    # Random. If Redis loses writes, another history can reach the same version, but not the same stamp.
    stamp: str
    # A JSON array of whole events, and a JSON `Private`.
    events: bytes
    private: bytes
