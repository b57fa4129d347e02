"""Gathers what one turn of the event loop writes, and sends it all together.

Writing to sockets is the dearest part of a move. Gathered, a response's head and body take one write, and
the kernel's work no longer pushes the interpreter out of the processor's caches five times a move.
"""

import asyncio
from functools import lru_cache
from typing import Any


class BufferedTransport:
    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._flusher = _flusher_of(loop)
        self._unsent = b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._flusher.add(self)
        self._unsent += data

    def flush(self) -> None:
        data, self._unsent = self._unsent, b""
        if data and not self.is_closing():
            self._transport.write(data)

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class _Flusher:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: list[BufferedTransport] = []

    def add(self, transport: BufferedTransport) -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush)
        self._waiting.append(transport)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for transport in waiting:
            transport.flush()


_flusher_of = lru_cache(maxsize=1)(_Flusher)
