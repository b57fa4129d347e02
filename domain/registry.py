"""The games on offer, and every revision of their rules that a stored game may name."""

from domain.errors import Unreadable
from domain.game import AnyGame
from domain.mazad.game import MAZAD
from domain.nambarz.game import NAMBARZ

# Oldest revision first: new tables get the last one listed for their game.
REVISIONS: tuple[AnyGame, ...] = (NAMBARZ, MAZAD)

GAMES = {game.name: game for game in REVISIONS}


def rules_of(name: str, revision: int) -> AnyGame:
    for game in REVISIONS:
        if (game.name, game.revision) == (name, revision):
            return game
    raise Unreadable(f"unknown rules {name!r}, revision {revision!r}: a later release may have written them")
