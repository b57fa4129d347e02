"""Ways in which a stored game gets damaged. Stamps stay as they are, so no cache notices."""

from tests.support import keys


def edit_rows(redis, game_id, edit):
    """`edit` gets each row's version and fields, and gives its new fields, or None to drop it."""
    rows = redis.xrange(key := keys.stream(game_id))
    with redis.pipeline() as pipeline:
        pipeline.delete(key)
        for row_id, fields in rows:
            if (edited := edit(int(row_id[:-2]), fields)) is not None:
                pipeline.xadd(key, edited, id=row_id)
        pipeline.execute()


def garble(redis, game_id, version, events=b"\xff{garbled"):
    """Overwrites the events of the step that ends at this version."""
    edit_rows(redis, game_id, lambda at, fields: {**fields, b"events": events} if at == version else fields)
