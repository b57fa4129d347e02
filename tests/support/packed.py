"""Packing a game now, as a worker would in time."""

import asyncio

from services.backend import Backend
from services.eventstore.redis.connections import at_url
from services.settings import Settings
from tests.support.servers import PATIENCE


def pack(redis_url, *game_ids):
    async def run():
        async with Backend(Settings(), at_url(redis_url, PATIENCE)) as backend:
            for game_id in game_ids:
                await backend.packer.pack(game_id)
            assert await backend.packer.unpacked(game_ids) == []

    asyncio.run(run())
