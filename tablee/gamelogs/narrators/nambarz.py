"""Nambarz in words: each move with its arithmetic, and each penalty with its reason."""

from domain.nambarz.cards import KIND, NUMBER, in_order
from domain.nambarz.faults import workings
from domain.ruleset import Json, Viewer
from tablee.gamelogs.narrators.table import Heading, Lines, Narrator
from tablee.gamelogs.narrators.words import columns, counted, listing

_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}


class NambarzNarrator(Narrator):
    def __init__(self, created: Json, viewer: Viewer) -> None:
        super().__init__(created, viewer)
        self._top = ""
        self._turn: int | None = None
        # None for a card that the viewer has not seen.
        self._hands: list[list[str | None]] = []
        self._pending = False
        self._bonuses = [0 for _ in self.seats]

    def standing(self) -> Lines:
        yield f"The top card is {self._top}."
        yield from self._tell_hands()
        if self._turn is not None:
            yield f"It is {self.name(self._turn)}'s turn."

    def score_sheet(self, result: Json) -> Lines:
        rows = (
            (self.name(seat), score - self._bonuses[seat], self._bonuses[seat], score)
            for seat, score in enumerate(result["scores"])
        )
        yield from columns([("", "places", "bonuses", "score"), *rows])

    def on_round_dealt(self, event: Json) -> Lines:
        self._top, self._turn = event["top"], None
        if "hands" in event:
            self._hands = [list(hand) for hand in event["hands"]]
        else:
            self._hands = [[None] * min(size, 100) for size in event["hand_sizes"]]
            if self.viewer is not None:
                self._hands[self.viewer] = list(event["hand"])
        yield Heading(f"Round {event['round']}")
        yield f"The pile starts with {self._top}."
        yield from self._tell_hands()

    def on_turn_started(self, event: Json) -> Lines:
        if self._turn is None:
            yield f"{self.name(event['seat'])} plays first."
        self._turn = event["seat"]

    def on_move_proposed(self, event: Json) -> Lines:
        self._pending = True
        yield f"{self.actor(event)} proposes {self._move(event['action'])}."
        if event.get("fault"):
            yield f"The players are not told its fault: {reason_for(event['fault'])}."

    def on_move_accepted(self, event: Json) -> Lines:
        yield f"{self.actor(event)} accepts."

    def on_move_challenged(self, event: Json) -> Lines:
        yield f"{self.actor(event)} challenges, {'rightly' if event['upheld'] else 'but the move is sound'}."

    def on_challenge_lapsed(self, event: Json) -> Lines:
        yield "Nobody challenges in time."

    def on_move_played(self, event: Json) -> Lines:
        seat = event["seat"]
        if self._pending:
            move = f"{self.name(seat)}'s move stands"
        else:
            move = f"{self.actor(event)} plays {self._move(event['action'])}"
        self._lay(seat, event["laid"])
        self._bonuses[seat] += event["bonus"]
        stroke = f" A master stroke: +{event['bonus']}." if event["bonus"] else ""
        yield f"{move}.{stroke} {counted(len(self._hands[seat]), 'card')} left."

    def on_fault_called(self, event: Json) -> Lines:
        if not self._pending:
            yield f"{self.actor(event)} tries {self._move(event['action'])}."
        self._lay(event["seat"], event["laid"])
        laid = f", and {listing(event['laid'])} must be laid" if event["laid"] else ""
        yield f"Fault: {reason_for(event['fault'])}. It costs {counted(event['penalty'], 'card')}{laid}."

    def on_fault_explained(self, event: Json) -> Lines:
        yield f"{self.actor(event)} tries {self._move(event['action'])}."
        then = f"Tries left: {event['tries_left']}." if event["tries_left"] else "That ends the turn."
        yield f"The coach explains: {reason_for(event['fault'])}. {then}"

    def on_card_drawn(self, event: Json) -> Lines:
        self._hands[event["seat"]].append(event["card"])
        yield f"{self.actor(event)} draws {event['card'] or 'a card'}."

    def on_penalty_drawn(self, event: Json) -> Lines:
        cards = event["cards"] or [None] * min(event["count"], 100)
        self._hands[event["seat"]] += cards
        drawn = listing(cards) if event["cards"] else counted(len(cards), "card")
        why = "the fault" if event["reason"] == "fault" else "the wrong challenge"
        yield f"{self.name(event['seat'])} draws {drawn} for {why}."

    def on_stock_reshuffled(self, event: Json) -> Lines:
        size = len(event["stock"]) if "stock" in event else event["stock_size"]
        yield f"The pile is shuffled into a new stock of {counted(size, 'card')}."

    def on_turn_passed(self, event: Json) -> Lines:
        yield f"{self.actor(event)} passes{', with nothing to draw' if event['stuck'] else ''}."

    def on_seat_out(self, event: Json) -> Lines:
        yield f"{self.name(event['seat'])} is out, in place {event['place']}: +{event['points']}."

    def on_round_ended(self, event: Json) -> Lines:
        if event["blocked"]:
            places = (f"{self.name(seat)} {place}" for seat, place in enumerate(event["places"]))
            yield f"The round is blocked, so the smallest hands go first. Places: {', '.join(places)}."
        yield f"Round {event['round']} ends. Totals: {self.each(event['scores'])}."

    def _tell_hands(self) -> Lines:
        for seat, hand in enumerate(self._hands):
            known = in_order(tuple(card for card in hand if card))
            yield f"{self.name(seat)} holds {', '.join(known) or counted(len(hand), 'card')}."

    def _lay(self, seat: int, cards: list[str]) -> None:
        hand = self._hands[seat]
        for card in cards:
            hand.remove(card if card in hand else None)
            self._top = card
        self._pending = False

    def _move(self, move: Json) -> str:
        if move["type"] == "match":
            shared = "number" if NUMBER[move["card"]] == NUMBER[self._top] else "animal"
            words = f"{move['card']} on {self._top}: the same {shared}"
        elif move["type"] == "change":
            words = f"the joker {move['joker']} on {self._top}, then {move['card']}"
        else:
            words = f"{', '.join(move['cards'])} on {self._top}: {arithmetic(move)}"
        return f"{words}, with a replay" if move.get("replay") else words


def arithmetic(calculation: Json) -> str:
    steps = workings(calculation["cards"], calculation["ops"])
    return ", ".join(
        f"{each['left']} {_SIGNS[each['op']]} {each['right']} = {each['result']}" for each in steps
    )


def reason_for(fault: Json) -> str:
    cards, top = fault["cards"], fault["top"]
    match fault["name"]:
        case "wrong_result":
            reason = f"the result is {fault['result']}, not {fault['target']}"
        case "mixed_kinds":
            reason = f"symbol and picture cards are mixed, by {listing(cards)}"
        case "matching_card":
            reason = f"{cards[0]} matches {top} by itself"
        case "too_many_cards":
            reason = f"fewer cards give {fault['target']}, as {arithmetic(fault['shorter'])}"
        case _ if fault["reason"] == "card_matches":
            reason = f"{cards[1]} matches {top} and needs no joker"
        case _:
            reason = f"{cards[0]} cannot put a {KIND[cards[1]]} card on a {KIND[top]} card"
    return f"{reason} ({fault['name']})"
