"""The two routes that `Front` serves itself. This router only describes them, and is never mounted."""

from fastapi import APIRouter

from services.http.routes.playing import AS_HOLDER, HOLDER_REFUSALS
from services.http.routing import TOKEN_OR_NONE, GameId, content_of, documented

router = APIRouter(prefix="/v1/games")

_ACTION = {"required": True, "content": content_of("Action")}
_MESSAGES = {"text/event-stream": {"schema": {"type": "string"}}}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume with the events after this version.",
    "schema": {"type": "integer", "minimum": 0},
}


@router.post(
    "/{id}/actions",
    tags=["Playing"],
    **documented("ActionAnswer", *HOLDER_REFUSALS, **AS_HOLDER, requestBody=_ACTION),
)
def act(id: GameId) -> None:
    """Plays an action, such as any entry of the view's `legal`. The answer adds the `events` that it caused.

    With `expected_version`, it is refused if the game has moved on to another decision since that view.
    """


@router.get(
    "/{id}/stream",
    tags=["Reading"],
    **documented(_MESSAGES, 401, 404, 429, 503, security=TOKEN_OR_NONE, parameters=[_LAST_EVENT_ID]),
)
def stream(id: GameId) -> None:
    """Server-Sent Events. Each message's `id` is the version, and its `data` is a `StreamMessage`.

    The first comes at once. The stream closes after the game's last event.
    """
