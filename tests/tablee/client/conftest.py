import pytest

import tablee


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def server(cluster):
    return tablee.connect(cluster.api.url)
