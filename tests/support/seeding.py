"""Games put straight into a store, at any time that a test chooses."""

from domain.table.commands import Create, Join
from domain.table.decide import create
from domain.table.forms import JoinForm, TableForm
from services.process.clock import now_ms
from services.scheduling.work import DUE_SETS, WORK_SETS
from services.tables.ids import new_game_id
from workers.batch import Batch
from workers.handlers import handler_of


async def seed_game(backend, game="nambarz", seats=("human", "human"), *, at=None, join=True, **settings):
    """Returns its id."""
    game_id, at = new_game_id(), now_ms() if at is None else at
    form = TableForm(game=game, seats=list(seats), **{"bot_delay_ms": 0, "turn_seconds": None} | settings)
    await backend.repository.create(game_id, create(Create(at, form, game_id.encode().hex().ljust(64, "0"))))
    for _ in range(list(seats).count("human") if join else 0):
        await backend.repository.commit(game_id, lambda _: Join(at, JoinForm(name="Ada")))
    return game_id


async def stored_events(backend, game_id):
    return (await backend.repository.load(game_id)).events()


async def work_on(backend, game_ids, due_sets=DUE_SETS, more_urgent=()):
    """One job for these games from each of these due sets."""
    for due_set in map(WORK_SETS.get, due_sets):
        await handler_of(due_set).handle(Batch(backend, due_set, game_ids, more_urgent))
