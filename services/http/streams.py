"""Following a game as Server-Sent Events."""

from contextlib import suppress

from domain.errors import Refusal, invalid
from services.backend import Backend
from services.http.context import RequestContext
from services.http.event_sender import EventSender, SseResponse
from services.http.watching import watching
from services.tables import tokens


async def send_events(deps: Backend, context: RequestContext, game_id: str) -> None:
    resume_after, token_hash = _last_event_id(context), context.caller().token_hash
    stream = await deps.token_check.load(game_id, token_hash)
    viewer = tokens.viewer(stream, token_hash)
    with (
        watching(deps, context, deps.subscriptions, stream, "stream") as subscription,
        deps.seekers.following(subscription, token_hash),
    ):
        response = SseResponse(context)
        sender = EventSender(response, subscription, viewer, token_hash)
        await response.start()
        # A refusal from here on means that the token has ended: the stream ends with it.
        with suppress(Refusal):
            await sender.run(resume_after)
        await response.end()


def _last_event_id(context: RequestContext) -> int | None:
    text = context.header(b"last-event-id")
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise invalid("Last-Event-ID", "send the id of the last message that you got, a whole number.")
    return int(text)
