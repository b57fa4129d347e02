import threading
from contextlib import contextmanager

import pytest

from domain.table.clocks import QUEUES
from services.games import Games
from services.settings import Settings
from services.store.source import at_url
from services.store.store import Store
from tests.support.servers import PATIENCE
from workers.worker import Worker


@pytest.fixture
def source(empty_redis):
    return at_url(empty_redis.url, PATIENCE)


@pytest.fixture
async def games(source):
    yield (games := Games(Store(source), 2**24))
    await games.store.close()


@pytest.fixture
def working(source):
    """Runs a real worker on a thread, for the length of a `with`."""

    @contextmanager
    def run(queues=QUEUES):
        worker = Worker(Settings(), source, queues)
        thread = threading.Thread(target=worker.run)
        thread.start()
        try:
            yield
        finally:
            worker.stop()
            thread.join()

    return run
