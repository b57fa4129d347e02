"""What every game has: seats, clocks, chat and an end."""

from collections.abc import Iterator

from domain.ruleset import Json, Viewer
from domain.table.erasure import unnamed
from tablee.gamelogs.narrators.words import counted, listing, plain

Lines = Iterator[str]


class Heading(str):
    """A line that opens a part of the game."""


class Narrator:
    """Tells events in order, each with the method `on_<type>`.

    It knows only what its events have said. They are whole, or as `viewer` was shown them.
    """

    def __init__(self, created: Json, viewer: Viewer) -> None:
        self.viewer = viewer
        self._has_started = False
        self._players = list(created["seats"])
        self._names = [
            None if kind == "human" else _bot_name(seat) for seat, kind in enumerate(self._players)
        ]

    def narrate(self, event: Json) -> Lines:
        method = getattr(self, f"on_{event['type']}", None)
        # A server that is newer than this release may show types of its own.
        yield from method(event) if method else [f"({event['type']})"]
        if event.get("hinted"):
            yield f"{self.name(event['seat'])} had a hint for this move."

    def standing(self) -> Lines:
        """Where a game stands that has started and not ended."""
        yield from ()

    def score_sheet(self, result: Json) -> Lines:
        yield f"Scores: {self.each(result['scores'])}."

    @property
    def seats(self) -> range:
        return range(len(self._names))

    def name(self, seat: int) -> str:
        name = self._names[seat]
        if name is None:
            return f"Seat {seat}"
        return name if self._names.count(name) == 1 else f"{name} (seat {seat})"

    def actor(self, event: Json) -> str:
        name = self.name(event["seat"])
        for_person = event["by"] == "bot" and self._players[event["seat"]] in ("human", "external")
        return f"{name}'s stand-in" if for_person or event["by"] == "clock" else name

    def each(self, values: list[int]) -> str:
        return ", ".join(f"{self.name(seat)} {value}" for seat, value in enumerate(values))

    def _seated(self) -> str:
        return listing(f"{self._names[seat]} (seat {seat}, {self._players[seat]})" for seat in self.seats)

    def on_table_created(self, event: Json) -> Lines:
        clock = "no clock" if event["turn_seconds"] is None else f"{event['turn_seconds']} s a move"
        table = "rematch" if event["rematch"] else "table"
        yield f"A {table} of {counted(len(self.seats), 'seat')} opens, with {clock}."
        options = (f"{name} {_option(value)}" for name, value in sorted(event["options"].items()))
        yield f"Options: {'; '.join(options)}."
        if event["seed"] is not None:
            yield f'The seed "{plain(event["seed"])}" fixes the deal.'
        if event.get("title") is not None:
            yield f'Its title is "{plain(event["title"])}".'
        if event.get("tag") is not None:
            yield f'Its tag is "{plain(event["tag"])}".'
        if event.get("room") is not None:
            yield f"It belongs to the room {event['room']}."
        if event.get("moderated"):
            yield "Its host moderates it."
        if not (event.get("chat", True) and event.get("hints", True)):
            yield f"It has {_switches(event)}."
        yield f"Commitment: {event['commitment']}"

    def on_seat_joined(self, event: Json) -> Lines:
        self._names[event["seat"]], self._players[event["seat"]] = plain(event["name"]), event["player"]
        yield f"{plain(event['name'])} takes seat {event['seat']}."

    def on_seat_freed(self, event: Json) -> Lines:
        yield f"{self.name(event['seat'])} leaves, and seat {event['seat']} is free again."
        self._names[event["seat"]] = None

    def on_game_started(self, event: Json) -> Lines:
        self._has_started = True
        for seat in event["bots"]:
            self._names[seat], self._players[seat] = _bot_name(seat), "normal"
        yield f"The game starts with {self._seated()}."

    def on_seat_away(self, event: Json) -> Lines:
        why = "leaves" if event["reason"] == "left" else "is away, after two missed deadlines"
        yield f"{self.name(event['seat'])} {why}; a stand-in takes over."

    def on_seat_returned(self, event: Json) -> Lines:
        yield f"{self.name(event['seat'])} is back{', which ends the pause' if event['resumed'] else ''}."

    def on_deadline_missed(self, event: Json) -> Lines:
        yield f"{self.name(event['seat'])} runs out of time."

    def on_deadline_extended(self, event: Json) -> Lines:
        yield f"The server was out of service, so the clock now runs until {event['until'][11:19]} UTC."

    def on_said(self, event: Json) -> Lines:
        yield f'{self.name(event["seat"])} says: "{plain(event["text"])}"'

    def on_game_paused(self, event: Json) -> Lines:
        yield f"The {_host(event)} pauses the game."

    def on_game_resumed(self, event: Json) -> Lines:
        yield f"The {_host(event)} resumes the game."

    def on_seat_removed(self, event: Json) -> Lines:
        seat = event["seat"]
        then = f"{_bot_name(seat)} takes over" if self._has_started else f"seat {seat} is free again"
        yield f"The {_host(event)} removes {self.name(seat)}, and {then}."
        self._names[seat] = _bot_name(seat) if self._has_started else None
        self._players[seat] = "normal" if self._has_started else "human"

    def on_token_reissued(self, event: Json) -> Lines:
        yield f"The host gets a new token for the seat of {self.name(event['seat'])}."

    def on_seat_claimed(self, event: Json) -> Lines:
        yield f"{self.name(event['seat'])} comes to the table."

    def on_seat_released(self, event: Json) -> Lines:
        yield f"The room's host frees the name of {self.name(event['seat'])}, for another device."

    def on_settings_changed(self, event: Json) -> Lines:
        yield f"The {_host(event)} sets {_switches(event)}."

    def on_table_forked(self, event: Json) -> Lines:
        self._players = list(event["seats"])
        self._names = [
            unnamed(seat) if kind == "human" else _bot_name(seat) for seat, kind in enumerate(self._players)
        ]
        if "seat" in event:
            self._names[event["seat"]] = plain(event["name"])
        yield f"The game is forked at event {event['forked_at']}, and goes on with {self._seated()}."

    def on_game_finished(self, event: Json) -> Lines:
        winners = event["result"]["winners"]
        yield Heading("Result")
        yield from self.score_sheet(event["result"])
        yield f"{listing(map(self.name, winners), 'Nobody')} {'share the win' if winners[1:] else 'wins'}."

    def on_game_abandoned(self, event: Json) -> Lines:
        reasons = {"never_started": "it never started", "host": f"the {_host(event)} ended it"}
        why = reasons.get(event["reason"], "nothing happened for too long")
        yield f"The game is abandoned: {why}."


def _option(value: object) -> str:
    if isinstance(value, dict):
        return f"{sum(value.values())} cards"
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "none" if value is None else str(value)


def _switches(event: Json) -> str:
    return " and ".join(f"{name} {'on' if event[name] else 'off'}" for name in ("chat", "hints"))


def _host(event: Json) -> str:
    return "server's operator" if event.get("operator") else "host"


def _bot_name(seat: int) -> str:
    return f"Bot {seat + 1}"
