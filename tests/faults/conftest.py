import pytest

from tests.support.faults.deployment import deployment


@pytest.fixture(scope="package")
def _shared_parts():
    with deployment(apis=2) as parts:
        yield parts


@pytest.fixture
def parts(_shared_parts):
    """Two API processes and a worker on an empty Redis. A test must leave them all running."""
    _shared_parts.redis.client.flushall()
    return _shared_parts
