"""A Redis with an API process, as the commands that move games see it."""

from tests.support import keys
from tests.support.commands import tablee


class House:
    def __init__(self, redis, api):
        self.redis, self.http, self.url = redis.client, api.http, redis.url

    def run(self, *arguments, status=0, input=None):
        result = tablee(*arguments, input=input, redis_url=self.url)
        assert result.exit_code == status, result.output
        return result

    def contents(self):
        read = {
            b"stream": self.redis.xrange,
            b"zset": lambda key: self.redis.zrange(key, 0, -1, withscores=True),
            b"hash": self.redis.hgetall,
            b"string": self.redis.get,
        }
        of_games = set(self.redis.keys("tablee:*")) - {
            b"tablee:heartbeat",
            b"tablee:processes",
            b"tablee:removals",
            keys.FEED.encode(),
        }
        return {key: read[self.redis.type(key)](key) for key in of_games}


def exported(house, table, folder):
    house.run("export", table.id, "--to", folder)
    return folder / f"{table.id}.jsonl"


def alter(redis, game_id, old, new):
    """Changes stored events, and keeps their stamps."""
    rows = redis.xrange(key := keys.stream(game_id))
    assert any(old in fields[b"events"] for _, fields in rows)
    redis.delete(key)
    for entry_id, fields in rows:
        redis.xadd(key, {**fields, b"events": fields[b"events"].replace(old, new)}, id=entry_id)
