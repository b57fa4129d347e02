"""What the adapter assumes of RQ, and what RQ's own tools show. Run these before raising the cap on RQ."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import rq
from rq.serializers import JSONSerializer

from services.eventstore.errors import StoreUnavailable
from services.eventstore.redis.connections import at_url
from tests.support import rq_jobs
from tests.support.faults.proxy import RedisProxy
from tests.support.redis_data import dump
from tests.support.servers import PATIENCE, Worker, wait_until
from tests.support.tables import HttpTable
from workers import rq_adapter
from workers.rq_adapter import rq_worker


@pytest.fixture
def worker(connections):
    with rq_worker(connections, ["timers", "bots"]) as worker:
        worker.heartbeat({})
        yield worker


def rq_tool(redis, *arguments):
    command = [Path(sys.executable).with_name("rq"), *arguments, "--url", redis.url]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=PATIENCE).stdout


def queue_of(client, name):
    return rq.Queue(name, connection=client, serializer=JSONSerializer)


def run(worker, function, during=None):
    rq_jobs.calls[:] = [during]
    worker.enqueue("bots", function, [], "a test", {"note": "kept"})
    worker.run_next_job()


def test_rq_info_shows_the_state_the_job_in_hand_and_the_count_of_jobs(worker, empty_redis):
    shown = []
    run(worker, rq_jobs.call_back, lambda: shown.append(rq_tool(empty_redis, "info", "--raw")))
    assert "queue bots 0, 1 executing" in shown[0] and " busy timers, bots. jobs: 0 finished" in shown[0]
    after = rq_tool(empty_redis, "info", "--raw")
    assert "queue bots 0, 0 executing" in after and " idle timers, bots. jobs: 1 finished, 0 failed" in after


def test_a_job_finds_its_meta_whichever_worker_enqueued_it(worker, connections):
    found = []
    rq_jobs.calls[:] = [lambda: found.append(rq_adapter.current_job_meta())]
    with rq_worker(connections, ["bots"]) as other:
        other.enqueue("bots", rq_jobs.call_back, [], "a test", {"note": "kept"})
    worker.heartbeat({})
    worker.run_next_job()
    assert found == [{"note": "kept"}]


def test_a_finished_job_leaves_no_key(worker, empty_redis):
    before = {*dump(empty_redis.client), "rq:queues"}
    run(worker, rq_jobs.call_back, lambda: None)
    assert (rq_jobs.calls, set(dump(empty_redis.client))) == ([], before)


def test_a_failed_job_is_listed_for_a_while_without_its_message(worker, empty_redis):
    run(worker, rq_jobs.fail)
    queue = queue_of(empty_redis.client, "bots")
    [job] = map(queue.fetch_job, queue.failed_job_registry.get_job_ids())
    assert job.latest_result().exc_string == "ValueError"
    assert 0 < empty_redis.client.ttl(job.key) <= 300
    assert " idle timers, bots. jobs: 0 finished, 1 failed" in rq_tool(empty_redis, "info", "--raw")


def test_an_outage_is_not_a_failed_job(worker, empty_redis):
    def lose_redis():
        raise StoreUnavailable

    with pytest.raises(StoreUnavailable):
        run(worker, rq_jobs.call_back, lose_redis)
    assert queue_of(empty_redis.client, "bots").failed_job_registry.count == 0


@pytest.mark.parametrize("on_main_thread", [True, False])
def test_a_job_that_hangs_is_stopped(connections, empty_redis, monkeypatch, on_main_thread):
    monkeypatch.setattr(rq_adapter, "_JOB_TIMEOUT_SECONDS", 1)

    def work():
        with rq_worker(connections, ["bots"]) as worker:
            run(worker, rq_jobs.hang)

    with ThreadPoolExecutor() as threads:
        work() if on_main_thread else threads.submit(work).result(PATIENCE)
    assert queue_of(empty_redis.client, "bots").failed_job_registry.count == 1


def test_other_workers_jobs_are_run_most_urgent_first_and_an_expired_one_is_skipped(worker, empty_redis):
    client, ran = empty_redis.client, []
    late, expired, urgent = (
        queue_of(client, name).enqueue(rq_jobs.call_back) for name in ("bots", *["timers"] * 2)
    )
    client.delete(expired.key)
    rq_jobs.calls[:] = [lambda: ran.append(rq.get_current_job().id)] * 2
    worker.heartbeat({})
    while worker.has_jobs:
        worker.run_next_job()
    assert ran == [urgent.id, late.id]


def test_a_killed_worker_drops_out_and_a_wiped_one_registers_again(worker, empty_redis):
    empty_redis.client.flushall()
    worker.heartbeat({"more": "yes"})
    [found] = rq.Worker.all(empty_redis.client)
    assert (found.queue_names(), empty_redis.client.hget(found.key, "more")) == (["timers", "bots"], b"yes")
    assert 0 < empty_redis.client.ttl(found.key) <= 10


def test_rq_leaves_the_socket_timeout_alone(empty_redis):
    with rq_worker(at_url(empty_redis.url, timeout=3), ["bots"]) as worker:
        assert worker._worker.connection.connection_pool.connection_kwargs["socket_timeout"] == 3


def test_it_makes_4_round_trips_for_a_job_where_rqs_own_loop_makes_over_15(empty_redis):
    with RedisProxy(empty_redis.port) as proxy:
        connections = at_url(proxy.url, PATIENCE)

        def round_trips(work):
            work()
            proxy.sent.clear()
            work()
            return len(proxy.sent)

        with rq_worker(connections, ["bots"]) as worker:
            assert round_trips(lambda: run(worker, rq_jobs.call_back, lambda: None)) == 4

        def stock_worker(jobs):
            with connections.new_client() as client:
                for _ in range(jobs):
                    queue_of(client, "bots").enqueue(abs, 1, result_ttl=0)
                stock = rq.SimpleWorker(["bots"], connection=client, serializer=JSONSerializer)
                stock._install_signal_handlers = lambda: None
                stock.work(burst=True)

        assert round_trips(lambda: stock_worker(2)) - round_trips(lambda: stock_worker(1)) > 15


def test_rq_suspend_holds_all_work_until_rq_resume(lone_http, empty_redis):
    with Worker(empty_redis.url):
        rq_tool(empty_redis, "suspend")
        table = HttpTable(lone_http, seats=["easy", "easy"])
        wait_until(lambda: " suspended " in rq_tool(empty_redis, "info", "--raw"))
        assert table.view(after=table.created["version"], wait=0.5)["version"] == table.created["version"]
        rq_tool(empty_redis, "resume")
        table.wait_for(lambda view: view["status"] == "finished")
