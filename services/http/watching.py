"""A subscription for a client that waits: it counts against the limits, and ends when the client goes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from domain.table.state import Table
from services.eventstore.subscriptions import Subscription
from services.http.context import RequestContext
from services.http.dependencies import Dependencies
from services.limits.watchers import Kind
from services.tables.aggregate import TableStream


@contextmanager
def watching(
    deps: Dependencies, context: RequestContext, stream: TableStream, kind: Kind
) -> Iterator[Subscription[Table]]:
    async def end_on_disconnect() -> None:
        await context.disconnected()
        subscription.end()

    with (
        deps.watchers.place(deps.address_of(context.scope), kind),
        deps.subscriptions.subscribe(stream) as subscription,
        deps.seekers.following(subscription, context.caller().token_hash),
    ):
        listener = asyncio.create_task(end_on_disconnect())
        try:
            yield subscription
        finally:
            listener.cancel()
