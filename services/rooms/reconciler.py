"""Doing what a room's state calls for. Every part can be repeated, by any number of processes at once."""

import secrets
import time
from collections.abc import Collection
from contextlib import suppress

from domain.room import clocks
from domain.room.commands import NoteAligned, NoteTables, RecordResults, RoomCommand, Tick
from services.eventstore.errors import Superseded
from services.limits.memory import StoreMemory
from services.process.clock import now_ms
from services.rooms.aggregate import RoomRepository, RoomStream
from services.rooms.removal import Remover
from services.rooms.tables import RoomTables, all_of

# While the store is too full for a next deal, a room looks again this often.
_FULL_MS = 5000
# A round that has run out waits for the heartbeat which shows that no outage took its time.
_HEARTBEAT_MS = 100


class Reconciler:
    def __init__(
        self, rooms: RoomRepository, tables: RoomTables, remover: Remover, memory: StoreMemory
    ) -> None:
        self._rooms = rooms
        self._tables = tables
        self._remover = remover
        self._memory = memory

    async def reconcile(self, room_id: str, seconds: float) -> int:
        """Works for about this long, and gives when the room is next due. Raises `NotFound` if it is gone."""
        give_up = time.monotonic() + seconds
        while True:
            stream = await self._rooms.load(room_id)
            head = stream.head
            with suppress(Superseded):
                if not await self._do_one_thing(stream):
                    now = now_ms()
                    due = clocks.due(head.state, inspected_at=now)
                    if due <= now:
                        due = now + (_HEARTBEAT_MS if await self._memory.has_space() else _FULL_MS)
                    return due
            if time.monotonic() > give_up:
                return now_ms()

    async def record_results(self, stream: RoomStream, game_ids: Collection[str] | None = None) -> bool:
        """Of those among the round's running tables that have ended: all, or these."""
        round_ = stream.head.state.open_round
        running = [] if round_ is None or stream.head.state.is_closed else round_.running
        wanted = (each.id for each in running if game_ids is None or each.id in game_ids)
        results = [
            each
            for each in await all_of(self._tables.result_of(each, stream.id) for each in wanted)
            if each is not None
        ]
        return bool(results) and await self._commit(
            stream, RecordResults(now_ms(), results, secrets.token_hex(16))
        )

    async def _do_one_thing(self, stream: RoomStream) -> bool:
        """The most urgent first. False if there was nothing."""
        head = stream.head
        if head.state.is_closed:
            await self._remover.clear_some(stream)
            return True
        clock, round_ = self._rooms.store.clock, head.state.open_round
        if round_ is not None and round_.ends_at is not None:
            await clock.read()
        tick = Tick(max(now_ms(), clock.resumed), clock.outages_of(stream), clock.last_beat)
        if await self._commit(stream, tick) or await self._make_tables(stream):
            return True
        if head.state.unaligned:
            await self._tables.align(head)
            await self._commit(stream, NoteAligned(now_ms(), head.version))
            return True
        if await self.record_results(stream):
            return True
        if head.state.clearing:
            await self._remover.clear_some(stream)
        return bool(head.state.clearing) or stream.head is not head

    async def _make_tables(self, stream: RoomStream) -> bool:
        head, now = stream.head, now_ms()
        if (round_ := head.state.open_round) is None or head.state.is_closed:
            return False
        is_stopped = round_.stopped_at is not None
        if not (due := [each for each in round_.planned.values() if each.at <= now or is_stopped]):
            return False
        # A round's first tables were admitted when it started. Later deals wait for space in the store.
        is_admitted = not round_.tables and len(round_.planned) == round_.places
        has_space = is_admitted or await self._memory.has_space()
        if not has_space and not is_stopped:
            return False
        exist = await all_of(self._tables.make(stream, head, each, has_space=has_space) for each in due)
        made = [each.id for each, exists in zip(due, exist, strict=True) if exists]
        await self._commit(
            stream, NoteTables(now_ms(), made, [each.id for each in due if each.id not in made])
        )
        return True

    async def _commit(self, stream: RoomStream, command: RoomCommand) -> bool:
        def plan(latest: RoomStream) -> RoomCommand | None:
            return None if latest.head.state.is_closed else command

        return (await self._rooms.commit(stream.id, plan, loaded=stream)).appended
