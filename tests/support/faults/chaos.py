"""The fault test: rounds of kills, freezes and cuts under steady play, then an audit."""

import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.faults.audit import Audit, stored_logs
from tests.support.faults.deployment import LEASE_SECONDS, deployment
from tests.support.faults.load import ClientLoad

KILLS_A_ROUND = 3
_FEWEST_BETWEEN_FAULTS = 20


def run_chaos(rounds, actions, tables, seed=0, on_round=lambda totals: None):
    """Faults are paced by acknowledged actions, so a slow machine meets the same test, more slowly."""
    with deployment(apis=2, workers=2, durable=True) as parts, ClientLoad(parts.apis, tables, seed) as load:
        chaos = _Chaos(parts, seed)
        with ThreadPoolExecutor() as threads:
            # Faults overlap, but a second API process or worker is always left to play on.
            under_way, goal = {}, 0
            for _ in range(rounds):
                faults = chaos.next_round()
                for kind, fault, victim in faults:
                    goal += -(-actions // (rounds * len(faults)))
                    load.await_more(max(goal - load.totals["actions acknowledged"], _FEWEST_BETWEEN_FAULTS))
                    if kind in under_way:
                        under_way[kind].result()
                    under_way[kind] = threads.submit(fault, victim)
                on_round(load.totals + chaos.totals)
                if load.surprises:
                    break
            for fault in under_way.values():
                fault.result()
        load.finish()
        audit = Audit(load, stored_logs(parts.redis.url))
        audit.totals += chaos.totals
        for process in (*parts.apis, *parts.workers):
            if process.popen.poll() is not None:
                audit.faults["crashed"].append(process.output[-3000:])
        return audit


class _Chaos:
    def __init__(self, parts, seed):
        self._parts = parts
        self._dice = random.Random(seed)
        self._counting = threading.Lock()
        self._counts = Counter()

    @property
    def totals(self):
        with self._counting:
            return self._counts.copy()

    def next_round(self):
        parts, pick = self._parts, self._dice.choice
        faults = [
            ("api", self._kill_api, pick(parts.apis)),
            ("api", self._cut, pick(parts.apis)),
            ("worker", self._kill_worker, pick(parts.workers)),
            ("worker", self._freeze, pick(parts.workers)),
            ("worker", self._cut, pick(parts.workers)),
            ("redis", self._kill_redis, parts.redis),
        ]
        self._dice.shuffle(faults)
        return faults

    def _kill_api(self, api):
        self._kill_in_append(api, "kills of an API process")

    def _kill_worker(self, worker):
        self._kill_in_append(worker, "kills of a worker")

    def _kill_in_append(self, process, total):
        with process.proxy.withholding(self._dice.choice(["append", "answer"]), then="cut"):
            process.kill()
        self._count("kills", total)
        _restart(process)

    def _kill_redis(self, redis):
        redis.kill()
        self._count("kills", "kills of Redis")
        redis.start()

    def _freeze(self, worker):
        """Its append reaches Redis only after the lease has run out and the other worker may have it."""
        with worker.proxy.withholding("append", then="deliver"):
            worker.popen.send_signal(signal.SIGSTOP)
            time.sleep(3 * LEASE_SECONDS)
        worker.popen.send_signal(signal.SIGCONT)
        self._count("workers frozen past a lease")

    def _cut(self, process):
        with process.proxy.withholding("answer", then="cut"):
            self._count("Redis connections cut")

    def _count(self, *totals):
        with self._counting:
            self._counts.update(totals)


def _restart(process, tries=50):
    """As a supervisor would: a process that starts while Redis is down says so, and exits."""
    for _ in range(tries):
        said = len(process.output)
        try:
            return process.start()
        except AssertionError:
            if "Cannot reach Redis" not in process.output[said:]:
                raise
    raise AssertionError(f"{process.command} never found Redis")
