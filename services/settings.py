"""Every setting, read from `TABLEE_*` variables. docs/settings.md says what each one does."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from domain.wire import OneOf

Network = IPv4Network | IPv6Network

_HOST_AND_PORT = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+)):([0-9]{1,5})")
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*@?#]+")


def _items(value: object) -> list[str]:
    if not isinstance(value, str):
        raise ValueError("give one text, with commas between its items")
    return [item.strip() for item in value.split(",") if item.strip()]


def _sentinels(value: object) -> list[tuple[str, int]]:
    found = [_HOST_AND_PORT.fullmatch(item) for item in _items(value)]
    if not all(each and 0 < int(each[3]) < 2**16 for each in found):
        raise ValueError("write each Sentinel as host:port, with commas between")
    return [(each[1] or each[2], int(each[3])) for each in found if each]


def _networks(value: object) -> list[Network]:
    return [ip_network(item, strict=False) for item in _items(value)]


def _origins(value: object) -> list[str]:
    origins = [item.lower().removesuffix("/") for item in _items(value)]
    if not all(map(_ORIGIN.fullmatch, origins)):
        raise ValueError("write each origin like https://example.org, with no path, or * for all")
    return origins


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TABLEE_",
        env_ignore_empty=True,
        frozen=True,
        validate_default=False,
        hide_input_in_errors=True,
    )

    redis_url: SecretStr | None = None
    redis_timeout_seconds: float = Field(3, gt=0, allow_inf_nan=False)
    sentinels: Annotated[tuple[tuple[str, int], ...], NoDecode, BeforeValidator(_sentinels)] = ()
    sentinel_master: str = "tablee"
    sentinel_password: SecretStr | None = None
    redis_password: SecretStr | None = None
    data: Path = Path("tablee-data")

    cache_megabytes: float = Field(64, ge=0, allow_inf_nan=False)
    lease_seconds: float = Field(3, gt=0, allow_inf_nan=False)
    log_level: Annotated[str, OneOf(("debug", "info", "warning", "error"))] = "info"

    # 0 turns a limit off.
    creates_per_minute: int = Field(1200, ge=0, le=10**9)
    solves_per_minute: int = Field(3000, ge=0, le=10**9)
    streams_per_address: int = Field(3000, ge=0)
    leaves_per_seat: int = Field(100, ge=0)
    store_full_percent: int = Field(80, ge=0, le=100)
    retention_days: float = Field(0, ge=0, allow_inf_nan=False)
    trusted_proxies: Annotated[tuple[Network, ...], NoDecode, BeforeValidator(_networks)] = ()
    cors_origins: Annotated[tuple[str, ...], NoDecode, BeforeValidator(_origins)] = ()
