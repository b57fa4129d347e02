"""The ids of games."""

import secrets
from base64 import b32encode
from hashlib import sha256

from services.eventstore.entries import salt_of
from services.tables.aggregate import TableStream


def new_game_id() -> str:
    return _as_id(secrets.token_bytes(15))


def rematch_id(old: TableStream, attempt: int) -> str:
    """It follows from a private stamp, so the old log needs no word of it."""
    salt = salt_of(old.entry_at(1).stamp) + (f" {attempt}" if attempt else "")
    return _as_id(sha256(f"rematch {salt}".encode()).digest()[:15])


def _as_id(random: bytes) -> str:
    # Letters and digits only: an id must never look like a command-line flag.
    return b32encode(random).decode().lower()
