"""Every setting, read from `TABLEE_*` variables."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.wire import OneOf


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLEE_", env_ignore_empty=True, frozen=True)

    redis_url: SecretStr | None = None
    redis_timeout_seconds: float = Field(3, gt=0, allow_inf_nan=False)
    data: Path = Path("tablee-data")
    cache_megabytes: float = Field(64, ge=0, allow_inf_nan=False)
    lease_seconds: float = Field(3, gt=0, allow_inf_nan=False)
    log_level: Annotated[str, OneOf(("debug", "info", "warning", "error"))] = "info"
