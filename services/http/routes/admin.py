"""The operator's routes, across all games."""

import asyncio
import time
from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from services.backend import Backend
from services.http.context import RequestContext
from services.http.long_poll import MAX_WAIT_SECONDS
from services.http.routes.reading import MAX_LISTED
from services.http.routing import NEEDS_ADMIN_KEY, TOKEN, Context, Deps, documented, json_response, new_router
from services.tables.listing.feed import FeedPage, feed_page
from services.tables.listing.search import Filters, Search

router = new_router(prefix="/v1/admin", tags=["Operating"], dependencies=NEEDS_ADMIN_KEY)

MAX_RECORDS = 1000
_POLL_SECONDS = 0.1
_ERRORS = ("bad_token", "invalid_request", "rate_limited", "store_unavailable")


class _SearchQuery(Filters):
    limit: int = Field(50, ge=1, description=f"Lowered to {MAX_LISTED}.")
    cursor: str | None = Field(None, description="The `next` of the page before.")


@router.get("/feed", **documented("FeedPage", *_ERRORS, "cursor_expired", security=TOKEN))
async def read_feed(
    deps: Deps,
    context: Context,
    after: Annotated[str | None, Query(description="The `next` of the page before. Else the oldest.")] = None,
    limit: Annotated[int, Query(ge=1, description=f"Lowered to {MAX_RECORDS}.")] = 100,
    wait: Annotated[
        float, Query(ge=0, description=f"Seconds to wait for a record, lowered to {MAX_WAIT_SECONDS}.")
    ] = 0,
) -> Response:
    """Every start, end, erasure and deletion of a game, in the order of storing."""
    page = await feed_page(deps.feed, after, limit := min(limit, MAX_RECORDS))
    if wait and not page["records"]:
        # Its own name keeps the wait out of the latency of plain reads.
        context.route = "GET /v1/admin/feed?wait"
        with deps.watchers.place(context.address(), "long_poll"):
            page = await _next_page(deps, context, after, limit, wait)
    return json_response(page)


@router.get("/games", **documented("FoundGames", *_ERRORS, security=TOKEN))
async def search_games(deps: Deps, query: Annotated[_SearchQuery, Query()]) -> Response:
    """All games, listed or not, the latest change of status first."""
    return json_response(
        await Search(query).page(deps.repository, query.cursor, min(query.limit, MAX_LISTED))
    )


async def _next_page(
    deps: Backend, context: RequestContext, after: str | None, limit: int, seconds: float
) -> FeedPage:
    """Few clients follow the feed, so asking again costs less than a notice for every record would."""
    end = time.monotonic() + min(seconds, MAX_WAIT_SECONDS)
    while True:
        await asyncio.sleep(min(_POLL_SECONDS, max(0, end - time.monotonic())))
        page = await feed_page(deps.feed, after, limit)
        if (
            page["records"]
            or time.monotonic() >= end
            or deps.subscriptions.is_closed
            or context.connection.is_lost
        ):
            return page
