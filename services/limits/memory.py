"""How full Redis is. Its last part is kept for the moves of games that people are playing."""

from services.eventstore.redis.client import PipelinedClient
from services.eventstore.redis.info import Memory, info, memory_in


class StoreMemory:
    def __init__(self, client: PipelinedClient, full_percent: int) -> None:
        self._client = client
        self.full_percent = full_percent

    async def limited(self) -> Memory | None:
        """None where there is no limit to keep to, or Redis will not say."""
        memory = memory_in(await info(self._client, "memory")) if self.full_percent else None
        return memory if memory is not None and memory.limit is not None else None

    async def has_space(self, extra_bytes: int = 0) -> bool:
        """Whether so much more would leave the kept part free."""
        memory = await self.limited()
        return memory is None or not memory._replace(used=memory.used + extra_bytes).has_reached(
            self.full_percent
        )
