"""A subscription for a client that waits: it counts against the limits, and ends when the client goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from services.eventstore.aggregate import State
from services.eventstore.stream import LoadedStream
from services.eventstore.subscriptions import Subscription, Subscriptions
from services.http.context import RequestContext
from services.http.dependencies import Dependencies
from services.limits.watchers import Kind


@contextmanager
def watching(
    deps: Dependencies,
    context: RequestContext,
    subscriptions: Subscriptions[State],
    stream: LoadedStream[State],
    kind: Kind,
) -> Iterator[Subscription[State]]:
    with (
        deps.watchers.place(deps.address_of(context.scope), kind),
        subscriptions.subscribe(stream) as subscription,
    ):
        context.connection.call_when_lost(subscription.end)
        try:
            yield subscription
        finally:
            context.connection.call_when_lost(None)
