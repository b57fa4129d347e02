import copy
import os
import re
import shlex
import shutil
import tomllib
from contextlib import ExitStack

import httpx
import pytest
import yaml

from tests.support.deployed import ROOT
from tests.support.kubernetes import Etcd, KubeApiServer, LocalContainer, manifests, pod_of
from tests.support.servers import PATIENCE, RedisServer, free_port, wait_until
from tests.support.tables import HttpTable, ok

BASE = ROOT / "deploy/kubernetes"
STRICTLY = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
SECRET = {"TABLEE_REDIS_PASSWORD": "a p@ss/word"}


@pytest.fixture(scope="module")
def objects():
    return manifests(BASE)


@pytest.fixture(scope="module")
def server():
    with Etcd() as etcd, KubeApiServer(etcd) as server:
        # A dry run does not make the namespace that the rest goes into.
        assert server.kubectl("apply", "-f", BASE / "app/namespace.yaml").returncode == 0
        yield server


@pytest.mark.parametrize("folder", [BASE, BASE / "managed-redis"], ids=["base", "managed"])
def test_a_real_api_server_takes_it_without_a_warning(server, folder):
    applied = server.kubectl("apply", "-k", folder, *STRICTLY)
    assert (applied.returncode, applied.stderr) == (0, "")
    assert applied.stdout.count("(server dry run)") == len(manifests(folder))


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"livenesProbe": {}}, "unknown field"),
        (
            {"resources": {"requests": {"cpu": "2"}, "limits": {"cpu": "1"}}},
            "less than or equal to cpu limit",
        ),
        ({"securityContext": {}}, 'violate PodSecurity "restricted'),
    ],
)
def test_it_refuses_a_planted_mistake(server, objects, mistake, complaint):
    worker = copy.deepcopy(objects["Deployment/worker"])
    pod_of(worker)["spec"]["containers"][0].update(mistake)
    applied = server.kubectl("apply", "-f", "-", *STRICTLY, input=yaml.safe_dump(worker))
    assert applied.returncode != 0
    assert complaint in applied.stderr


def test_every_selector_finds_the_pods_that_it_is_meant_for(objects):
    pods = {name: pod_of(each) for name, each in objects.items() if re.match("Deploy|Stateful|Cron", name)}

    def selected(labels):
        return {
            name.split("/")[1] for name in pods if labels.items() <= pods[name]["metadata"]["labels"].items()
        }

    for name in ("api", "redis"):
        assert selected(objects[f"Service/{name}"]["spec"]["selector"]) == {name}
    for name in ("api", "worker"):
        assert selected(objects[f"PodDisruptionBudget/{name}"]["spec"]["selector"]["matchLabels"]) == {name}
        autoscaler = objects[f"HorizontalPodAutoscaler/{name}"]["spec"]
        assert autoscaler["scaleTargetRef"]["name"] == name
        # Each `apply` would undo the autoscaler's work.
        assert "replicas" not in objects[f"Deployment/{name}"]["spec"]
    policy = objects["NetworkPolicy/redis"]["spec"]
    assert selected(policy["podSelector"]["matchLabels"]) == {"redis"}
    assert selected(policy["ingress"][0]["from"][0]["podSelector"]["matchLabels"]) == {
        "api",
        "worker",
        "backup",
    }


def test_it_runs_this_release_and_holds_no_secret(objects):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert set(re.findall(r"image: (tablee\S*)", yaml.safe_dump(objects))) == {f"tablee:{version}"}
    assert [name for name in objects if name.startswith("Secret/")] == []


def test_its_redis_is_set_as_the_shipped_one(objects):
    arguments = shlex.join(pod_of(objects["StatefulSet/redis"])["spec"]["containers"][0]["args"])
    lines = [
        shlex.split(line, comments=True) for line in (ROOT / "deploy/redis.conf").read_text().splitlines()
    ]
    assert [line for line in lines if line and f"--{shlex.join(line)} " not in arguments] == []


