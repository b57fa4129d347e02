"""Tablée: an online table for Nambarz and Mazad.

These names play and replay games in this process (docs/python.md), or on a server (docs/client.md). Every
other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Game",
    "Position",
    "Refusal",
    "Seat",
    "Server",
    "Table",
    "Unavailable",
    "Unreadable",
    "connect",
    "fork",
    "replay",
    "resume",
    "sample",
    "start",
    "suggest",
]
# A name that is not listed here is in `local.game`.
_MODULES = {
    **dict.fromkeys(("Seat", "Server", "Table", "Unavailable", "connect", "resume"), "client"),
    **dict.fromkeys(("sample", "suggest"), "local.search"),
}

if TYPE_CHECKING:
    from tablee.client import Seat, Server, Table, Unavailable, connect, resume
    from tablee.local.game import Game, Position, Refusal, Unreadable, fork, replay, start
    from tablee.local.search import sample, suggest
else:
    # Every command imports this package, so the rules load only when one of the names is used.
    def __getattr__(name: str) -> object:
        if name == "rl":
            return import_module("tablee.rl")
        if name not in __all__:
            raise AttributeError(f"module 'tablee' has no attribute {name!r}")
        from tablee.shadowing import require_own

        require_own("domain")
        # Kept, since that check costs more than a call of `suggest`.
        globals()[name] = getattr(import_module(f"tablee.{_MODULES.get(name, 'local.game')}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
