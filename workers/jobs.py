"""The RQ job. It says only which games to look at, so running it late or twice is harmless."""

from services.tables.due_sets import WORK_SETS
from workers.context import current_worker
from workers.handlers import handler_of
from workers.handlers.batch import Batch
from workers.rq_adapter import current_job_meta


def attend(queue: str, game_ids: list[str]) -> str:
    """Returns the label that its time counts under.

    Queued jobs name this function, and workers of any release run them: it keeps its name, module and
    arguments.
    """
    loop, backend, served = current_worker.get()
    due_set = current_job_meta().get("due_set", queue)
    batch = Batch(backend, WORK_SETS[due_set], game_ids, served[: served.index(due_set)])
    loop.run_until_complete(handler_of(batch.due_set).handle(batch))
    return batch.label
