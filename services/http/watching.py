"""A subscription for a client that waits: it counts against the limits, and ends when the client goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from services.backend import Backend
from services.eventstore.aggregate import State
from services.eventstore.live.subscriptions import Subscription, Subscriptions
from services.eventstore.stream import LoadedStream
from services.http.context import RequestContext
from services.limits.watchers import Kind


@contextmanager
def watching(
    deps: Backend,
    context: RequestContext,
    subscriptions: Subscriptions[State],
    stream: LoadedStream[State],
    kind: Kind,
) -> Iterator[Subscription[State]]:
    with (
        deps.watchers.place(context.address(), kind),
        subscriptions.subscribe(stream) as subscription,
    ):
        context.connection.call_when_lost(subscription.end)
        try:
            yield subscription
        finally:
            context.connection.call_when_lost(None)
