"""The one place that puts the parts of a process together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from services.eventstore.leases import DueSets
from services.eventstore.redis.client import PipelinedClient
from services.eventstore.redis.connections import ConnectionFactory
from services.eventstore.repository import Repository
from services.eventstore.store import EventStore
from services.eventstore.subscriptions import Subscriptions
from services.http.dependencies import Dependencies
from services.limits.memory import StoreMemory
from services.limits.rates import Rate
from services.limits.tables import TableLimits
from services.limits.watchers import Watchers
from services.monitoring.figures import FigureReader
from services.monitoring.traffic import Traffic
from services.settings import Settings
from services.tables.aggregate import TABLE, TableRepository
from services.tables.commands import TableService


class Backend:
    """What API processes, workers and commands all use, on one connection to Redis."""

    def __init__(self, settings: Settings, connections: ConnectionFactory) -> None:
        self.settings = settings
        self.connections = connections
        self._client = client = PipelinedClient(connections)
        self.store = EventStore(client, TABLE.kind)
        self.repository: TableRepository = Repository(
            self.store, TABLE, int(settings.cache_megabytes * 2**20)
        )
        self.due_sets = DueSets(client, self.store.clock, round(settings.lease_seconds * 1000), "timers")
        self.memory = StoreMemory(client, settings.store_full_percent)
        self.figures = FigureReader(client)
        limits = TableLimits(client, settings.creates_per_minute, settings.store_full_percent)
        self.tables = TableService(self.repository, limits, settings.leaves_per_seat)

    async def close(self) -> None:
        await self._client.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def api_dependencies(settings: Settings, connections: ConnectionFactory) -> Dependencies:
    backend = Backend(settings, connections)
    backend.repository.observer = subscriptions = Subscriptions(backend.repository, connections)

    @asynccontextmanager
    async def lifespan() -> AsyncIterator[None]:
        async with backend, subscriptions.running():
            yield

    return Dependencies(
        settings,
        backend.repository,
        backend.tables,
        subscriptions,
        backend.figures,
        Traffic(logs_requests=settings.log_level == "debug"),
        Watchers(settings.streams_per_address),
        Rate("solve calls", settings.solves_per_minute),
        lifespan,
    )
