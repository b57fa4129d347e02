"""A real kube-apiserver on loopback, and a manifest's container as a local process. No pod ever runs."""

import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import httpx
import yaml

from tests.support.servers import PATIENCE, Process, environment, free_port, program


def kubectl(*arguments, input=None):
    """It never reads the user's configuration, so it cannot reach their cluster."""
    command = [program("kubectl"), "--kubeconfig", os.devnull, *map(str, arguments)]
    variables = os.environ | {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
    return subprocess.run(
        command, input=input, env=variables, capture_output=True, text=True, timeout=PATIENCE
    )


def manifests(folder):
    """What Kustomize builds, by `Kind/name`."""
    built = kubectl("kustomize", folder)
    assert (built.returncode, built.stderr) == (0, "")
    return {f"{each['kind']}/{each['metadata']['name']}": each for each in yaml.safe_load_all(built.stdout)}


def pod_of(workload):
    spec = workload["spec"]
    return (spec["jobTemplate"]["spec"] if "jobTemplate" in spec else spec)["template"]


class Etcd(Process):
    def __init__(self):
        self.url, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        options = {
            "listen-client-urls": self.url,
            "advertise-client-urls": self.url,
            "listen-peer-urls": peers,
            "initial-advertise-peer-urls": peers,
            "initial-cluster": f"default={peers}",
        }
        super().__init__([program("etcd"), *_flags(options)])


class KubeApiServer(Process):
    def __init__(self, etcd):
        port, token = free_port(), secrets.token_hex()
        options = {
            "etcd-servers": etcd.url,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "secure-port": port,
            "endpoint-reconciler-type": "none",
            "cert-dir": ".",
            "token-auth-file": "tokens.csv",
            "service-account-issuer": "https://127.0.0.1",
            "service-account-key-file": "accounts.key",
            "service-account-signing-key-file": "accounts.key",
            "service-cluster-ip-range": "10.96.0.0/24",
        }
        super().__init__([program("kube-apiserver"), *_flags(options)])
        (self.folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
        subprocess.run([program("openssl"), "genrsa", "-out", self.folder / "accounts.key"], check=True)
        self._access = {
            "server": f"https://127.0.0.1:{port}",
            "token": token,
            "certificate-authority": self.folder / "apiserver.crt",
            "cache-dir": self.folder / "cache",
        }

    def kubectl(self, *arguments, input=None):
        return kubectl(*_flags(self._access), *arguments, input=input)

    def is_ready(self):
        return self.kubectl("get", "--raw", "/readyz").returncode == 0

    def __exit__(self, *_):
        # It has nothing to save, and a clean stop is slow.
        if self.popen is not None:
            self.kill()
        super().__exit__()


def _flags(options):
    return [f"--{name}={value}" for name, value in options.items()]


class LocalContainer(Process):
    """Runs a container's command and probes. `here` replaces the addresses and folders that they name."""

    def __init__(self, container, objects, secret, here):
        self._container, self._here = container, here
        variables = _variables(container, objects, secret)
        # The image's entry point is `tablee`.
        command = [*container.get("command", ["tablee"]), *container["args"]]
        command = [re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]], part) for part in command]
        env = environment() | {name: self._moved(value) for name, value in variables.items()}
        env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        super().__init__(map(self._moved, command), env)

    def _moved(self, text):
        places = "|".join(map(re.escape, self._here))
        return re.sub(rf"(?<!\w)(?:{places})", lambda place: str(self._here[place[0]]), text)

    def passes(self, probe):
        probe = self._container[probe]
        if "exec" in probe:
            command = [self._moved(part) for part in probe["exec"]["command"]]
            return (
                subprocess.run(command, env=self.env, capture_output=True, timeout=PATIENCE).returncode == 0
            )
        ports = {port["name"]: self._moved(str(port["containerPort"])) for port in self._container["ports"]}
        url = f"http://127.0.0.1:{ports[probe['httpGet']['port']]}{probe['httpGet']['path']}"
        try:
            return httpx.get(url, trust_env=False, timeout=PATIENCE).is_success
        except httpx.TransportError:
            return False


def _variables(container, objects, secret):
    variables = {}
    for source in container.get("envFrom", ()):
        is_secret = "secretRef" in source
        variables |= secret if is_secret else objects[f"ConfigMap/{source['configMapRef']['name']}"]["data"]
    for each in container.get("env", ()):
        variables[each["name"]] = secret[each["valueFrom"]["secretKeyRef"]["key"]]
    return variables
