"""The RQ job. It says only which games to look at, so running it late or twice is harmless."""

from workers.context import current_worker
from workers.handlers import HANDLERS


def attend(queue: str, game_ids: list[str]) -> None:
    """Queued jobs name this function, and workers of any release run them: it keeps its name and module."""
    loop, backend, queues = current_worker.get()
    loop.run_until_complete(HANDLERS[queue].handle(backend, game_ids, queues[: queues.index(queue)]))
