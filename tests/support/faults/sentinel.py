"""A real Sentinel, on a loopback port."""

from contextlib import suppress

from redis import ResponseError

from tests.support.servers import RedisServer, wait_until


class Sentinel(RedisServer):
    """Watches a master that has a replica, and needs no other Sentinel's agreement to replace it."""

    def __init__(self, master):
        super().__init__()
        configuration = self.folder / "sentinel.conf"
        configuration.write_text(
            f"bind 127.0.0.1\nport {self.port}\n"
            f"sentinel monitor tablee 127.0.0.1 {master.port} 1\n"
            # It promotes no replica that has been cut off for ten times as long as this.
            "sentinel down-after-milliseconds tablee 2000\n"
            "sentinel failover-timeout tablee 5000\n"
        )
        self.command = [self.command[0], str(configuration), "--sentinel"]

    def is_ready(self):
        return super().is_ready() and self.client.sentinel_slaves("tablee")

    def fail_over_to(self, replica):
        def has_switched():
            if self.client.sentinel_master("tablee")["port"] == replica.port:
                return True
            # It refuses until it knows the replica well enough, and again while a failover is under way.
            with suppress(ResponseError):
                self.client.sentinel_failover("tablee")
            return False

        wait_until(has_switched, "the failover")
