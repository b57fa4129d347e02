"""A drill in words: each hand, what was tried, and a best calculation."""

from domain.nambarz.cards import in_order
from domain.ruleset import Json, Viewer
from tablee.gamelogs.narrators.nambarz import arithmetic, reason_for
from tablee.gamelogs.narrators.table import Heading, Lines, Narrator
from tablee.gamelogs.narrators.words import columns, counted


class DrillNarrator(Narrator):
    def __init__(self, created: Json, viewer: Viewer) -> None:
        super().__init__(created, viewer)
        self._hands = created["options"]["hands"]
        self._dealt: Json = {}
        self._ended: list[Json] = []

    def standing(self) -> Lines:
        yield f"It is hand {self._dealt['number']} of {self._hands}."
        yield from self._tell_hand()

    def on_hand_dealt(self, event: Json) -> Lines:
        self._dealt = event
        yield Heading(f"Hand {event['number']}")
        yield from self._tell_hand()

    def on_move_played(self, event: Json) -> Lines:
        stroke = f" A master stroke: +{event['bonus']}." if event["bonus"] else ""
        yield f"{self.actor(event)} plays {_told(event['action'])}.{stroke}"

    def on_fault_explained(self, event: Json) -> Lines:
        yield f"{self.actor(event)} tries {_told(event['action'])}."
        then = f"Tries left: {event['tries_left']}." if event["tries_left"] else "That ends the hand."
        yield f"The coach explains: {reason_for(event['fault'])}. {then}"

    def on_hand_passed(self, event: Json) -> Lines:
        yield f"{self.actor(event)} passes."

    def on_hand_ended(self, event: Json) -> Lines:
        self._ended.append(event)
        yield f"The hand earns {counted(event['points'], 'point')}. Total: {event['scores'][0]}."
        yield f"A best calculation, for {event['best_points']} points, is {_told(event['best'])}."

    def on_game_finished(self, event: Json) -> Lines:
        rows = [(f"hand {each['number']}", each["points"], each["best_points"]) for each in self._ended]
        score, most = event["result"]["scores"][0], sum(best for _, _, best in rows)
        yield Heading("Result")
        yield from columns([("", "points", "best"), *rows])
        yield f"{self.name(0)} scores {score} of a possible {most}."

    def _tell_hand(self) -> Lines:
        hand = self._dealt["hand"]
        yield f"The top card is {self._dealt['top']}."
        yield f"{self.name(0)} holds {', '.join(in_order(tuple(hand))) if hand else '6 cards'}."


def _told(calculation: Json) -> str:
    return f"{', '.join(calculation['cards'])}: {arithmetic(calculation)}"
