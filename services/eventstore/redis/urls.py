"""A Redis URL is checked here, since redis-py ignores a path that it cannot read and passes on any option."""

import inspect
import re
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from redis.asyncio import Connection, SSLConnection, UnixDomainSocketConnection
from redis.asyncio.connection import URL_QUERY_ARGUMENT_PARSERS

_CONNECTIONS = {"redis": Connection, "rediss": SSLConnection, "unix": UnixDomainSocketConnection}
# Another program that shares the URL may set these. We have our own way, and never send a write twice.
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
    if not url.lower().startswith(tuple(f"{scheme}://" for scheme in _CONNECTIONS)):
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
    known, options = _known_options(parts.scheme), dict[str, str]()
    for name, value in parse_qsl(parts.query, keep_blank_values=True):
        if name in _IGNORED or (not value and name in _known_options("rediss") and name != "db"):
            continue
        if name not in known:
            raise ValueError(_unknown(name, known))
        if URL_QUERY_ARGUMENT_PARSERS.get(name) is int and not value.strip().isdecimal():
            raise ValueError(f"give {name} a number, as in ?{name}=1")
        if name.endswith("timeout") and not (re.fullmatch(r"\d{0,9}\.?\d{1,9}", value) and float(value)):
            raise ValueError(f"give {name} a number above 0, with no unit")
        if options.setdefault(name, value) != value:
            raise ValueError(f"it gives {name} twice: keep one")
    return options


def _known_options(scheme: str) -> set[str]:
    """These are the arguments of redis-py's connection that are text, or that it makes from text."""
    return {
        name
        for each in _CONNECTIONS[scheme].__mro__
        for name, argument in inspect.signature(each).parameters.items()
        if name in URL_QUERY_ARGUMENT_PARSERS or re.search(r"\bstr\b", str(argument.annotation))
    }.difference(_IGNORED)


def _unknown(name: str, known: set[str]) -> str:
    if name.lower().startswith(("ssl", "tls")) and known != _known_options("rediss"):
        return "for TLS, start it with rediss://; otherwise leave out its TLS options"
    if name == "timeout":
        return "leave out ?timeout=, and set TABLEE_REDIS_TIMEOUT_SECONDS"
    # The name itself is not shown: it may be the rest of a password with & in it.
    if nearest := get_close_matches(name.lower().replace("database", "db"), known, n=1):
        return f"it has an unknown option: did you mean {nearest[0]}? If not, leave it out"
    return f"it has an unknown option. The known ones are {', '.join(sorted(known))}"
