"""Tablée: an online table for Nambarz and Mazad.

These names play and replay games in this process, with no server: see docs/python.md. Every other module
is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Game", "Position", "Refusal", "Unreadable", "fork", "replay", "sample", "start", "suggest"]

if TYPE_CHECKING:
    from tablee.library import Game, Position, Refusal, Unreadable, fork, replay, start
    from tablee.search import sample, suggest
else:
    # Every command imports this package, so the rules load only when one of the names is used.
    def __getattr__(name: str) -> object:
        if name == "rl":
            return import_module("tablee.rl")
        if name not in __all__:
            raise AttributeError(f"module 'tablee' has no attribute {name!r}")
        from tablee.shadowing import require_own

        require_own("domain")
        from tablee import library, search

        return getattr(search if name in ("sample", "suggest") else library, name)

    def __dir__() -> list[str]:
        return __all__
