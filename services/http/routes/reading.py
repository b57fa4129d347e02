"""Routes that read games."""

import asyncio
from typing import Annotated

from fastapi import Query, Response

from domain.errors import invalid
from domain.log.writing import log_text, more_log_text
from domain.ruleset import Viewer
from domain.table.forms import GameName
from domain.table.state import STATUSES
from domain.table.views import events_for
from domain.wire import OneOf
from services.desk import require_ended
from services.http.exchange import Exchange
from services.http.routing import (
    TOKEN_OR_NONE,
    GameId,
    TheExchange,
    TheService,
    documented,
    json_response,
    new_router,
)
from services.http.watching import wait_for_version
from services.ledger import Ledger
from services.lobby import lobby_page

router = new_router(prefix="/v1/games", tags=["Reading"])

MAX_WAIT_SECONDS = 30
MAX_EVENTS = 1000
MAX_LISTED = 100

_REFUSALS = (401, 404, 409, 503)
_LOG_TYPE = "application/x-ndjson"
_Eyes = Annotated[
    int | None, Query(ge=0, description="See through this seat's eyes, once the game has ended.")
]


@router.get("", **documented("LobbyPage", 503))
async def list_tables(
    service: TheService,
    status: Annotated[str, OneOf(STATUSES)] | None = None,
    game: GameName | None = None,
    limit: Annotated[int, Query(ge=1, description=f"Lowered to {MAX_LISTED}.")] = 50,
    cursor: Annotated[str | None, Query(description="The `next` of the page before.")] = None,
) -> Response:
    """The tables that were made with `listed`, newest first."""
    return json_response(await lobby_page(service.games, game, status, cursor, min(limit, MAX_LISTED)))


@router.get("/{id}", **documented("View", *_REFUSALS, 429, security=TOKEN_OR_NONE))
async def get_view(
    id: GameId,
    service: TheService,
    exchange: TheExchange,
    at: Annotated[
        int | None, Query(ge=1, description="As it was after the step that holds this event.")
    ] = None,
    after: Annotated[int | None, Query(ge=0, description="Answer when the version passes this one.")] = None,
    wait: Annotated[
        float, Query(ge=0, description=f"Seconds to wait for that, lowered to {MAX_WAIT_SECONDS}.")
    ] = 0,
    seat: _Eyes = None,
) -> Response:
    """The table as your token's seat sees it, or as a spectator does."""
    ledger = await service.games.load(id)
    viewer = _viewer(ledger, exchange, seat)
    if at is not None:
        if after is not None:
            raise invalid("at", "ask for a past view or wait for a new one, not both.")
        if at > ledger.head.table.version:
            raise invalid("at", f"the log has only {ledger.head.table.version} events.")
        return json_response(ledger.moment_at(at).view_json(viewer))
    if after is not None:
        ledger = await wait_for_version(service, exchange, ledger, after, min(wait, MAX_WAIT_SECONDS))
        # The token may have ended meanwhile.
        viewer = _viewer(ledger, exchange, seat)
    return json_response(ledger.head.view_json(viewer))


@router.get("/{id}/events", **documented("EventPage", *_REFUSALS, security=TOKEN_OR_NONE))
async def get_events(
    id: GameId,
    service: TheService,
    exchange: TheExchange,
    after: Annotated[int, Query(ge=0, description="Start after this version.")] = 0,
    limit: Annotated[int, Query(ge=1, description=f"Lowered to {MAX_EVENTS}.")] = 200,
    seat: _Eyes = None,
) -> Response:
    """The game's events as this viewer may see them, and the game's present version."""
    ledger = await service.games.load(id)
    table, viewer = ledger.head.table, _viewer(ledger, exchange, seat)
    events = events_for(table.ruleset, ledger.events(after, min(limit, MAX_EVENTS)), viewer)
    return json_response({"events": events, "version": table.version})


@router.get(
    "/{id}/log", **documented({_LOG_TYPE: {"schema": {"type": "string"}}}, *_REFUSALS, security=TOKEN_OR_NONE)
)
async def get_log(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """An ended game's whole log, secrets included, as JSON Lines: a header, then every event."""
    ledger = await service.games.load(id)
    ledger.viewer(exchange.caller().token_hash)
    require_ended(ledger.head.table, "The log holds every secret: ask for it")
    saved_as = f'attachment; filename="{ledger.head.table.ruleset.name}-{id}.jsonl"'
    text = [log_text(id, ledger.events(limit=MAX_EVENTS))]
    for after in range(MAX_EVENTS, ledger.head.table.version, MAX_EVENTS):
        # Other requests are served between the pages of a long log.
        await asyncio.sleep(0)
        text.append(more_log_text(ledger.events(after, MAX_EVENTS)))
    return Response("".join(text), headers={"content-disposition": saved_as}, media_type=_LOG_TYPE)


def _viewer(ledger: Ledger, exchange: Exchange, seat: int | None) -> Viewer:
    own, table = ledger.viewer(exchange.caller().token_hash), ledger.head.table
    if seat is None:
        return own
    if seat >= len(table.seats):
        raise invalid("seat", f"this table has seats 0 to {len(table.seats) - 1}.")
    require_ended(table, "Look through a seat's eyes")
    return seat
