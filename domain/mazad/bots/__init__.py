"""The bots of Mazad."""

from domain.game import Bot, Json, Sight


def normal(sight: Sight) -> Json:
    """Puts its best token on the spice that it believes is dearest, and otherwise takes the first way on."""
    board, legal = sight.view["state"]["board"], sight.view["legal"]
    unseen = [slot for slot, spice in enumerate(board, 1) if spice is None]

    def worth(bet: Json) -> float:
        slot = board.index(bet["spice"]) + 1 if bet["spice"] in board else sum(unseen) / len(unseen)
        return float(bet["token"] * slot)

    action: Json = max((action for action in legal if action["type"] == "bet"), key=worth, default=legal[0])
    return action


BOTS: dict[str, Bot] = {"easy": normal, "normal": normal, "hard": normal, "stand_in": normal}
