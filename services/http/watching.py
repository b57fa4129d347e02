"""Waiting on a game for a client: the event stream and the long poll."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import orjson

from domain.errors import Refusal, invalid
from domain.ruleset import Viewer
from domain.table.views import events_for
from services.http.exchange import NO_STORE, Exchange
from services.http.protocol import PUSH_CHUNK
from services.ledger import Ledger
from services.limits.watchers import Kind
from services.live import Watch
from services.moments import Moment
from services.wiring import Service

_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    NO_STORE,
    # Asks nginx not to hold events back.
    (b"x-accel-buffering", b"no"),
]
# A reader that is far behind gets about this many events a message.
PAGE_EVENTS = 1000


async def stream(service: Service, exchange: Exchange, game_id: str) -> None:
    resume_after, token_hash = _last_event_id(exchange), exchange.caller().token_hash
    ledger = await service.games.load(game_id)
    viewer = ledger.viewer(token_hash)
    with _watch(service, exchange, ledger, "stream") as watch:
        await _Stream(exchange, watch, viewer, token_hash).run(resume_after)


class _Stream:
    """One reader's place in a log. It keeps no message once that is sent."""

    def __init__(self, exchange: Exchange, watch: Watch, viewer: Viewer, token_hash: str | None) -> None:
        self._exchange = exchange
        self._watch = watch
        self._viewer = viewer
        self._token_hash = token_hash
        self._sent = watch.ledger.head
        self._push_chunk = exchange.scope.get("state", {}).get(PUSH_CHUNK)

    async def run(self, resume_after: int | None) -> None:
        exchange, watch = self._exchange, self._watch
        await exchange.send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
        # A refusal from here on means that the token has ended: the stream ends with it.
        with suppress(Refusal):
            await exchange.send_chunk(
                self._page(self._sent.table.version if resume_after is None else resume_after)
            )
            watch.deliver = self._push if self._push_chunk else None
            while not self._sent.table.has_ended and not watch.ended:
                is_behind = watch.ledger.head.stamp != self._sent.stamp
                await (asyncio.sleep(0) if is_behind else watch.woken())
                await exchange.send_chunk(self._news())
        await exchange.send_chunk(b"", more=False)

    def _push(self) -> bool:
        """The usual case: the very next step of a game in play."""
        head = self._watch.ledger.head
        if head.follows != self._sent.stamp or head.table.status != "playing":
            return False
        if not self._push_chunk(self._message(head, head.events_json(self._viewer))):
            return False
        self._sent = head
        return True

    def _news(self) -> bytes:
        ledger, sent = self._watch.ledger, self._sent
        if ledger.head.stamp == sent.stamp:
            return b": still here\n\n"
        return (
            self._page(sent.table.version) if ledger.holds(sent.table.version, sent.stamp) else self._reset()
        )

    def _page(self, after: int) -> bytes:
        ledger = self._watch.ledger
        if after > ledger.head.table.version:
            return self._reset()
        self._sent = moment = ledger.moment_at(min(after + PAGE_EVENTS, ledger.head.table.version))
        events = ledger.events(after, moment.table.version - after)
        return self._message(moment, orjson.dumps(events_for(moment.table.ruleset, events, self._viewer)))

    def _reset(self) -> bytes:
        """Tells a reader that the history it has is not the one that Redis holds."""
        self._sent = self._watch.ledger.head
        return self._message(self._sent, b"[]", b',"reset":true')

    def _message(self, moment: Moment, events: bytes, more: bytes = b"") -> bytes:
        # Any wait since the last check, even that for the headers, may have ended the token.
        self._watch.ledger.viewer(self._token_hash)
        view = moment.view_json(self._viewer)
        return b'id: %d\ndata: {"events":%b,"view":%b%b}\n\n' % (moment.table.version, events, view, more)


async def wait_for_version(
    service: Service, exchange: Exchange, ledger: Ledger, after: int, seconds: float
) -> Ledger:
    """The game once its version has passed `after`, or as it is when the time is up."""

    def is_settled(ledger: Ledger) -> bool:
        return ledger.head.table.version > after or ledger.head.table.has_ended

    if is_settled(ledger) or not seconds:
        return ledger
    # Its own name keeps the wait out of the latency of plain reads.
    exchange.route = "GET /v1/games/{id}?wait"
    with _watch(service, exchange, ledger, "long_poll") as watch, suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not watch.ended and not is_settled(watch.ledger):
                await watch.woken()
    return watch.ledger if is_settled(watch.ledger) else await service.games.load(ledger.id)


@contextmanager
def _watch(service: Service, exchange: Exchange, ledger: Ledger, kind: Kind) -> Iterator[Watch]:
    """A watch that ends when its client goes."""

    async def end_on_disconnect() -> None:
        while (await exchange.receive())["type"] != "http.disconnect":
            pass
        watch.end()

    with (
        service.watchers.place(service.address_of(exchange.scope), kind),
        service.live.watch(ledger) as watch,
    ):
        listener = asyncio.create_task(end_on_disconnect())
        try:
            yield watch
        finally:
            listener.cancel()
            watch.deliver = None


def _last_event_id(exchange: Exchange) -> int | None:
    text = exchange.header(b"last-event-id")
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise invalid("Last-Event-ID", "send the id of the last message that you got, a whole number.")
    return int(text)
