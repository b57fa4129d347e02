"""The table's own events. Where a type has a `Shown` twin, viewers get that one and the log the other."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from domain.ruleset import GameFinished, Json
from domain.wire import members

# The version of the stored form of logs and exports.
FORMAT = 1

By = Literal["player", "bot", "clock", "rules"]


class Envelope(TypedDict):
    """What the table adds to every fact."""

    version: int
    step: int
    at: str
    by: By


class _FirstSettings(TypedDict):
    type: Literal["table_created"]
    game: str
    rules: int
    seats: list[str]
    options: Json
    turn_seconds: float | None
    bot_delay_ms: int
    seed: str | None
    listed: bool
    rematch: bool
    commitment: str


class _SecondSettings(_FirstSettings):
    table_rules: NotRequired[int]
    title: NotRequired[str | None]
    moderated: NotRequired[bool]
    chat: NotRequired[bool]
    hints: NotRequired[bool]


class TableCreatedShown(_SecondSettings):
    """The table's settings. Always the first event. The optional ones come together, but for `room`."""

    room: NotRequired[str | None]


class FirstTableCreated(_FirstSettings):
    secret: str


class SecondTableCreated(_SecondSettings):
    secret: str
    tag: NotRequired[str | None]


class TableCreated(TableCreatedShown):
    secret: str
    tag: NotRequired[str | None]


class SeatJoinedShown(TypedDict):
    """Someone sat down."""

    type: Literal["seat_joined"]
    seat: int
    name: str
    player: Literal["human", "external"]


class SeatJoined(SeatJoinedShown):
    entropy: str


class SeatFreed(TypedDict):
    """Someone left before the start."""

    type: Literal["seat_freed"]
    seat: int


class GameStarted(TypedDict):
    """The game began. `normal` bots took the seats in `bots`, which were still free."""

    type: Literal["game_started"]
    bots: list[int]


class SeatAway(TypedDict):
    """A bot plays this seat until its player returns."""

    type: Literal["seat_away"]
    seat: int
    reason: Literal["left", "missed_deadlines"]


class SeatReturned(TypedDict):
    """The player is back, with no missed deadlines. `resumed` ends a pause and starts a fresh clock."""

    type: Literal["seat_returned"]
    seat: int
    resumed: bool


class DeadlineMissed(TypedDict):
    """The seat's time ran out. Moves made for it follow in the same step, `by` the clock."""

    type: Literal["deadline_missed"]
    seat: int


class DeadlineExtended(TypedDict):
    """The server could not take moves for a while, so the open turn or poll now lasts `until` this time.

    `lost_ms` is the time that the clock had lost.
    """

    type: Literal["deadline_extended"]
    until: str
    lost_ms: NotRequired[int]


class Said(TypedDict):
    """A chat message."""

    type: Literal["said"]
    seat: int
    text: str


class _ByHost(TypedDict):
    # True if the server's operator stood in for the host, and otherwise left out.
    operator: NotRequired[bool]


class GamePaused(_ByHost):
    """The host paused the game."""

    type: Literal["game_paused"]


class GameResumed(_ByHost):
    """The host lifted its pause, which starts a fresh clock."""

    type: Literal["game_resumed"]


class SeatRemoved(_ByHost):
    """The host removed a player. Before the start the seat is free; after it, a `normal` bot has it."""

    type: Literal["seat_removed"]
    seat: int


class TokenReissued(TypedDict):
    """The host ended the seat's token, and was given a new one for it."""

    type: Literal["token_reissued"]
    seat: int


class SettingsChanged(_ByHost):
    """The host changed one of these. Both are given as they now stand."""

    type: Literal["settings_changed"]
    chat: bool
    hints: bool


class SeatClaimed(TypedDict):
    """A room's member asked for its seat, which ends the seat's earlier token.

    `holder` is the version of the room at which that member took its name.
    """

    type: Literal["seat_claimed"]
    seat: int
    holder: int


class SeatReleased(TypedDict):
    """The room's host freed the member's name, which ends the seat's token."""

    type: Literal["seat_released"]
    seat: int


class TableForked(TypedDict):
    """A new table goes on from the step that holds event `forked_at` of another game, with these `seats`.

    On a server, `seat` and `name` are those of whoever asked for it.
    """

    type: Literal["table_forked"]
    forked_at: int
    seats: list[str]
    seat: NotRequired[int]
    name: NotRequired[str]


class GameAbandoned(_ByHost):
    """The table never started, was idle for too long, or was ended by its host. Always the last event."""

    type: Literal["game_abandoned"]
    reason: Literal["never_started", "idle", "host"]


HostFact = GamePaused | GameResumed | SeatRemoved | TokenReissued | SettingsChanged
PublicFact = (
    HostFact
    | SeatFreed
    | GameStarted
    | SeatAway
    | SeatReturned
    | DeadlineMissed
    | DeadlineExtended
    | Said
    | SeatClaimed
    | SeatReleased
    | TableForked
    | GameFinished
    | GameAbandoned
)
TableFact = TableCreated | SeatJoined | PublicFact
ShownTableFact = TableCreatedShown | SeatJoinedShown | PublicFact

TABLE_FACTS = frozenset(members(TableFact))
LAST_EVENTS = ("game_finished", "game_abandoned")
