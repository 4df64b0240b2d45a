"""Runs a container's command unchanged, with no container engine.

Each host is a network namespace on a bridge that leads nowhere else, so names and ports mean what they would
in a deployment. Each process has its own user, mounts and environment, and a read-only root.
"""

import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from unittest.mock import Mock
from uuid import uuid4

from deploy.machine import LOCAL, Machine
from screenmine.client import ClientSettings
from screenmine.cluster.settings import ServiceSettings
from tests.deploy.programs import ROOT, run
from tests.system.services.triton import REPOSITORY, start_triton
from tests.system.services.waiting import until

SETTINGS = {
    f"SCREENMINE_{name.upper()}" for name in ServiceSettings.model_fields | ClientSettings.model_fields
}
# What a container with no image gets in its place: this machine's programs and this checkout.
LENT = ["/usr", "/etc", "/bin", "/lib", "/lib64", sys.base_prefix, ROOT, sys.prefix]
PROGRAMS = ["servers/nats/usr/sbin", "servers/minio/bin", "deploy/bin"]
PATH = ":".join([f"{sys.prefix}/bin", *(str(LOCAL / each) for each in PROGRAMS), "/usr/bin"])


@dataclass(frozen=True)
class Container:
    host: str
    command: list
    environment: dict = field(default_factory=dict)
    readable: dict = field(default_factory=dict)
    writable: dict = field(default_factory=dict)
    user: int = 10001
    root: Path | None = None


class Network:
    def __init__(self, folder):
        self.machine, self.folder = Machine(folder), folder
        self.addresses, self._names, self._id = {}, {}, f"screenmine-{uuid4().hex[:8]}"
        (folder / "resolv.conf").write_text("nameserver 127.0.0.1\n")

    def __enter__(self):
        run("ip", "netns", "add", self._id)
        run("ip", "-n", self._id, "link", "add", "hub", "up", "type", "bridge")
        self.join("visitor")
        return self

    def __exit__(self, *_):
        self.machine.down()
        for namespace in [*map(self._namespace, self.addresses), self._id]:
            run("ip", "netns", "delete", namespace)

    def join(self, host, names=()):
        if host not in self.addresses:
            namespace, number = self._namespace(host), len(self.addresses) + 1
            run("ip", "netns", "add", namespace)
            self.addresses[host] = f"192.0.2.{number}"
            link = f"link add v{number} up master hub type veth peer eth0 netns {namespace}"
            run("ip", "-n", self._id, *link.split())
            steps = f"link set lo up\nlink set eth0 up\naddress add {self.addresses[host]}/24 dev eth0\n"
            run("ip", "-n", namespace, "-batch", "-", input=steps)
        self._names |= dict.fromkeys(names, self.addresses[host])
        names = {"localhost": "127.0.0.1", **self._names}
        (self.folder / "hosts").write_text("".join(f"{at} {name}\n" for name, at in names.items()))

    def resolve(self, name):
        return self._names[name]

    def volume(self, name):
        path = self.folder / "volumes" / name
        path.mkdir(parents=True, exist_ok=True)
        path.chmod(0o777)
        return path

    def start(self, container):
        self.machine.start(container.host, self._command(container))

    def run(self, container):
        return run(*self._command(container))

    def succeeds(self, container):
        return subprocess.run(self._command(container), capture_output=True, timeout=60).returncode == 0

    def get(self, url, *options):
        """The body, or None if there is no good answer."""
        curl = [
            "curl",
            "--silent",
            "--fail",
            "--insecure",
            "--noproxy",
            "*",
            "--max-time",
            "10",
            *options,
            url,
        ]
        done = subprocess.run([*self._enter("visitor"), *curl], capture_output=True, text=True)
        return done.stdout if done.returncode == 0 else None

    def accepts(self, host, port):
        connect = ["bash", "-c", f": </dev/tcp/{self.addresses[host]}/{port}"]
        return subprocess.run([*self._enter("visitor"), *connect], capture_output=True).returncode == 0

    def wait_for(self, host, condition):
        def holds():
            assert self.machine.process(host), self.machine.log(host).read_text()[-3000:]
            return condition()

        return until(holds, seconds=180, pause=1)

    def _namespace(self, host):
        return f"{self._id}-{host}"

    def _enter(self, host):
        return ["nsenter", f"--net=/run/netns/{self._namespace(host)}"]

    def _command(self, container):
        # The services pass over a variable that they do not know.
        unknown = {name for name in container.environment if name.startswith("SCREENMINE_")} - SETTINGS
        assert not unknown, f"{container.host} is given settings that do not exist: {unknown}"
        if container.command[0] == "tritonserver":
            container = self._as_triton(container)
        root = container.root or self.volume(f"root-{uuid4().hex}")
        lent = {} if container.root else {str(path): path for path in LENT if Path(path).exists()}
        files = {f"/etc/{name}": self.folder / name for name in ("hosts", "resolv.conf")}

        def mount(options, source, target):
            return ["mount", "-n", *options.split(), str(source), f"{root}{target}"]

        steps = [
            mount("--bind", root, ""),
            mount("--mkdir --rbind", "/dev", "/dev"),
            mount("--mkdir --rbind", "/proc", "/proc"),
            mount("--mkdir --rbind", "/sys", "/sys"),
            mount("-t tmpfs", "tmpfs", "/dev/shm"),
            *(mount("--mkdir --bind", source, target) for target, source in container.writable.items()),
            *(mount("--mkdir -r --bind", path, at) for at, path in (lent | container.readable).items()),
            *(mount("-r --bind", source, target) for target, source in files.items()),
            ["mount", "-n", "-o", "remount,bind,ro", str(root)],
        ]
        environment = {"PATH": PATH, "HOME": "/tmp", **container.environment}
        variables = [f"{name}={value}" for name, value in environment.items()]
        user = f"--userspec={container.user}:{container.user}"
        steps.append(["exec", "chroot", user, str(root), "env", "-i", *variables, *container.command])
        script = "\n".join(map(shlex.join, steps))
        return [*self._enter(container.host), "unshare", "--mount", "sh", "-ec", script]

    def _as_triton(self, container):
        """The server that the system tests start, in place of the one in NVIDIA's image."""
        asked = Mock(folder=self.folder, settings={}, address=lambda _: "127.0.0.1:0")
        start_triton(asked)
        _, (program, *_), environment = asked.start.call_args.args
        models = shutil.copytree(REPOSITORY, self.volume("models"), dirs_exist_ok=True)
        return replace(
            container,
            command=[program, "--backend-directory=/backends", *container.command[1:]],
            environment=container.environment | environment,
            readable={"/models": models, "/backends": self.folder / "backends"} | container.readable,
        )
