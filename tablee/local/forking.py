"""`tablee.fork` gets its table here, from a moment of a log."""

from collections.abc import Sequence
from hashlib import sha256

import orjson
from pydantic import TypeAdapter

from domain.instants import to_ms
from domain.log.model import Log
from domain.log.verifying import verify
from domain.table.commands import Fork
from domain.table.evolve import replay
from domain.table.forking import inherited, require_moment
from domain.table.forms import SeatKind
from domain.wire import read
from tablee.local.table import LocalTable

_SEATS = TypeAdapter(list[SeatKind])


def forked_table(log: Log, moment: int, seats: Sequence[str] | None) -> LocalTable:
    # Playing on from a state that the rules cannot reach could fail anywhere.
    ended = verify(log)
    require_moment(ended, moment)
    kinds = ["human"] * len(ended.seats) if seats is None else read(_SEATS, seats, "seats")
    events = inherited(log.events[: log.events[moment - 1]["step"]], len(ended.seats))
    game_id = sha256(orjson.dumps([events, moment, kinds])).hexdigest()[:16]
    local = LocalTable.resumed(replay(game_id, events), events)
    local.run(Fork(to_ms(local.table.at), moment, kinds))
    local.count_votes()
    return local
