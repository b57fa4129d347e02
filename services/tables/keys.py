"""The Redis keys of tables, beyond those that every aggregate has."""

KIND = "game"


def by_status(status: str) -> str:
    """Sorted set: game ids, by when they reached this status."""
    return f"tablee:status:{status}"


def lobby(game: str, status: str) -> str:
    """Sorted set: the lobby positions of listed tables, all at score 0."""
    return f"tablee:lobby:{game}:{status}"
