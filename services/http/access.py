"""What the operator's two keys allow."""

from domain.errors import Refusal
from services.backend import Backend
from services.http.context import RequestContext
from services.tables.caller import Caller


def require_create_key(deps: Backend, context: RequestContext) -> None:
    key, given = deps.create_key, context.header(b"tablee-key")
    if key.is_set and not key.matches(given, context.address()):
        cause = "That is not this server's key" if given else "This server opens tables only with its key"
        raise Refusal("key_required", f"{cause}. Ask its operator, and send it in the header Tablee-Key.")


def require_operator(deps: Backend, context: RequestContext) -> None:
    caller = context.caller()
    if not deps.admin_key.matches(caller.token, caller.address()):
        raise Refusal("bad_token", "Send the server's TABLEE_ADMIN_KEY, as Authorization: Bearer <key>.")


async def caller_or_operator(deps: Backend, context: RequestContext, game_id: str) -> Caller:
    """For a route that takes the admin key in place of a token. The game's own tokens are no guesses."""
    caller = context.caller()
    if caller.token_hash not in (await deps.token_check.load(game_id, caller.token_hash)).grants:
        caller.is_operator = deps.admin_key.matches(caller.token, caller.address())
    return caller
