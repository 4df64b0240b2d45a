"""Does for deploy/compose.yaml what a container engine would."""

import json
from dataclasses import replace
from pathlib import Path

from tests.deploy.containers import Container
from tests.deploy.programs import ROOT, run


def configuration(secrets, profile="cpu"):
    """The services, as Compose itself resolves them. It writes the file of secrets if there is none."""
    run(ROOT / "deploy/compose-secrets.sh", secrets)
    options = ["--env-file", secrets, "--file", ROOT / "deploy/compose.yaml", "--profile", profile]
    return json.loads(run("docker-compose", *options, "config", "--format=json"))["services"]


class Project:
    def __init__(self, network):
        secrets = network.folder / "compose.env"
        self.network, self.services, self.containers = network, configuration(secrets), {}
        self.shell = dict(line.split("=", 1) for line in secrets.read_text().splitlines())
        for name, service in self.services.items():
            network.join(name, [name, *(service["networks"]["inside"] or {}).get("aliases", [])])
            self.containers[name] = self._container(name, service)

    def start(self, names):
        """Returns when they pass their health checks."""
        for name in names:
            self.network.start(self.containers[name])
        for name in names:
            if check := self.services[name].get("healthcheck"):
                checking = replace(self.containers[name], command=check["test"][1:])
                self.network.wait_for(name, lambda checking=checking: self.network.succeeds(checking))

    def execute(self, name, *command):
        return self.network.run(replace(self.containers[name], command=list(command)))

    def visitor(self, *command, recording=None):
        """A command in the user's shell, which reaches the containers by their published ports."""
        environment = dict(self.shell)
        for name, service in self.services.items():
            for port in service.get("ports", []):
                outside, inside = f"{port['host_ip']}:{port['published']}", f"{name}:{port['target']}"
                environment = {key: value.replace(outside, inside) for key, value in environment.items()}
        environment["SCREENMINE_ALLOW_PLAINTEXT"] = "true"
        readable = {"/in": recording} if recording else {}
        return Container(
            "visitor", list(command), environment, readable, {"/tmp": self.network.volume("out")}
        )

    def sign_in(self):
        create = ["screenmine", "tokens", "create", "--tenant", "acme", "--scope", "admin"]
        self.shell["SCREENMINE_TOKEN"] = self.execute("gateway", *create).strip()

    def _container(self, name, service):
        readable, writable = {}, {path: self.network.volume(f"{name}-tmp") for path in service["tmpfs"]}
        for volume in service.get("volumes", []):
            source = (
                Path(volume["source"]) if volume["type"] == "bind" else self.network.volume(volume["source"])
            )
            (readable if volume.get("read_only") else writable)[volume["target"]] = source
        command = [*(service["entrypoint"] or []), *(service["command"] or [])]
        return Container(name, command, service.get("environment", {}), readable, writable)
