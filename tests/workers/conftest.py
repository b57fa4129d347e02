import threading
from contextlib import contextmanager

import pytest

from services.backend import Backend
from services.eventstore.redis.connections import at_url
from services.settings import Settings
from tests.support.servers import PATIENCE
from workers.handlers import HANDLERS
from workers.worker import Worker


@pytest.fixture
def connections(empty_redis):
    return at_url(empty_redis.url, PATIENCE)


@pytest.fixture
async def backend(connections):
    async with Backend(Settings(), connections) as backend:
        yield backend


@pytest.fixture
def working(connections):
    """Runs a real worker on a thread, for the length of a `with`."""

    @contextmanager
    def run(queues=HANDLERS):
        worker = Worker(Backend(Settings(), connections), queues)
        thread = threading.Thread(target=worker.run)
        thread.start()
        try:
            yield
        finally:
            worker.stop()
            thread.join()

    return run
