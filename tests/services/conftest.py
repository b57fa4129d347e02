import pytest

from services.store.source import at_url, in_memory
from services.store.store import Store
from tests.support.servers import PATIENCE


@pytest.fixture(params=["fakeredis", "redis"])
def source(request):
    """Each kind of Redis that a store runs on, empty."""
    if request.param == "fakeredis":
        return in_memory(PATIENCE)
    return at_url(request.getfixturevalue("empty_redis").url, PATIENCE)


@pytest.fixture
async def store(source):
    yield (store := Store(source))
    await store.close()


@pytest.fixture
async def other_store(source):
    """Stands for another process."""
    yield (store := Store(source))
    await store.close()


@pytest.fixture
def client(source):
    with source.new_client() as client:
        yield client
