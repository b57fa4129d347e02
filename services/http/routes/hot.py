"""The two routes that `Middleware` serves itself. This router only describes them, and is never mounted."""

from services.http.routes.playing import AS_HOLDER, HOLDER_ERRORS
from services.http.routing import READ_ERRORS, TOKEN_OR_NONE, GameId, content_of, documented, new_router

router = new_router(prefix="/v1/games")

_ACTION = {"required": True, "content": content_of("Action")}
_ACTION_ERRORS = (
    *HOLDER_ERRORS,
    *("not_started", "game_over", "paused", "seat_away", "stale_version", "not_your_turn", "illegal_action"),
    "rate_limited",
)
_STREAM_ERRORS = (*READ_ERRORS, "bad_token", "invalid_request", "rate_limited")
_DATA = {
    "type": "string",
    "contentMediaType": "application/json",
    "contentSchema": {"$ref": "#/components/schemas/StreamMessage"},
}
_MESSAGE = {
    "type": "object",
    "required": ["id", "data"],
    "properties": {"id": {"type": "string"}, "data": _DATA},
}
# Some tools hold each message of a stream against its schema, and others the whole text.
_MESSAGES = {"text/event-stream": {"schema": {"oneOf": [_MESSAGE, {"type": "string"}]}}}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume with the events after this version.",
    "schema": {"type": "integer", "minimum": 0},
}


@router.post(
    "/{id}/actions",
    tags=["Playing"],
    **documented("ActionAnswer", *_ACTION_ERRORS, **AS_HOLDER, requestBody=_ACTION),
)
def act(id: GameId) -> None:
    """Plays an action, such as any entry of the view's `legal`. The answer adds the `events` that it caused.

    With `expected_version`, it is refused if the game has moved on to another decision since that view.
    """


@router.get(
    "/{id}/stream",
    tags=["Reading"],
    **documented(_MESSAGES, *_STREAM_ERRORS, security=TOKEN_OR_NONE, parameters=[_LAST_EVENT_ID]),
)
def stream(id: GameId) -> None:
    """Server-Sent Events. Each message's `id` is the version, and its `data` is a `StreamMessage`.

    The first comes at once. The stream closes after the game's last event.
    """
