"""Every Redis key that Tablée writes. RQ keeps its own under `rq:`, and none of those matters."""

# Hash: for each game, the leases taken since its last append.
ATTEMPTS = "tablee:attempts"
# Channel: "<game id> <origin>" for each change to a stream.
CHANGES = "tablee:changes"
# RQ's set of its workers' hashes, and the one field that we add to each of those.
WORKERS = "rq:workers"
CLOCK_OFFSET_FIELD = "tablee_clock_offset"


def stream(game_id: str) -> str:
    """Stream: one entry a step."""
    return f"tablee:game:{game_id}"


def due(queue: str) -> str:
    """Sorted set: game ids, by when this queue must look at them."""
    return f"tablee:due:{queue}"


def by_status(status: str) -> str:
    """Sorted set: game ids, by when they reached this status."""
    return f"tablee:status:{status}"


def lobby(game: str, status: str) -> str:
    """Sorted set: the lobby positions of listed tables, all at score 0."""
    return f"tablee:lobby:{game}:{status}"


def claim(key_hash: str) -> str:
    """String, kept for a day: the game that was created with an idempotency key."""
    return f"tablee:claim:{key_hash}"


def creates(address_hash: str) -> str:
    """Sorted set, kept for a minute: the tables that one client address has made, by when."""
    return f"tablee:creates:{address_hash}"
