"""Taking a member's names, levels, counts and ratings out of a room's events."""

from collections.abc import Collection, Iterable

from domain.room.forms import TOP_LEVEL
from domain.ruleset import Json
from domain.table.erasure import unnamed


def erased_members(events: Iterable[Json]) -> set[int]:
    return {event["member"] for event in events if event["type"] == "member_erased"}


def is_about(event: Json, members: Collection[int]) -> bool:
    """Whether the request behind it may have held a name that the event does not."""
    return event["type"] == "member_joined" and event["member"] in members


def erased(event: Json, members: Collection[int]) -> Json:
    """The event itself is not changed. Ranks stay, since other members' points follow from them."""
    match event["type"]:
        case "room_created" | "members_added":
            listed = enumerate(event["members"], event.get("first", 0))
            return {**event, "members": [_nobody(each) if each in members else one for each, one in listed]}
        case "member_edited" if event["member"] in members:
            return event | _nobody(event["member"])
        case "guest_joined" if event["member"] in members:
            return {**event, "name": unnamed(event["member"])}
        case "result_recorded" if any(each in members for each in event["members"]):
            return event | {
                name: [
                    None if each in members else one
                    for each, one in zip(event["members"], event[name], strict=False)
                ]
                for name in ("counts", "ratings")
            }
    return event


def _nobody(member: int) -> Json:
    return {"name": unnamed(member), "level": TOP_LEVEL}