def test_the_ingress_passes_everything_but_the_operators_routes(objects, deployment):
    [rule] = objects["Ingress/tablee"]["spec"]["rules"]

    def is_public(path):
        return any(
            path == each["path"]
            or (each["pathType"] != "Exact" and path.startswith(each["path"].rstrip("/") + "/"))
            for each in rule["http"]["paths"]
        )

    http = deployment.apis[0].http
    pages = http.get("/").text + http.get("/docs").text
    files = [f"/{path}" for path in re.findall(r'(?:href|src)="(?:\./)?([\w@][^":]*)"', pages)]
    paths = [*ok(http.get("/openapi.json"))["paths"], "/", "/docs", "/client.js", *files]
    assert "/openapi.json" in files
    assert {path for path in paths if not is_public(path)} == {"/metrics", "/healthz", "/readyz"}


def test_keda_takes_the_place_of_the_workers_autoscaler(tmp_path, objects):
    copied = shutil.copytree(BASE, tmp_path / "kubernetes")
    with (copied / "kustomization.yaml").open("a") as file:
        file.write("components: [keda]\n")
    with_keda = manifests(copied)
    assert with_keda.keys() ^ objects.keys() == {"ScaledObject/worker", "HorizontalPodAutoscaler/worker"}
    assert with_keda["ScaledObject/worker"]["metadata"]["namespace"] == "tablee"
    assert with_keda["ScaledObject/worker"]["spec"]["minReplicaCount"] >= 1


class Pods:
    """The manifests' containers, as processes on loopback."""

    def __init__(self, stack, objects, secret, folder):
        self._stack, self._objects, self._secret = stack, objects, secret
        self.redis_port, port = free_port(), free_port()
        self._here = {
            "redis:6379": f"127.0.0.1:{self.redis_port}",
            "redis-cli": f"redis-cli -p {self.redis_port}",
            "0.0.0.0": "127.0.0.1",
            "8000": port,
            "/data": folder,
            "/backup": folder,
            "/tmp/alive": folder / "alive",
        }
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False)
        self.http = stack.enter_context(client)

    def container(self, workload, kind="containers"):
        [container] = pod_of(self._objects[workload])["spec"][kind]
        process = LocalContainer(container, self._objects, self._secret, self._here)
        self._stack.push(process)
        return process

    def started(self, workload, probe, *arguments):
        process = self.container(workload)
        process.command += arguments
        process.is_ready = lambda: process.passes(probe)
        return process.start()

    def back_up(self):
        for kind in ("initContainers", "containers"):
            step = self.container("CronJob/backup", kind)
            step.start()
            assert step.popen.wait(PATIENCE) == 0, step.output


def test_its_commands_play_and_back_up_a_game_and_its_probes_tell_the_truth(objects, tmp_path):
    with ExitStack() as stack:
        pods = Pods(stack, objects, SECRET, tmp_path)
        listening = ("--bind", "127.0.0.1", "--port", str(pods.redis_port))
        redis = pods.started("StatefulSet/redis", "readinessProbe", *listening)
        assert not pods.container("Deployment/worker").passes("startupProbe")
        api, worker = (pods.started(f"Deployment/{name}", "startupProbe") for name in ("api", "worker"))
        wait_until(lambda: api.passes("readinessProbe"))
        table = HttpTable(pods.http, seats=["human", "easy"])
        assert table.play_until()["status"] == "finished"
        pods.back_up()
        assert [file.name for file in (tmp_path / "games").iterdir()] == [f"{table.id}.jsonl"]

        redis.kill()
        assert not redis.passes("readinessProbe")
        assert not api.passes("readinessProbe")
        assert api.passes("livenessProbe")
        os.utime(tmp_path / "alive", (0, 0))
        wait_until(lambda: worker.passes("livenessProbe"), "a worker to look alive without Redis")
        redis.start()
        wait_until(lambda: api.passes("readinessProbe"))
        assert table.view()["status"] == "finished"

        with worker.frozen():
            # As if a minute had passed.
            earlier = (tmp_path / "alive").stat().st_mtime - 60
            wait_until(
                lambda: os.utime(tmp_path / "alive", (earlier, earlier)) or not worker.passes("livenessProbe")
            )
        assert api.stop() == 0
        assert not api.passes("livenessProbe")


def test_the_overlay_takes_its_redis_from_the_secret(tmp_path):
    objects = manifests(BASE / "managed-redis")
    assert [name for name in objects if name.endswith("/redis")] == []
    with RedisServer() as redis, ExitStack() as stack:
        pods = Pods(stack, objects, {"TABLEE_REDIS_URL": redis.url}, tmp_path)
        pods.started("Deployment/api", "readinessProbe")
        assert redis.client.exists(f"tablee:game:{HttpTable(pods.http).id}")
