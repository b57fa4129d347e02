"""Checking a Redis URL. redis-py ignores a path that it cannot read, and passes on any option at all."""

import re
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

_COMMON = ("db", "username", "password", "client_name", "lib_name", "lib_version")
_SOCKET = ("socket_timeout", "socket_connect_timeout", "socket_read_size")
_TCP = ("host", "port", "socket_keepalive")
_TLS = (
    *("ssl_ca_certs", "ssl_ca_data", "ssl_ca_path", "ssl_cert_reqs", "ssl_check_hostname"),
    *("ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers", "ssl_min_version"),
    *("ssl_include_verify_flags", "ssl_exclude_verify_flags"),
)
_OPTIONS = {
    "redis": (*_COMMON, *_SOCKET, *_TCP),
    "rediss": (*_COMMON, *_SOCKET, *_TCP, *_TLS),
    "unix": (*_COMMON, *_SOCKET, "path"),
}
# How another program that shares the URL talks to Redis. We have our own way, and never send a write twice.
_IGNORED = (
    *("protocol", "decode_responses", "legacy_responses", "encoding", "encoding_errors"),
    *("retry", "retry_on_error", "retry_on_timeout", "health_check_interval", "max_connections"),
)
_ENCODING = "a password with /, ?, #, [ or ] in it must be percent-encoded"


class RedisUrl(NamedTuple):
    for_redis_py: str
    # It holds no password.
    for_people: str


def read_url(url: str) -> RedisUrl:
    """Raises ValueError with the right spelling. The message never holds a piece of a password."""
    parts = _split(url)
    options = _options(parts)
    place = parts.netloc.rpartition("@")[2]
    if parts.scheme == "unix":
        if place not in ("", "localhost") or not (parts.path or "path" in options):
            raise ValueError("write a socket's whole path after unix://, as in unix:///run/redis.sock")
    else:
        _check_database(unquote(parts.path).strip("/ "), options.get("db"))
        if not parts.hostname:
            place = options.get("host", "localhost") + place
    database = f"?db={options['db']}" if "db" in options else ""
    return RedisUrl(
        f"{parts.scheme}://{parts.netloc}{parts.path}?{urlencode(options)}",
        f"{parts.scheme}://{place}{parts.path}{database}",
    )


def _split(url: str) -> SplitResult:
    if not url.lower().startswith(tuple(f"{scheme}://" for scheme in _OPTIONS)):
        raise ValueError("start it with redis://, rediss:// or unix://, as in redis://localhost:6379/0")
    try:
        parts = urlsplit(url)
    except ValueError:
        raise ValueError(f"write an IPv6 host as in redis://[::1]:6379; {_ENCODING}") from None
    if parts.scheme == "unix":
        return parts
    if "@" in parts.path + parts.query + parts.fragment:
        # Part of the password would be taken for the host, and shown.
        raise ValueError(_ENCODING)
    try:
        _ = parts.port
    except ValueError:
        raise ValueError(f"write one host and port, as in redis://:password@host:6379; {_ENCODING}") from None
    return parts


def _check_database(path: str, option: str | None) -> None:
    if not re.fullmatch(r"[0-9]*", path):
        if path.endswith((".sock", ".socket")):
            raise ValueError("write a socket as in unix:///run/redis.sock")
        number = re.search(r"[0-9]+", path)
        raise ValueError(f"end it with the database's number alone, such as /{number[0] if number else 0}")
    if path and option is not None and int(path) != int(option):
        raise ValueError(f"it names two databases, /{path} and ?db={option}: keep one")


def _options(parts: SplitResult) -> dict[str, str]:
    options: dict[str, str] = {}
    for name, value in parse_qsl(parts.query, keep_blank_values=True):
        if name in _IGNORED or (not value and name in _OPTIONS["rediss"] and name != "db"):
            continue
        if name not in _OPTIONS[parts.scheme]:
            raise ValueError(_unknown(name, parts.scheme))
        value = _checked(name, value)
        if options.setdefault(name, value) != value:
            raise ValueError(f"it gives {name} twice: keep one")
    return options


def _checked(name: str, value: str) -> str:
    if name in ("db", "port") and not re.fullmatch(r"[0-9]+", value.strip()):
        raise ValueError(f"give {name} a number, as in ?{name}=1")
    if name in _SOCKET and not (re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", value) and float(value) > 0):
        raise ValueError(f"give {name} a number above 0, with no unit")
    if name == "ssl_cert_reqs":
        value = value.lower().removeprefix("ssl.").removeprefix("cert_")
        if value not in ("required", "optional", "none"):
            raise ValueError("ssl_cert_reqs is required, optional or none")
    return value


def _unknown(name: str, scheme: str) -> str:
    if scheme != "rediss" and name.lower().startswith(("ssl", "tls")):
        return "for TLS, start it with rediss://; otherwise leave out its TLS options"
    if name == "timeout":
        return "leave out ?timeout=, and set TABLEE_REDIS_TIMEOUT_SECONDS"
    # The name itself is not shown: it may be the rest of a password with & in it.
    if nearest := get_close_matches(name.lower().replace("database", "db"), _OPTIONS[scheme], n=1):
        return f"it has an unknown option: did you mean {nearest[0]}? If not, leave it out"
    return f"it has an unknown option. Those for {scheme}:// are {', '.join(_OPTIONS[scheme])}"
