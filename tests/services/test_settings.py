import os
import re
from ipaddress import ip_network
from pathlib import Path

import pytest

from services.settings import Settings
from tablee.connecting import read_settings
from tests.support.commands import is_one_line

PAGE = Path(__file__).parents[2] / "docs/settings.md"


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("TABLEE_")]:
        monkeypatch.delenv(name)


def test_the_page_has_every_setting_with_its_true_default(monkeypatch):
    rows = re.findall(r"^\| `(TABLEE_\w+)` \| (?:`(.+?)`|none) \|", PAGE.read_text(), re.MULTILINE)
    assert sorted(name for name, _ in rows) == sorted(
        f"TABLEE_{name.upper()}" for name in Settings.model_fields
    )
    defaults = Settings().model_dump()
    for name, default in rows:
        monkeypatch.setenv(name, default)
        assert default or defaults[name.removeprefix("TABLEE_").lower()] in (None, ())
    assert Settings().model_dump() == defaults


def test_lists_are_written_with_commas(monkeypatch):
    monkeypatch.setenv("TABLEE_SENTINELS", "one.example:26379, [::1]:5000,")
    monkeypatch.setenv("TABLEE_TRUSTED_PROXIES", "192.0.2.1, 10.1.2.3/8,fd00::/8")
    monkeypatch.setenv("TABLEE_CORS_ORIGINS", "https://School.example/, http://localhost:3000")
    settings = Settings()
    assert settings.sentinels == (("one.example", 26379), ("::1", 5000))
    assert settings.trusted_proxies == tuple(map(ip_network, ("192.0.2.1/32", "10.0.0.0/8", "fd00::/8")))
    assert settings.cors_origins == ("https://school.example", "http://localhost:3000")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLEE_SENTINELS", "one.example"),
        ("TABLEE_SENTINELS", "one.example:99999"),
        ("TABLEE_TRUSTED_PROXIES", "proxy"),
        ("TABLEE_CORS_ORIGINS", "school.example"),
        ("TABLEE_CORS_ORIGINS", "https://school.example/page"),
        ("TABLEE_CREATES_PER_MINUTE", "-1"),
        ("TABLEE_CREATES_PER_MINUTE", "9" * 30),
        ("TABLEE_SOLVES_PER_MINUTE", "9" * 30),
        ("TABLEE_STORE_FULL_PERCENT", "101"),
        ("TABLEE_RETENTION_DAYS", "nan"),
    ],
)
def test_a_bad_value_is_one_line_that_names_the_setting(monkeypatch, capsys, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match="2"):
        read_settings()
    assert is_one_line(said := capsys.readouterr().err) and name in said
