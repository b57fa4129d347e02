"""A person at a table: follows its stream, plays its turns, and notes all that it is told."""

import asyncio
from typing import NamedTuple

from tests.support.faults.client import BROKEN
from tests.support.tables import headers

RETRY_SECONDS = 0.05
_CHAT_SHARE = 0.08
_SIT_OUT_SHARE = 0.02
_WHIM_SHARE = 0.3
_RECONNECT_SHARE = 0.02
_POLL_ANSWERS = ("vote", "confirm", "accept")


class Receipt(NamedTuple):
    """A request that was answered with 2xx. Only an action's answer has events."""

    route: str
    seat: int | None
    body: dict | None
    version: int
    events: list[dict] | None


class Surprise(Exception):
    """An answer that no failure excuses."""


class Player:
    def __init__(self, load, table, joined):
        self._load, self._table, self._token = load, table, joined["token"]
        self._view = joined
        self._news = asyncio.Event()
        self.seat = joined["you"]
        # Every event that its streams have brought, in the order in which they came.
        self.heard = []
        # For each deadline that it let pass, the version at which it chose to.
        self.sat_out = {}

    async def follow(self):
        load, last_id, has_ended = self._load, 0, False
        while not has_ended:
            sent = headers(self._token) | {"Last-Event-ID": last_id}
            try:
                async with load.client.stream(load.any_port(), f"{self._table.path}/stream", sent) as got:
                    status, messages = got
                    if status not in (200, 503):
                        raise Surprise(f"its stream answered {status}")
                    if status == 200:
                        load.totals["streams resumed"] += last_id > 0
                        async for message in messages:
                            last_id, has_ended = message["id"], message["view"]["result"] is not None
                            self._hear(message)
                            if load.dice.random() < _RECONNECT_SHARE:
                                break
            except BROKEN:
                pass
            await asyncio.sleep(RETRY_SECONDS)

    async def play(self):
        while (view := self._view)["result"] is None:
            if view["seats"][self.seat]["away"]:
                await self._post("return")
            elif self.seat in view["waiting_for"] and view["deadline"] not in self.sat_out:
                await self._take_turn(view)
            while self._view is view:
                self._news.clear()
                await self._news.wait()

    async def _take_turn(self, view):
        dice, legal = self._load.dice, view["legal"]
        dawdles = not self._load.is_closing
        if dice.random() < _CHAT_SHARE:
            # Nothing but its key keeps a repeated message out of the log.
            await self._post("actions", {"type": "say", "text": f"Hello {dice.getrandbits(32)}"})
        elif dawdles and view["deadline"] and dice.random() < _SIT_OUT_SHARE:
            # In a poll, others may settle the matter first, or bring this seat back to it.
            if legal[0]["type"] not in _POLL_ANSWERS:
                self.sat_out[view["deadline"]] = view["version"]
        else:
            # The first is the quickest way to the end.
            action = dice.choice(legal) if dawdles and dice.random() < _WHIM_SHARE else legal[0]
            await self._post("actions", {**action, "expected_version": view["version"]})

    async def _post(self, route, body=None):
        if answer := await self._load.post(f"{self._table.path}/{route}", body, self._token):
            receipt = Receipt(route, self.seat, body, answer["version"], answer.get("events"))
            self._table.receipts.append(receipt)
            self._load.totals["actions acknowledged"] += route == "actions"
            self._see(answer)

    def _hear(self, message):
        if message.get("reset"):
            raise Surprise(f"its stream was reset to version {message['id']}")
        self.heard += message["events"]
        self._see(message["view"])

    def _see(self, view):
        if view["version"] > self._view["version"]:
            self._view = view
            self._news.set()
