"""A game on a server, read as any spectator may read it."""

import io
import json
import re
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, build_opener

from domain.errors import Unreadable
from domain.log.model import MISFITS, Log
from domain.log.text import quoted
from domain.ruleset import Json
from domain.table.state import GAME_ID
from tablee.gamelogs.files import parse_log
from tablee.gamelogs.lines import MAX_LOG_BYTES

_TIMEOUT_SECONDS = 30
_GAME_PATH = re.compile(rf"(?P<root>.*)/v1/games/(?P<id>{GAME_ID.pattern})(/(log|events|stream))?/?")
_PAGE_ROUTE = re.compile(rf"/games/(?P<id>{GAME_ID.pattern})")
_NOT_TABLEE = "the server's answer is not one that Tablée gives"


class StillRunning(Unreadable):
    """The server keeps a game's log until the game has ended."""


class RemoteGame(NamedTuple):
    url: str
    id: str

    def view(self, at: int | None) -> Json:
        return _json(_get(self.url if at is None else f"{self.url}?at={at}"))

    def spectators_events(self) -> Log:
        """Up to the version that the first page names, so that a busy game does not keep this going."""
        events: list[Json] = []
        version, size = None, 0
        try:
            while version is None or len(events) < version:
                size += len(body := _get(f"{self.url}/events?after={len(events)}&limit=1000"))
                page = _json(body)
                if size > MAX_LOG_BYTES or not page["events"]:
                    raise Unreadable(_NOT_TABLEE)
                version = version or page["version"]
                events += page["events"]
            if [event["version"] for event in events] != list(range(1, len(events) + 1)):
                raise Unreadable(_NOT_TABLEE)
            return Log(self.id, events[:version])
        except MISFITS:
            raise Unreadable(_NOT_TABLEE) from None


def game_at(url: str) -> RemoteGame | None:
    """The game that an address of the API or of the web table names, if it is one."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise Unreadable(f"not a usable address: {error}") from None
    if found := _GAME_PATH.fullmatch(parts.path):
        root = found["root"]
    elif found := _PAGE_ROUTE.match(parts.fragment):
        root = parts.path.rpartition("/")[0]
    else:
        return None
    return RemoteGame(f"{parts.scheme}://{parts.netloc}{root}/v1/games/{found['id']}", found["id"])


def fetch_log(url: str) -> Log:
    game = game_at(url)
    log = parse_log(io.BytesIO(_get(f"{game.url}/log" if game else url)))
    if game and log.id != game.id:
        raise Unreadable(f"line 1: the server sent the log of game {log.id}")
    return log


class _WebRedirects(HTTPRedirectHandler):
    """Follows redirects to the web only: the standard handler would also go to FTP."""

    def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
        is_web = urlsplit(newurl).scheme in ("http", "https")
        return super().redirect_request(req, fp, code, msg, headers, newurl) if is_web else None


def _get(url: str) -> bytes:
    try:
        try:
            address = quote(url, safe="%/:?#[]@!$&'()*+,;=")
            with build_opener(_WebRedirects).open(address, timeout=_TIMEOUT_SECONDS) as response:
                return bytes(response.read(MAX_LOG_BYTES + 1))
        except HTTPError as error:
            with error:
                raise _refusal(error.code, error.read(4096)) from None
    except (OSError, HTTPException, ValueError, OverflowError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        raise Unreadable(f"cannot be fetched: {getattr(reason, 'strerror', None) or reason}") from None


def _refusal(status: int, body: bytes) -> Unreadable:
    try:
        problem = _json(body)
    except Unreadable:
        problem = {}
    if problem.get("code") == "not_finished":
        return StillRunning("the game has not ended, and until then the server keeps its log secret")
    detail = f": {quoted(problem['detail'], 200)}" if isinstance(problem.get("detail"), str) else ""
    return Unreadable(f"the server answered {status}{detail}")


def _json(body: bytes) -> Json:
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Unreadable(_NOT_TABLEE)
    return value
