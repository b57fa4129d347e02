"""An expected failure is one clear line, never a traceback."""

import sys
from typing import NoReturn

from domain.log.text import printable


def fail(message: str) -> NoReturn:
    _leave(message, 1)


def wrong_call(message: str) -> NoReturn:
    _leave(message, 2)


def warn(message: str) -> None:
    print(f"tablee: {printable(message)}", file=sys.stderr)


def _leave(message: str, status: int) -> NoReturn:
    warn(message)
    raise SystemExit(status)
