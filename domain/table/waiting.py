"""What a table waits on, from the part of its view that everyone gets."""

from typing import Literal

from domain.ruleset import Json
from domain.table.state import PEOPLE

WaitingOn = Literal["seats", "player", "worker", "host", "return"]


def waiting_on(view: Json) -> WaitingOn | None:
    if view["status"] != "playing":
        return "seats" if view["status"] == "waiting" else None
    if view["paused"]:
        return "host" if view["paused_by_host"] else "return"
    return "player" if _awaited(view, people=True) else "worker"


def wait_in_words(view: Json) -> str:
    match waiting_on(view):
        case None:
            return "It has ended, and waits for nothing."
        case "seats":
            free = [str(index) for index, seat in enumerate(view["seats"]) if seat["name"] is None]
            return f"It waits for its seats to be filled. Still free: {', '.join(free)}."
        case "host":
            return "It is paused by its host, and waits to be resumed."
        case "return":
            return "It is paused because every person is away, and waits for one of them to return."
        case "player":
            until = f"until {shown_time(view['deadline'])}" if view["deadline"] else "with no clock"
            return f"It waits for {_awaited(view, people=True)}, {until}."
        case "worker":
            bots = _awaited(view, people=False)
            return f"It waits for a worker to {f'play for {bots}' if bots else 'count the vote'}."


def shown_time(instant: str) -> str:
    return f"{instant[:10]} {instant[11:19]} UTC"


def _awaited(view: Json, *, people: bool) -> str:
    seats = ((index, view["seats"][index]) for index in view["waiting_for"])
    return ", ".join(
        f"{seat['name']} (seat {index})"
        for index, seat in seats
        if (seat["player"] in PEOPLE and not seat["away"]) == people
    )
