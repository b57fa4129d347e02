"""Reading members' progress from a room's results, between other work."""

import orjson

from domain.room.progress import ProgressCounter
from services.process.pacing import time_slice
from services.rooms.aggregate import RoomStream

# About 3 ms of work each.
_SLICE_EVENTS = 300
_SLICE_MEMBERS = 8


async def progress_json(stream: RoomStream, viewer: int | None) -> bytes:
    room = stream.head.state
    members = list(room.members) if viewer is None else [viewer]
    counter, rows = ProgressCounter(members), []
    # Whoever takes a name next must not see what was done under it before.
    for after in range(0 if viewer is None else room.members[viewer].joined, room.version, _SLICE_EVENTS):
        async with time_slice():
            counter.take(stream.events(after, _SLICE_EVENTS))
    for start in range(0, len(members), _SLICE_MEMBERS):
        async with time_slice():
            rows += [orjson.dumps(counter.of(each)) for each in members[start : start + _SLICE_MEMBERS]]
    return b'{"members":[%b]}' % b",".join(rows)
