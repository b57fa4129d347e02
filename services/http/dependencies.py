"""What an API process serves requests with. services/wiring.py builds it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from starlette.types import Scope

from domain.room.state import Room
from domain.table.state import Table
from services.eventstore.feed import Feed
from services.eventstore.subscriptions import Subscriptions
from services.limits.addresses import client_address
from services.limits.keys import SecretKey
from services.limits.rates import RateLimit
from services.limits.watchers import Watchers
from services.monitoring.figures import FigureReader
from services.monitoring.traffic import Traffic
from services.reviews.service import ReviewService
from services.rooms.aggregate import RoomRepository
from services.rooms.commands import RoomService
from services.rooms.seats import RoomSeats
from services.settings import Settings
from services.tables.aggregate import TableRepository
from services.tables.commands import TableService
from services.tables.forks import ForkService
from services.tables.seekers import SeekerTracker
from services.tables.seeking import Matchmaker
from services.tables.tokens import TokenCheck


@dataclass(frozen=True)
class Dependencies:
    settings: Settings
    repository: TableRepository
    token_check: TokenCheck
    tables: TableService
    forks: ForkService
    reviews: ReviewService
    matchmaker: Matchmaker
    seekers: SeekerTracker
    feed: Feed
    subscriptions: Subscriptions[Table]
    rooms: RoomRepository
    room_service: RoomService
    room_seats: RoomSeats
    room_subscriptions: Subscriptions[Room]
    figures: FigureReader
    traffic: Traffic
    watchers: Watchers
    solves: RateLimit
    admin_key: SecretKey
    create_key: SecretKey
    # Runs the background tasks, and closes the connections to Redis at its end.
    lifespan: Callable[[], AbstractAsyncContextManager[None]]
    # For when the process stops taking requests.
    drain: Callable[[], None]

    def address_of(self, scope: Scope) -> str:
        return client_address(scope, self.settings.trusted_proxies)
