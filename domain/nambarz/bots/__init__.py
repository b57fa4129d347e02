"""The bots of Nambarz."""

from domain.game import Bot, Json, Sight
from domain.nambarz.faults import judge
from domain.nambarz.options import NambarzOptions


def normal(sight: Sight) -> Json:
    """Challenges a faulty move, and otherwise sheds as many cards as it can."""
    state = sight.view["state"]
    if pending := state["pending"]:
        options = NambarzOptions.model_construct(**sight.view["options"])
        return {"type": "challenge" if judge(state["top"], pending["action"], options) else "accept"}
    action: Json = next(action for action in sight.view["legal"] if not action.get("replay"))
    return action


BOTS: dict[str, Bot] = {"easy": normal, "normal": normal, "hard": normal, "stand_in": normal}
