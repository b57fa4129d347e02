"""The ids of games."""

import secrets
from hashlib import sha256

from domain.table.state import as_id
from services.eventstore.entries import salt_of
from services.tables.aggregate import TableStream


def new_game_id() -> str:
    return as_id(secrets.token_bytes(15))


def rematch_id(old: TableStream, attempt: int) -> str:
    """It follows from a private stamp, so the old log needs no word of it."""
    salt = salt_of(old.entry_at(1).stamp) + (f" {attempt}" if attempt else "")
    return as_id(sha256(f"rematch {salt}".encode()).digest()[:15])
