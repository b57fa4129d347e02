"""Playing a seeded game that is never stored."""

from fastapi import Response

from domain.table.dry_run import DryRunForm, dry_run
from services.http.routing import BODY_ERRORS, Context, Deps, documented, json_response, new_router
from services.process.pacing import time_slice

router = new_router(prefix="/v1", tags=["Games"])

_ERRORS = (*BODY_ERRORS, "illegal_action", "not_your_turn", "stale_version", "game_over", "rate_limited")


@router.post("/dry-run", **documented("DryRun", *_ERRORS))
async def dry_run_game(form: DryRunForm, deps: Deps, context: Context) -> Response:
    """Plays moves on a seeded deal, and gives one seat's view and events. Nothing is stored."""
    deps.solves.require_below_limit(address := context.address())
    # Counted first: one that is refused at its last move costs as much as any.
    deps.solves.count(address)
    async with time_slice():
        played = dry_run(form)
    return json_response(played)
