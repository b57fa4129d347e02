"""The streams that a process has used lately, within a memory budget."""

from collections import OrderedDict
from typing import Generic

from services.eventstore.aggregate import State
from services.eventstore.stream import LoadedStream


class StreamCache(Generic[State]):
    def __init__(self, budget_bytes: int) -> None:
        self._budget = budget_bytes
        self._weight = 0
        # Least recently used first, each with its weight when it was last put here.
        self._streams: OrderedDict[str, tuple[LoadedStream[State], int]] = OrderedDict()

    def get(self, stream_id: str) -> LoadedStream[State] | None:
        found = self._streams.get(stream_id)
        return None if found is None else found[0]

    def put(self, stream: LoadedStream[State]) -> None:
        _, old_weight = self._streams.pop(stream.id, (None, 0))
        self._streams[stream.id] = (stream, stream.weight)
        self._weight += stream.weight - old_weight
        while self._weight > self._budget:
            self.drop(next(iter(self._streams)))

    def drop(self, stream_id: str) -> None:
        if (found := self._streams.pop(stream_id, None)) is not None:
            self._weight -= found[1]
