"""Logging: readable on a terminal, JSON lines otherwise, with other libraries' lines in the same form."""

import logging
import re
import sys
import traceback
from contextvars import ContextVar

import structlog
from structlog.typing import EventDict, Processor

# The request that is being served, or that a worker's job follows from.
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Too short for a token that was put in an id's place.
_GAME_PATH = re.compile(r"/v1/games/([A-Za-z0-9_-]{1,32})(?:/|$)")


def game_in(path: str) -> dict[str, str]:
    """The fields that a log line takes from a path. The rest of it is a client's text, and stays out."""
    found = _GAME_PATH.match(path)
    return {"game_id": found[1]} if found else {}


def configure_logging(level: str, *, quiet_rq: bool = True) -> None:
    """Under RQ's own command, its flags say what RQ logs."""
    context: list[Processor] = [
        _add_request_id,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    rendering: list[Processor] = [
        structlog.processors.ExceptionRenderer(lambda raised: _traceback_of(raised[1])),
        structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
        if sys.stderr.isatty()
        else structlog.processors.JSONRenderer(),
    ]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=context,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *rendering],
        )
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    logging.captureWarnings(True)
    # Their own debug lines could quote anything, so the most that they get is info.
    others_level = logging.INFO if level == "debug" else max(logging.WARNING, logging.getLogger().level)
    for chatty in ("uvicorn", "asyncio", "redis", "fakeredis", *(("rq", "rq.worker") if quiet_rq else ())):
        logging.getLogger(chatty).setLevel(others_level)
    structlog.configure(
        processors=[*context, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
        cache_logger_on_first_use=True,
    )


def _traceback_of(error: BaseException) -> str:
    """Where it was raised and its type. Its message and local variables could hold a token or a card."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) is not None and cause not in chain:
        chain.append(cause)
    return "\n\nwhich led to:\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(each.__traceback__))
        + type(each).__name__
        + (f": {each.strerror}" if isinstance(each, OSError) and each.strerror else "")
        for each in reversed(chain)
    )


def _add_request_id(logger: object, method: str, line: EventDict) -> EventDict:
    if (current := request_id.get()) is not None:
        line.setdefault("request_id", current)
    return line
