import re
import subprocess

import pytest
import yaml

from tests.support.deployed import ROOT
from tests.support.metrics import Scrape
from tests.support.servers import PATIENCE, program
from tests.support.tables import HttpTable

ALERTS = ROOT / "deploy/alerts.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]}
MOVES = 'request_seconds_bucket{{route="POST /v1/games/{{id}}/actions",le="{}"}}'.format

# A value a minute, in promtool's notation: a start, a step and a count.
HEALTHY = {
    "store_up": "1+0x20",
    'queue_workers{queue="bots"}': "1+0x20",
    'queue_late_seconds{queue="bots"}': "0.5+0x20",
    "failing_games": "0+0x20",
    "redis_memory_bytes": "60+0x20",
    "redis_memory_limit_bytes": "100+0x20",
    "redis_evicts": "0+0x20",
    "redis_durable": "1+0x20",
    "clock_offset_seconds": "0.1+0x20",
    'requests_total{status="200"}': "0+1000x20",
    'requests_total{status="503"}': "0+1x20",
    **{MOVES(bound): "0+1000x20" for bound in ("0.1", "1.0", "+Inf")},
}
CASES = [
    ([], {}),
    ([], {"redis_memory_limit_bytes": "0+0x20"}),
    (["ApiDown"], {"store_up": "1 stale"}),
    (["StoreDown"], {"store_up": "0+0x20"}),
    (["NoWorker"], {'queue_workers{queue="votes"}': "0+0x20"}),
    (["WorkLate"], {'queue_late_seconds{queue="bots"}': "3+0x20"}),
    (["GamesFailing"], {"failing_games": "1+0x20"}),
    (["MemoryLow"], {"redis_memory_bytes": "75+0x20"}),
    (["MemoryLow", "MemoryCritical"], {"redis_memory_bytes": "95+0x20"}),
    (["StoreUnsafe"], {"redis_evicts": "1+0x20"}),
    (["StoreUnsafe"], {"redis_durable": "0+0x20"}),
    (["Errors"], {'requests_total{status="503"}': "0+50x20"}),
    (["MovesSlow"], {MOVES("0.1"): "0+900x20"}),
    (["ClockOff"], {"clock_offset_seconds": "2+0x20"}),
]


def promtool(*arguments, input=None):
    command = [program("promtool"), *map(str, arguments)]
    result = subprocess.run(command, input=input, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stdout + result.stderr


def test_prometheus_takes_the_shipped_configuration():
    promtool("check", "config", ROOT / "deploy/prometheus.yml")


def test_each_alert_fires_on_its_own_trouble_and_on_nothing_else(tmp_path):
    def case(firing, changes):
        expected = [{"labels": f'{{alertname="Tablee{name}"}}', "value": 1} for name in firing]
        query = 'count by (alertname) (ALERTS{alertstate="firing"})'
        return {
            "interval": "1m",
            "input_series": [
                {"series": f"tablee_{name}", "values": each} for name, each in (HEALTHY | changes).items()
            ],
            "promql_expr_test": [{"expr": query, "eval_time": "20m", "exp_samples": expected}],
        }

    assert {f"Tablee{name}" for firing, _ in CASES for name in firing} == RULES.keys()
    plan = {"rule_files": [str(ALERTS)], "tests": [case(*each) for each in CASES]}
    (tmp_path / "cases.yml").write_text(yaml.safe_dump(plan))
    promtool("test", "rules", tmp_path / "cases.yml")


@pytest.fixture(scope="module")
def scrape(deployment):
    HttpTable(deployment.apis[0].http).move()
    return Scrape(deployment.apis[0].http)


def test_the_rules_name_only_what_a_process_reports(scrape):
    promtool("check", "metrics", input=scrape.text)
    expressions = " ".join(rule["expr"] for rule in RULES.values())
    assert set(re.findall(r"tablee_\w+", expressions)) <= scrape.names
    assert all(scrape("requests_total", route=each) for each in re.findall(r'route="(.+?)"', expressions))


def test_the_manual_explains_every_alert_and_metric(scrape):
    manual = (ROOT / "docs/operations.md").read_text()
    assert set(re.findall(r"`(Tablee\w+)`", manual)) == RULES.keys()
    assert set(re.findall(r"`(tablee_\w+)[`{]", manual)) - {"tablee_default"} == set(
        re.findall(r"^# TYPE (tablee_\w+)", scrape.text, re.MULTILINE)
    )
