"""The one place that puts the parts of a process together."""

from dataclasses import dataclass

from starlette.types import Scope

from services.desk import Desk
from services.games import Games
from services.limits.addresses import client_address
from services.limits.rates import Rate
from services.limits.tables import TableLimits
from services.limits.watchers import Watchers
from services.live import Live
from services.monitoring.traffic import Traffic
from services.settings import Settings
from services.store.source import RedisSource
from services.store.store import Store


@dataclass(frozen=True)
class Service:
    """What an API process serves requests with."""

    settings: Settings
    games: Games
    desk: Desk
    live: Live
    traffic: Traffic
    watchers: Watchers
    solves: Rate

    def address_of(self, scope: Scope) -> str:
        return client_address(scope, self.settings.trusted_proxies)


def open_games(settings: Settings, source: RedisSource) -> Games:
    return Games(Store(source), cache_bytes=int(settings.cache_megabytes * 2**20))


def open_service(settings: Settings, source: RedisSource) -> Service:
    games = open_games(settings, source)
    table_limits = TableLimits(games.store.link, settings.creates_per_minute, settings.store_full_percent)
    return Service(
        settings,
        games,
        Desk(games, table_limits, settings.leaves_per_seat),
        Live(games),
        Traffic(logs_requests=settings.log_level == "debug"),
        Watchers(settings.streams_per_address),
        Rate("solve calls", settings.solves_per_minute),
    )
