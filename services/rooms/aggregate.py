"""A room as the event store sees it."""

from collections.abc import Collection, Mapping

from domain.room import clocks
from domain.room.commands import RoomCommand
from domain.room.decide import decide
from domain.room.evolve import evolve, new_room
from domain.room.state import Room
from services.eventstore.aggregate import Unlisted
from services.eventstore.repository import Repository
from services.eventstore.stream import LoadedStream, VersionedState
from services.scheduling.work import ROOMS

RoomRepository = Repository[Room, RoomCommand]
RoomStream = LoadedStream[Room]
VersionedRoom = VersionedState[Room]

# Apart from that of games, so that rooms' readers need not hear of every move.
CHANNEL = "tablee:changes:room"


class RoomAggregate(Unlisted):
    kind = "room"
    due_sets: Collection[str] = (ROOMS.due_set,)
    formats: Collection[int] = (1,)
    format = 1

    initial = staticmethod(new_room)
    decide = staticmethod(decide)
    evolve = staticmethod(evolve)

    def due(self, room: Room, /) -> Mapping[str, int]:
        return {ROOMS.due_set: clocks.due(room)}

    def status(self, room: Room, /) -> str:
        return "closed" if room.is_closed else "open"


ROOM = RoomAggregate()
