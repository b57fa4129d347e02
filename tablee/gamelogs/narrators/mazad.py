"""Mazad in words: bets, tricks, each vote, and the score sheet."""

from domain.ruleset import Json, Viewer
from tablee.gamelogs.narrators.table import Heading, Lines, Narrator
from tablee.gamelogs.narrators.words import columns, listing

_EFFECTS = {
    "reverse": "Turns go rightwards.",
    "open_bets": "Tokens are placed face up.",
    "double_bets": "Each seat owes two bets.",
    "no_tricks": "No trick may be played.",
    "closed_stall": "The {closed} stall is closed.",
}
_CLOSINGS = {"unanimous": "all agree", "confirmed": "all have confirmed", "time": "time is up"}


class MazadNarrator(Narrator):
    def __init__(self, created: Json, viewer: Viewer) -> None:
        super().__init__(created, viewer)
        # By id: the bet's seat, its spice, and its value if the viewer has seen it.
        self._bets: dict[int, Json] = {}
        self._changes: dict[str, int] = {}
        self._offered: list[str] = []
        self._ballots: dict[int, int] = {}

    def standing(self) -> Lines:
        spices = sorted({bet["spice"] for bet in self._bets.values()})
        for spice in spices:
            on_it = (self._token(bet) for bet in self._bets.values() if bet["spice"] == spice)
            yield f"On {spice}: {listing(on_it)}."
        if changes := [f"{spice} {change:+}" for spice, change in self._changes.items() if change]:
            yield f"Prices have changed: {listing(changes)}."
        if not spices:
            yield "No token is on the table."

    def score_sheet(self, result: Json) -> Lines:
        rows: list[list[object]] = [
            ["spice", "slot", "changes", "tokens", "value", *map(self.name, self.seats)]
        ]
        for row in result["sheet"]:
            value, change = row["value"], self._changes.get(row["spice"], 0)
            tokens = value - row["slot"] - change
            stakes = zip(row["stakes"], row["points"], strict=True)
            earned = (_earnings(value, stake, points) for stake, points in stakes)
            rows.append([row["spice"], row["slot"], _signed(change), _signed(tokens), value, *earned])
        yield from columns([*rows, ["score", "", "", "", "", *result["scores"]]])

    def on_market_opened(self, event: Json) -> Lines:
        yield f"Each seat has the tokens {listing(event['tokens'])}."
        if "board" in event:
            yield f"The board, face down: {_board(event['board'])}."
            for seat, hand in enumerate(event["hands"]):
                yield f"{self.name(seat)} holds the tricks {listing(hand)}."
        elif self.viewer is not None:
            yield f"{self.name(self.viewer)} holds the tricks {listing(event['tricks'])}."

    def on_round_started(self, event: Json) -> Lines:
        effect = _EFFECTS.get(event["effect"], "").format(closed=event["closed"])
        yield Heading(f"Round {event['round']}")
        yield f"{self.name(event['first'])} has the purse. {effect}".rstrip()

    def on_bets_due(self, event: Json) -> Lines:
        if event["count"] > 1:
            yield f"{self.name(event['seat'])} owes {event['count']} bets."

    def on_bet_placed(self, event: Json) -> Lines:
        self._bets[event["bet"]] = {name: event[name] for name in ("seat", "spice", "value")}
        token = "a token" if event["value"] is None else event["value"]
        face = ", face up" if event["face_up"] else ""
        yield f"{self.actor(event)} bets {token} on {event['spice']}{face}."

    def on_trick_played(self, event: Json) -> Lines:
        yield f"{self.actor(event)} plays the trick {event['action']['card']}."

    def on_slot_seen(self, event: Json) -> Lines:
        seen = f": {event['spice']}" if event["spice"] else ""
        yield f"{self.name(event['seat'])} looks at slot {event['slot']}{seen}."

    def on_tokens_seen(self, event: Json) -> Lines:
        seen = "" if event["tokens"] is None else f": {self._see(event['tokens'])}"
        yield f"{self.name(event['seat'])} looks at the tokens on {event['spice']}{seen}."

    def on_slots_swapped(self, event: Json) -> Lines:
        yield f"The cards of slots {event['slot']} and {event['slot'] + 1} change places."

    def on_bet_moved(self, event: Json) -> Lines:
        bet = self._bets[event["bet"]]
        bet["spice"] = event["spice"]
        yield f"{self.actor(event)} moves {self._token(bet)} from {event['origin']} to {event['spice']}."

    def on_price_changed(self, event: Json) -> Lines:
        spice, change = event["spice"], event["change"]
        self._changes[spice] = self._changes.get(spice, 0) + change
        yield f"The price of {spice} {'rises' if change > 0 else 'falls'} by {abs(change)}."

    def on_slot_revealed(self, event: Json) -> Lines:
        yield f"Slot {event['slot']} is shown to all: {event['spice']}."

    def on_vote_opened(self, event: Json) -> Lines:
        self._offered, self._ballots = event["offered"], {}
        yield f"A vote opens on {listing(map(self._card, range(len(self._offered))))}."

    def on_ballot_cast(self, event: Json) -> Lines:
        verb = "switches to" if event["seat"] in self._ballots else "votes for"
        self._ballots[event["seat"]] = event["choice"]
        yield f"{self.actor(event)} {verb} {self._card(event['choice'])}."

    def on_ballots_confirmed(self, event: Json) -> Lines:
        yield f"{self.actor(event)} confirms."

    def on_walked_out(self, event: Json) -> Lines:
        yield f"{self.actor(event)} rejects the vote and walks out, with a score of 0."

    def on_vote_closed(self, event: Json) -> Lines:
        yield f"The vote closes: {_CLOSINGS[event['reason']]}."

    def on_vote_counted(self, event: Json) -> Lines:
        counts = ", ".join(f"{self._card(choice)} {count}" for choice, count in enumerate(event["counts"]))
        outcome = "With no majority, the pile gives" if event["choice"] is None else "The majority chooses"
        yield f"Ballots: {counts}. {outcome} {event['event']}."
        if "spice" in event or "slot" in event:
            yield f"The lot falls on {event.get('spice') or 'slot ' + str(event['slot'])}."

    def on_tokens_revealed(self, event: Json) -> Lines:
        yield f"The tokens on {event['spice']} are turned face up: {self._see(event['tokens'])}."

    def on_rumour_spread(self, event: Json) -> Lines:
        yield "A rumour shows each seat a slot that it has not seen."
        looks = enumerate(event["looks"]) if "looks" in event else [(self.viewer, event["look"])]
        for seat, look in looks:
            if seat is not None and look:
                yield f"{self.name(seat)} sees slot {look['slot']}: {look['spice']}."

    def on_answer_due(self, event: Json) -> Lines:
        yield from ()

    def on_bet_taken_back(self, event: Json) -> Lines:
        value = self._bets.pop(event["bet"])["value"]
        yield f"{self.actor(event)} takes back a {value or 'token'} from {event['spice']}."

    def on_event_declined(self, event: Json) -> Lines:
        yield f"{self.actor(event)} passes."

    def on_market_closed(self, event: Json) -> Lines:
        self._see(event["tokens"])
        yield Heading("The market closes")
        yield f"The board: {_board(event['board'])}."
        yield from self.standing()

    def _card(self, choice: int) -> str:
        card = self._offered[choice]
        return card if self._offered.count(card) == 1 else f"{card} (card {choice})"

    def _token(self, bet: Json) -> str:
        return f"{self.name(bet['seat'])}'s {'token' if bet['value'] is None else bet['value']}"

    def _see(self, tokens: list[Json]) -> str:
        for token in tokens:
            self._bets[token["bet"]]["value"] = token["value"]
        return listing((self._token(self._bets[token["bet"]]) for token in tokens), "there is none")


def _board(spices: list[str]) -> str:
    return ", ".join(f"{slot} {spice}" for slot, spice in enumerate(spices, 1))


def _signed(change: int) -> str:
    return f"{change:+}" if change else ""


def _earnings(value: int, stake: int, points: int) -> str:
    if not stake:
        return "-"
    return f"{value} × {stake} = {points}" if points == value * stake else "walked out"
