"""The streams that a process has used lately, within a memory budget."""

from collections import OrderedDict
from typing import Generic
from weakref import WeakValueDictionary

from services.eventstore.aggregate import State
from services.eventstore.stream import LoadedStream


class StreamCache(Generic[State]):
    def __init__(self, budget_bytes: int) -> None:
        self._budget = budget_bytes
        self._weight = 0
        # Least recently used first, each with its weight when it was last put here.
        self._streams: OrderedDict[str, tuple[LoadedStream[State], int]] = OrderedDict()
        # Those that did not fit, for as long as a reader holds them anyway.
        self._evicted: WeakValueDictionary[str, LoadedStream[State]] = WeakValueDictionary()

    def get(self, stream_id: str) -> LoadedStream[State] | None:
        found = self._streams.get(stream_id)
        return self._evicted.get(stream_id) if found is None else found[0]

    def put(self, stream: LoadedStream[State]) -> None:
        _, old_weight = self._streams.pop(stream.id, (None, 0))
        self._streams[stream.id] = (stream, stream.weight)
        self._weight += stream.weight - old_weight
        while self._weight > self._budget:
            # One that could never fit must not push out all the others.
            evicted = stream if self._is_too_large(stream) else next(iter(self._streams.values()))[0]
            self.drop(evicted.id)
            self._evicted[evicted.id] = evicted

    def _is_too_large(self, stream: LoadedStream[State]) -> bool:
        return stream.weight > self._budget and stream.id in self._streams

    def drop(self, stream_id: str) -> None:
        self._evicted.pop(stream_id, None)
        if (found := self._streams.pop(stream_id, None)) is not None:
            self._weight -= found[1]
