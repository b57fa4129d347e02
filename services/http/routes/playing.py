"""Routes that change a game."""

from fastapi import Response

from domain.ruleset import Json
from domain.table.forms import JoinForm, TableForm
from services.desk import MIN_PROOF_LENGTH, Answer
from services.http.routing import (
    NO_FIELDS,
    TOKEN,
    GameId,
    TheExchange,
    TheService,
    documented,
    json_response,
    new_router,
    retry_key_parameter,
)

router = new_router(prefix="/v1/games", tags=["Playing"])

_PROOF = [retry_key_parameter(MIN_PROOF_LENGTH)]
AS_HOLDER: Json = {"security": TOKEN, "parameters": [retry_key_parameter()]}
HOLDER_REFUSALS = (401, 403, 404, 409, 429, 503)


@router.post("", **documented("CreatedTable", 429, 503, status=201, parameters=_PROOF))
async def create_table(form: TableForm, service: TheService, exchange: TheExchange) -> Response:
    """Creates a table. The answer is the spectator's view, with the `host_token` that can start it early."""
    answer = await service.desk.create(exchange.caller(), form, service.address_of(exchange.scope))
    return _with_token(answer, "host_token", 201)


@router.post("/{id}/join", **documented("TakenSeat", 403, 404, 409, 429, 503, status=201, parameters=_PROOF))
async def join(id: GameId, form: JoinForm, service: TheService, exchange: TheExchange) -> Response:
    """Takes the lowest free seat, and gives its `token`. The last join starts the game."""
    return _with_token(await service.desk.join(id, exchange.caller(), form), "token", 201)


@router.post("/{id}/start", dependencies=NO_FIELDS, **documented("View", *HOLDER_REFUSALS, **AS_HOLDER))
async def start(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """The host starts the game now, and `normal` bots take the free seats. At a rematch, any seat may."""
    return _view(await service.desk.start(id, exchange.caller()))


@router.post("/{id}/leave", dependencies=NO_FIELDS, **documented("View", *HOLDER_REFUSALS, **AS_HOLDER))
async def leave(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """Before the start, frees the seat and ends its token. Later, a bot plays the seat until it returns."""
    return _view(await service.desk.leave(id, exchange.caller()))


@router.post("/{id}/return", dependencies=NO_FIELDS, **documented("View", *HOLDER_REFUSALS, **AS_HOLDER))
async def return_to_seat(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """Takes the seat back from its bot, and clears its missed deadlines."""
    return _view(await service.desk.come_back(id, exchange.caller()))


@router.post(
    "/{id}/rematch", dependencies=NO_FIELDS, **documented("TakenSeat", *HOLDER_REFUSALS, **AS_HOLDER)
)
async def rematch(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """Takes the same seat at an ended game's one follow-up table, which the first asking creates."""
    answer = await service.desk.rematch(id, exchange.caller(), service.address_of(exchange.scope))
    return _with_token(answer, "token", 200)


@router.get("/{id}/rematch", **documented("RematchRequests", 401, 403, 404, 409, 503, security=TOKEN))
async def get_rematch_requests(id: GameId, service: TheService, exchange: TheExchange) -> Response:
    """The seats that have asked for a rematch so far."""
    return json_response({"asked": await service.desk.asked_for_rematch(id, exchange.caller())})


def _view(answer: Answer) -> Response:
    return json_response(answer.moment.view_json(answer.viewer))


def _with_token(answer: Answer, name: str, status: int) -> Response:
    return json_response(answer.moment.view_json_with(answer.viewer, {name: answer.token}), status)
