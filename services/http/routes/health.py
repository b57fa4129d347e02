"""Routes for whatever supervises this process."""

from typing import Literal

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from services.http.routing import TheService, documented, json_response

router = APIRouter(tags=["Operations"])


class Health(TypedDict):
    """All is well."""

    status: Literal["ok"]


@router.get("/healthz", **documented("Health"))
async def check_health() -> Response:
    """The process lives."""
    return json_response(Health(status="ok"))


@router.get("/readyz", **documented("Health", 503))
async def check_readiness(service: TheService) -> Response:
    """The process can reach the store."""
    await service.games.store.ping()
    return json_response(Health(status="ok"))
