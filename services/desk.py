"""What clients can ask to change: who may ask it, and what they get back."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from domain.errors import Refusal, invalid
from domain.ruleset import Viewer
from domain.table.commands import Act, Command, Create, Join, Leave, Return, Start
from domain.table.forms import JoinForm, TableForm, read_action
from domain.table.state import PEOPLE, Table
from services.clock import now_ms
from services.credentials import RetryKey, fingerprint, follow_up_id, new_game_id, new_proof, token_from
from services.games import Games, Plan
from services.ledger import Ledger
from services.limits.leaves import require_leave_left
from services.limits.tables import TableLimits
from services.moments import Moment

# Where the key is all that proves who asks, it must be too long to guess.
MIN_PROOF_LENGTH = 16
MAX_KEY_LENGTH = 255


class Caller(NamedTuple):
    token: str | None = None
    idempotency_key: str | None = None

    @property
    def token_hash(self) -> str | None:
        return None if self.token is None else fingerprint(self.token)


class Answer(NamedTuple):
    moment: Moment
    viewer: Viewer
    token: str | None = None


class Desk:
    def __init__(self, games: Games, table_limits: TableLimits, leaves_per_seat: int) -> None:
        self._games = games
        self._table_limits = table_limits
        self._leaves_per_seat = leaves_per_seat

    async def create(self, caller: Caller, form: TableForm, address: str) -> Answer:
        key = _checked_key(caller, MIN_PROOF_LENGTH)
        retry, proof = RetryKey.of("create", key, "create", form.model_dump()), key or new_proof()
        game_id = new_game_id()
        admit = partial(self._table_limits.admit, address, game_id, retry)
        moment = await self._games.create(game_id, _create(form), retry, proof, admit)
        return Answer(moment, None, token_from(proof, moment.stamp))

    async def join(self, game_id: str, caller: Caller, form: JoinForm) -> Answer:
        key = _checked_key(caller, MIN_PROOF_LENGTH)
        retry, proof = RetryKey.of("join", key, "join", form.model_dump()), key or new_proof()
        _, moment, _ = await self._games.commit(game_id, lambda _: Join(now_ms(), form), retry, proof)
        return Answer(moment, moment.events[0]["seat"], token_from(proof, moment.stamp))

    async def start(self, game_id: str, caller: Caller) -> Answer:
        token_hash = caller.token_hash

        def plan(ledger: Ledger) -> Command:
            if ledger.holder(token_hash).seat is not None and not ledger.head.table.settings["rematch"]:
                raise Refusal("not_allowed", "Only the host starts a game early. Send the host_token.")
            return Start(now_ms())

        return await self._commit(game_id, caller, token_hash, "start", None, plan)

    async def act(self, game_id: str, caller: Caller, body: object) -> Answer:
        def command(table: Table, seat: int) -> Command:
            return Act(now_ms(), seat, read_action(table.ruleset, body))

        return await self._as_seat(game_id, caller, "actions", body, command)

    async def leave(self, game_id: str, caller: Caller) -> Answer:
        def command(table: Table, seat: int) -> Command:
            require_leave_left(table, seat, self._leaves_per_seat)
            return Leave(now_ms(), seat)

        answer = await self._as_seat(game_id, caller, "leave", None, command)
        return Answer(answer.moment, None) if answer.moment.table.status == "waiting" else answer

    async def come_back(self, game_id: str, caller: Caller) -> Answer:
        return await self._as_seat(game_id, caller, "return", None, lambda _, seat: Return(now_ms(), seat))

    async def rematch(self, game_id: str, caller: Caller, address: str) -> Answer:
        old, seat = await self._ended_game(game_id, caller)
        assert caller.token is not None
        retry = RetryKey.of(str(caller.token_hash), _checked_key(caller), "rematch")
        # Refuses a key that this seat spent on something else.
        old.earlier_answer(retry)
        table, new_id = old.head.table, follow_up_id(old.entries[0].stamp)
        admit = partial(self._table_limits.admit, address, new_id)
        await self._games.create(new_id, _create(_same_again(table), rematch=True), admit=admit)
        player = table.seats[seat]
        form = JoinForm(name=player.name or "", bot=player.player == "external")

        def plan(ledger: Ledger) -> Command | None:
            return None if ledger.head.table.seats[seat].joined else Join(now_ms(), form, seat)

        ledger, moment, _ = await self._games.commit(new_id, plan, retry, proof=caller.token)
        seated = ledger.entry_at(moment.table.seats[seat].joined)
        return Answer(moment, seat, token_from(caller.token, seated.stamp))

    async def asked_for_rematch(self, game_id: str, caller: Caller) -> list[int]:
        old, _ = await self._ended_game(game_id, caller)
        try:
            follow_up = await self._games.load(follow_up_id(old.entries[0].stamp))
        except Refusal:
            return []
        return [index for index, seat in enumerate(follow_up.head.table.seats) if seat.joined]

    async def _ended_game(self, game_id: str, caller: Caller) -> tuple[Ledger, int]:
        ledger = await self._games.load(game_id)
        seat = _seat_of(ledger, caller.token_hash)
        require_ended(ledger.head.table, "Ask for a rematch")
        return ledger, seat

    async def _as_seat(
        self, game_id: str, caller: Caller, route: str, body: object, command: Callable[[Table, int], Command]
    ) -> Answer:
        token_hash = caller.token_hash

        def plan(ledger: Ledger) -> Command:
            return command(ledger.head.table, _seat_of(ledger, token_hash))

        return await self._commit(game_id, caller, token_hash, route, body, plan)

    async def _commit(
        self, game_id: str, caller: Caller, token_hash: str | None, route: str, body: object, plan: Plan
    ) -> Answer:
        retry = RetryKey.of(str(token_hash), _checked_key(caller), route, body)
        ledger, moment, _ = await self._games.commit(game_id, plan, retry)
        return Answer(moment, ledger.given_to(token_hash).seat)


def require_ended(table: Table, wish: str) -> None:
    if not table.has_ended:
        raise Refusal("not_finished", f"{wish} once the game has ended.")


def _seat_of(ledger: Ledger, token_hash: str | None) -> int:
    seat = ledger.holder(token_hash).seat
    if seat is None:
        raise Refusal(
            "not_allowed", "The host_token holds no seat. Join the table, and send the token you get."
        )
    return seat


def _checked_key(caller: Caller, shortest: int = 1) -> str | None:
    key = caller.idempotency_key
    if key is not None and not shortest <= len(key) <= MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", f"send {shortest} to {MAX_KEY_LENGTH} characters, such as a UUID.")
    return key


def _create(form: TableForm, *, rematch: bool = False) -> Create:
    return Create(now_ms(), form, secrets.token_hex(32), rematch)


def _same_again(table: Table) -> TableForm:
    settings = table.settings
    return TableForm(
        game=settings["game"],
        seats=["human" if seat.player in PEOPLE else seat.player for seat in table.seats],
        options=settings["options"],
        turn_seconds=settings["turn_seconds"],
        bot_delay_ms=settings["bot_delay_ms"],
        listed=settings["listed"],
    )
