"""The routes that `Middleware` serves itself. This router only describes them, and is never mounted."""

from domain.ruleset import Json
from services.http.routes.playing import AS_HOLDER, HOLDER_ERRORS
from services.http.routes.rooms import ROOM_ERRORS, RoomId
from services.http.routing import (
    BODY_ERRORS,
    READ_ERRORS,
    TOKEN,
    TOKEN_OR_NONE,
    GameId,
    content_of,
    documented,
    new_router,
)

router = new_router(prefix="/v1")

_ACTION = {"required": True, "content": content_of("Action")}
_ACTION_ERRORS = (
    *HOLDER_ERRORS,
    *("not_started", "game_over", "paused", "seat_away", "stale_version", "not_your_turn", "illegal_action"),
    "rate_limited",
)
_STREAM_ERRORS = (*READ_ERRORS, "bad_token", "invalid_request", "rate_limited")
_GAMES = {"required": True, "content": content_of("FollowForm")}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume with the events after this version.",
    "schema": {"type": "integer", "minimum": 0},
}


def _messages(schema: str, *more: str) -> Json:
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": {"$ref": f"#/components/schemas/{schema}"},
    }
    fields = {**{name: {"type": "string"} for name in more}, "data": data}
    message = {"type": "object", "required": list(fields), "properties": fields}
    # Some tools hold each message of a stream against its schema, and others the whole text.
    return {"text/event-stream": {"schema": {"oneOf": [message, {"type": "string"}]}}}


@router.post(
    "/games/{id}/actions",
    tags=["Playing"],
    **documented("ActionAnswer", *_ACTION_ERRORS, **AS_HOLDER, requestBody=_ACTION),
)
def act(id: GameId) -> None:
    """Plays an action, such as any entry of the view's `legal`. The answer adds the `events` that it caused.

    With `expected_version`, it is refused if the game has moved on to another decision since that view.
    """


@router.get(
    "/games/{id}/stream",
    tags=["Reading"],
    **documented(
        _messages("StreamMessage", "id"), *_STREAM_ERRORS, security=TOKEN_OR_NONE, parameters=[_LAST_EVENT_ID]
    ),
)
def stream(id: GameId) -> None:
    """Server-Sent Events. Each message's `id` is the version, and its `data` is a `StreamMessage`.

    The first comes at once. The stream closes after the game's last event.
    """


@router.post(
    "/stream", tags=["Reading"], **documented(_messages("GameMessage"), *BODY_ERRORS, requestBody=_GAMES)
)
def stream_many() -> None:
    """Server-Sent Events for up to 500 games. Each message's `data` is a `GameMessage`.

    A game that is refused gets one message with its `error`. The stream closes when no game is left.
    """


@router.get(
    "/rooms/{id}/stream",
    tags=["Rooms"],
    **documented(_messages("RoomMessage", "id"), *ROOM_ERRORS, "rate_limited", security=TOKEN),
)
def stream_room(id: RoomId) -> None:
    """Server-Sent Events. Each message's `data` is a `RoomMessage`, with the latest view.

    The first comes at once. The stream closes when its token ends or the room is deleted.
    """
