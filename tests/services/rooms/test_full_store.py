"""Erasure goes on where no worker can."""

import pytest

from tests.support.redis_data import dump
from tests.support.rooms import HttpRoom
from tests.support.servers import Api, RedisServer, Worker


@pytest.mark.parametrize("is_running", [True, False])
def test_a_member_is_erased_from_its_games_on_a_full_redis(is_running):
    with RedisServer() as redis, Api(redis.url) as api:
        room = HttpRoom(api.http, [{"name": "Marjolaine"}, {"name": "Omar"}])
        with Worker(redis.url):
            room.start()
            if not is_running:
                room.end()
        redis.client.config_set("maxmemory", 1)
        room.host("erase", member=0)
        assert "Marjolaine" not in str(dump(redis.client))
