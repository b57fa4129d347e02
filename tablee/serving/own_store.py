"""What Redis and the journal have in common as children of ours."""

import time
from pathlib import Path

from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.connections import ConnectionFactory, at_url
from tablee.failure import fail
from tablee.serving.children import Child
from tablee.serving.data_folder import socket_url


class OwnStore(Child):
    socket: Path

    def connections(self, timeout: float) -> ConnectionFactory:
        return at_url(socket_url(self.socket), timeout)

    def wait_until_it_answers(self, timeout: float) -> None:
        connections = self.connections(timeout)
        while not _answers(connections):
            if not self.is_running:
                if not self.repair():
                    fail(f"{self.name} could not start: {self.why_it_stopped()}.")
                self.restart()
            time.sleep(0.02)

    def repair(self) -> bool:
        """After it has stopped: mends the cause if that loses no game, and says whether it did."""
        return False


def _answers(connections: ConnectionFactory) -> bool:
    try:
        return connections.has_loaded()
    except StoreUnavailable:
        return False
