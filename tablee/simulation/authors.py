"""An author's own `file.py:function`: loading it, calling it, and saying where it went wrong."""

import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from domain.ruleset import Json
from tablee.bot_functions import takes_events


class BotFailure(Exception):
    """An author's bot stopped the simulation. `view` is what it had been given, if it got that far."""

    def __init__(self, message: str, view: Json | None = None) -> None:
        super().__init__(message, view)
        self.message = message
        self.view = view


class NoSuchFunction(BotFailure):
    """The file loads, but the call names something that it does not define."""


class Author(NamedTuple):
    function: Callable[..., object]
    path: Path
    wants_events: bool

    def choose(self, view: Json, events: Callable[[], list[Json]]) -> object:
        return self.function(view, events=events()) if self.wants_events else self.function(view)


@cache
def load_author(entry: str) -> Author:
    file, _, name = entry.rpartition(":")
    path = Path(file).expanduser().resolve()
    try:
        function = getattr(_module(path), name, None)
    except BaseException as error:
        raise BotFailure(f"{file} does not load: {describe(error, path)}.") from None
    if not callable(function):
        raise NoSuchFunction(f"seats: {file} has no function {name}.")
    return Author(function, path, takes_events(function))


def describe(error: BaseException, path: Path) -> str:
    """The error, and the last line in the author's folder that it came through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent == path.parent]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{place}"


@cache
def _module(path: Path) -> ModuleType:
    # As when it runs as a script, the file may import its neighbours. Its own name must shadow nothing.
    sys.path.append(str(path.parent))
    name = f"tablee_author_{len(sys.modules)}"
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module
