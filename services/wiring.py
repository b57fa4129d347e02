"""The one place that puts the parts of a process together."""

from dataclasses import dataclass

from services.desk import Desk
from services.games import Games
from services.live import Live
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


def open_games(settings: Settings, source: RedisSource) -> Games:
    return Games(Store(source), cache_bytes=int(settings.cache_megabytes * 2**20))


def open_service(settings: Settings, source: RedisSource) -> Service:
    games = open_games(settings, source)
    return Service(settings, games, Desk(games), Live(games))
