"""Sentinel promotes a replica, under an API process and a worker that were using its master."""

from contextlib import ExitStack

from tests.support import keys
from tests.support.faults.audit import verified_logs
from tests.support.faults.sentinel import Sentinel
from tests.support.servers import Api, RedisServer, Worker, free_port, start_together, wait_until
from tests.support.tables import HttpTable, ok


def test_a_failover_loses_only_what_was_not_replicated_and_games_go_on():
    with ExitStack() as stack:
        master, replica, _, api, worker = _start(stack)
        table = HttpTable(api.http, "mazad", ["human", "normal", "normal"])
        table.wait_for(lambda view: view["waiting_for"] == [0])
        safe = ok(table.act(0, first := {"type": "say", "text": "Replicated"}, key="first"))
        kept = table.events()

        _stop_replicating(master, replica)
        lost = ok(table.act(0, second := {"type": "say", "text": "Not replicated"}, key="second"))
        with table.stream(0) as messages:
            assert next(messages)["id"] == lost["version"]
            master.kill()
            message = next(messages)
        assert (message["reset"], message["id"]) == (True, safe["version"])

        wait_until(api.is_ready, "the API to find the new master")
        assert table.events() == kept
        assert ok(table.act(0, first, key="first")) == safe
        assert ok(table.act(0, second, key="second"))["version"] == lost["version"]
        assert table.play_until()["status"] == "finished"
        assert worker.popen.poll() is None

        [log] = verified_logs(replica.url).values()
        said = [event["text"] for event in log.events if event["type"] == "said"]
        assert said == ["Replicated", "Not replicated"]


def test_processes_leave_a_master_that_was_replaced_while_it_lives():
    with ExitStack() as stack:
        # Sentinel takes many seconds to demote an old master, which takes writes until then. This one stays.
        stubborn = ("--rename-command", "SLAVEOF", "", "--rename-command", "REPLICAOF", "")
        _, replica, sentinel, api, _ = _start(stack, *stubborn)
        sentinel.fail_over_to(replica)

        def table_on_the_new_master():
            table = HttpTable(api.http, "mazad", ["human", "normal", "normal"], join=False)
            return replica.client.exists(keys.stream(table.id)) and table

        table = wait_until(table_on_the_new_master, "the API to write to the new master")
        table.join()
        with table.stream() as messages:
            assert table.play_until()["status"] == "finished"
            assert list(messages)[-1]["view"] == table.view()
        assert verified_logs(replica.url)[table.id].version == table.view()["version"]


def _start(stack, *master_options):
    master = stack.enter_context(RedisServer("--repl-diskless-sync-delay", 0, *master_options))
    replica = stack.enter_context(RedisServer("--replicaof", "127.0.0.1", master.port))
    wait_until(lambda: replica.client.info()["master_link_status"] == "up", "the replica to catch up")
    sentinel = stack.enter_context(Sentinel(master))
    # The first Sentinel in the list is down.
    settings = {"sentinels": f"127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}", "lease_seconds": 0.5}
    api, worker = start_together(stack, Api("", **settings), Worker("", **settings))
    return master, replica, sentinel, api, worker


def _stop_replicating(master, replica):
    """Once the replica has all that was written so far."""
    master.client.set("marker", 1)
    wait_until(lambda: replica.client.get("marker"), "the replica to catch up")
    replica.client.config_set("masterauth", "wrong")
    master.client.client_kill_filter(_type="replica")
