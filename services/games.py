"""The one path by which the API and the workers load a game, decide and append."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import orjson
import structlog

from domain.errors import Refusal, Unreadable
from domain.instants import DAY_MS
from domain.ruleset import Json
from domain.table.clocks import QUEUES
from domain.table.commands import Command, Create
from domain.table.decide import create, decide
from domain.table.events import FORMAT
from domain.table.evolve import evolve_all
from domain.table.state import GAME_ID
from services.cache import LedgerCache
from services.credentials import RetryKey, fingerprint, new_stamp, token_from
from services.ledger import Ledger
from services.logs import request_id
from services.moments import Moment
from services.store.entries import Entry, Private
from services.store.indexes import due_changes, first_entries, status_changes
from services.store.link import StoreUnavailable
from services.store.store import AlreadyClaimed, Claim, Store

log = structlog.get_logger()

_MAX_RACES = 50

# Chooses the command for a game as it stands, or None for nothing. It may be asked again after a lost race.
Plan = Callable[[Ledger], Command | None]


class Outcome(NamedTuple):
    ledger: Ledger
    moment: Moment
    # Otherwise `moment` is the step that the same request made before, or else the latest.
    appended: bool


class Observer:
    """Told what happens to games in this process."""

    def on_ledger(self, ledger: Ledger) -> None:
        """The ledger is as new as Redis was a moment ago."""

    def on_doubt(self, game_id: str) -> None:
        """An append got no answer, and may have been stored."""


class Games:
    def __init__(self, store: Store, cache_bytes: int) -> None:
        self.store = store
        self.observer = Observer()
        # Steps that this process has stored, and steps that it had to decide again.
        self.appends = self.conflicts = 0
        self._cache = LedgerCache(cache_bytes)
        # For each game that is being read from its start: the ledger that this gives, if any.
        self._reading: dict[str, asyncio.Future[Ledger | None]] = {}
        # For each game with an append on its way: the error that it ends with, if any.
        self._appending: dict[str, asyncio.Future[StoreUnavailable | None]] = {}

    async def load(self, game_id: str) -> Ledger:
        """The game as Redis holds it now. The cache only spares reading it all again."""
        if not GAME_ID.fullmatch(game_id):
            raise _no_such_game()
        ledger = self._cache.get(game_id)
        if ledger is None and game_id in self._reading:
            ledger = await asyncio.shield(self._reading[game_id])
        try:
            if ledger is None or not ledger.catch_up(
                await self.store.read(game_id, ledger.head.table.version)
            ):
                ledger = await self._read_whole(game_id)
        except Unreadable:
            self._cache.drop(game_id)
            raise
        self._keep(ledger)
        return ledger

    async def create(
        self,
        game_id: str,
        command: Create,
        retry: RetryKey | None = None,
        proof: str | None = None,
        admit: Callable[[], Awaitable[None]] | None = None,
    ) -> Moment:
        """Creates the game if `admit` lets it, or finds the one that this id or this key already names."""
        entry, _ = _entry(create(command), {"format": FORMAT}, retry, proof)
        if admit is not None:
            await admit()
        ledger = Ledger(game_id, [entry])
        claim = None if retry is None else Claim(retry.key, DAY_MS)
        try:
            if await self.store.append(game_id, "", [entry], first_entries(ledger.head.table), claim):
                self.appends += 1
                self._keep(ledger)
                log.info("table created", game_id=game_id, game=command.form.game)
                return ledger.head
        except AlreadyClaimed as claimed:
            game_id = claimed.game_id
        ledger = await self.load(game_id)
        return ledger.earlier_answer(retry) or ledger.moment_at(1)

    async def commit(
        self, game_id: str, plan: Plan, retry: RetryKey | None = None, proof: str | None = None
    ) -> Outcome:
        """Decides and appends one step. With `proof`, the step gives out the token that follows from it."""
        ledger, races = self._cache.get(game_id), 0
        while races < _MAX_RACES:
            # Only an append proves the cache right. Any other outcome is decided again on a fresh load.
            is_fresh = ledger is None
            ledger = ledger or await self.load(game_id)
            if game_id in self._appending:
                await self._wait_for_own_appends(game_id)
                ledger = self._cache.get(game_id)
                continue
            try:
                earlier = ledger.earlier_answer(retry)
                events = [] if earlier else _decide(ledger, plan)
            except Refusal:
                if is_fresh:
                    raise
                events = []
            if events:
                if moment := await self._append(ledger, events, retry, proof):
                    return Outcome(ledger, moment, appended=True)
                races += 1
                await self._back_off(races)
            elif is_fresh:
                return Outcome(ledger, earlier or ledger.head, appended=False)
            ledger = None
        raise StoreUnavailable("too many requests are changing this game at once")

    async def release(self, game_id: str, moment: Moment | None) -> None:
        """Ends a lease that appended nothing, unless a newer step has already set what is due."""
        due, stamp = ({}, "") if moment is None else (moment.due, moment.stamp)
        await self.store.append(game_id, stamp, [], due_changes(game_id, due, QUEUES))

    async def _read_whole(self, game_id: str) -> Ledger:
        """Loads that come meanwhile wait for this one, and then read only the tail."""
        self._cache.drop(game_id)
        reading = self._reading[game_id] = asyncio.get_running_loop().create_future()
        ledger = None
        try:
            if not (entries := await self.store.read(game_id)):
                raise _no_such_game()
            ledger = Ledger(game_id, entries)
            return ledger
        finally:
            self._reading.pop(game_id, None)
            reading.set_result(ledger)

    async def _wait_for_own_appends(self, game_id: str) -> None:
        """Racing this process's own append could only be lost."""
        while (appending := self._appending.get(game_id)) is not None:
            if (error := await asyncio.shield(appending)) is not None:
                raise type(error)(*error.args)

    async def _back_off(self, races: int) -> None:
        self.conflicts += 1
        if races > 2:
            await asyncio.sleep(random.random() * races / 1000)

    async def _append(
        self, ledger: Ledger, events: list[Json], retry: RetryKey | None, proof: str | None
    ) -> Moment | None:
        before = ledger.head
        entry, private = _entry(events, {}, retry, proof)
        moment = Moment(evolve_all(before.table, events), events, entry, before.stamp)
        changes = due_changes(ledger.id, moment.due, before.due | moment.due)
        if has_new_status := moment.table.status != before.table.status:
            changes += status_changes(before.table, moment.table)
        appending = self._appending[ledger.id] = asyncio.get_running_loop().create_future()
        failure = None
        try:
            if not await self.store.append(ledger.id, before.stamp, [entry], changes):
                return None
        except StoreUnavailable as error:
            failure = error
            self.observer.on_doubt(ledger.id)
            raise
        finally:
            del self._appending[ledger.id]
            appending.set_result(failure)
        self.appends += 1
        if ledger.head is before:
            ledger.add(entry, private, moment)
        self._keep(ledger)
        if has_new_status:
            log.info(f"game {moment.table.status}", game_id=ledger.id)
        return moment

    def _keep(self, ledger: Ledger) -> None:
        self._cache.put(ledger)
        self.observer.on_ledger(ledger)


def _decide(ledger: Ledger, plan: Plan) -> list[Json]:
    command = plan(ledger)
    return [] if command is None else decide(ledger.head.table, command)


def _entry(
    events: list[Json], private: Private, retry: RetryKey | None, proof: str | None
) -> tuple[Entry, Private]:
    stamp = new_stamp()
    if retry is not None:
        private["key"], private["body"] = retry
    if proof is not None:
        private["token"] = fingerprint(token_from(proof, stamp))
    if (request := request_id.get()) is not None:
        private["request"] = request
    return Entry(events[-1]["version"], stamp, _compact_json(events), _compact_json(private)), private


def _compact_json(value: object) -> bytes:
    """Ledgers keep these, and orjson's own result holds on to its whole working buffer."""
    return bytes(memoryview(orjson.dumps(value)))


def _no_such_game() -> Refusal:
    return Refusal("no_such_game", "There is no game with this id. Check the link that you were given.")
