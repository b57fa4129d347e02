"""Routes of rooms."""

from typing import Annotated

from fastapi import Path, Query, Response

from domain.room.forms import RoomForm, RoomJoinForm
from domain.room.views import open_view
from domain.ruleset import Json
from services.http.long_poll import MAX_WAIT_SECONDS
from services.http.room_watching import next_room_view
from services.http.routes.playing import AS_HOLDER
from services.http.routing import (
    CREATE_KEY_PARAMETER,
    NEEDS_CREATE_KEY,
    NO_FIELDS,
    TOKEN,
    WRITE_ERRORS,
    Context,
    Deps,
    content_of,
    documented,
    json_response,
    new_router,
    retry_key_parameter,
)
from services.rooms import tokens
from services.rooms.progress import progress_json
from services.rooms.views import room_json
from services.tables.caller import MIN_PROOF_LENGTH
from services.tables.views import view_json_with

router = new_router(prefix="/v1", tags=["Rooms"])

RoomId = Annotated[str, Path(description="The room's id.")]

ROOM_ERRORS = ("no_such_room", "bad_token", "store_unavailable", "game_unreadable")
_PROOF = retry_key_parameter(MIN_PROOF_LENGTH)
_CREATE_ERRORS = (*WRITE_ERRORS, "no_such_room", "key_required", "rate_limited")
_CODE_ERRORS = ("no_such_room", "rate_limited", "store_unavailable", "game_unreadable")
_CHANGE_ERRORS = (*ROOM_ERRORS, *WRITE_ERRORS, "illegal_action")
_HOST_ERRORS = (*_CHANGE_ERRORS, "not_allowed", "round_running", "rate_limited")
_JOIN_ERRORS = (*_CHANGE_ERRORS, "member_taken", "rate_limited")
_SEAT_ERRORS = (*_CHANGE_ERRORS, "not_allowed", "not_seated")
_ACTION: Json = {"required": True, "content": content_of("RoomAction")}


@router.post(
    "/rooms",
    dependencies=NEEDS_CREATE_KEY,
    **documented("CreatedRoom", *_CREATE_ERRORS, status=201, parameters=[_PROOF, CREATE_KEY_PARAMETER]),
)
async def create_room(form: RoomForm, deps: Deps, context: Context) -> Response:
    """Creates a room. Its `host_token` is the only key to it, so keep it."""
    step, _, token = await deps.room_service.create(context.caller(), form)
    return json_response(room_json(step, None, {"host_token": token}), 201)


@router.get(
    "/rooms/{id}", **documented("RoomView", *ROOM_ERRORS, "invalid_request", "rate_limited", security=TOKEN)
)
async def get_room(
    id: RoomId,
    deps: Deps,
    context: Context,
    after: Annotated[int | None, Query(ge=0, description="Answer when the version passes this one.")] = None,
    wait: Annotated[
        float, Query(ge=0, description=f"Seconds to wait for that, lowered to {MAX_WAIT_SECONDS}.")
    ] = 0,
) -> Response:
    """The room as its host or a member sees it."""
    return json_response(await next_room_view(deps, context, id, after, wait))


@router.post("/rooms/{id}/host", **documented("RoomView", *_HOST_ERRORS, **AS_HOLDER, requestBody=_ACTION))
async def run_room(id: RoomId, deps: Deps, context: Context) -> Response:
    """Opens the room, changes its list, or runs a round. A worker makes the round's tables a moment later."""
    answer = await deps.room_service.host(id, context.caller(), context.json)
    return json_response(room_json(answer.step, None))


@router.get("/codes/{code}", **documented("OpenRoomView", *_CODE_ERRORS))
async def find_room(
    code: Annotated[str, Path(description="In any letter case, and with spaces.")],
    deps: Deps,
    context: Context,
) -> Response:
    """The room that is open with this code, and the names that nobody has taken."""
    return json_response(open_view(await deps.room_service.find(context.caller(), code)))


@router.post("/rooms/{id}/join", **documented("JoinedRoom", *_JOIN_ERRORS, status=201, parameters=[_PROOF]))
async def join_room(id: RoomId, form: RoomJoinForm, deps: Deps, context: Context) -> Response:
    """Takes a name, and gives the member's `token`."""
    step, member, token = await deps.room_service.join(id, context.caller(), form)
    return json_response(room_json(step, member, {"token": token}), 201)


@router.post(
    "/rooms/{id}/seat", dependencies=NO_FIELDS, **documented("TakenSeat", *_SEAT_ERRORS, **AS_HOLDER)
)
async def claim_seat(id: RoomId, deps: Deps, context: Context) -> Response:
    """Gives a member its seat at its present table, with a `token` that ends any earlier one of that seat."""
    step, seat, token = await deps.room_seats.claim(id, context.caller())
    return json_response(view_json_with(step, seat, {"token": token}))


@router.get("/rooms/{id}/progress", **documented("Progress", *ROOM_ERRORS, security=TOKEN))
async def get_progress(id: RoomId, deps: Deps, context: Context) -> Response:
    """Games and calculations, in all and by week: every member's for the host, and its own for a member."""
    stream = await deps.rooms.load(id)
    return json_response(await progress_json(stream, tokens.holder(stream, context.caller().token_hash)))


@router.delete(
    "/rooms/{id}", **documented({}, *ROOM_ERRORS, "not_allowed", "store_full", status=204, security=TOKEN)
)
async def delete_room(id: RoomId, deps: Deps, context: Context) -> Response:
    """Deletes the room and all its games, for good."""
    await deps.room_service.delete(id, context.caller())
    return Response(status_code=204)
