"""The whole system as plain processes on one machine: `python -m deploy.machine up` and `down`."""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from signal import SIGKILL, SIGTERM
from typing import get_args

import psutil

from screenmine.cli.serve import Name
from screenmine.cluster.bucket import Bucket
from screenmine.cluster.settings import ServiceSettings
from screenmine.cluster.tokens import Tokens
from screenmine.v1.token_service_pb2 import SCOPE_ADMIN, CreateTokenRequest, Scope

LOCAL = Path(__file__).resolve().parents[1] / ".local"
SERVICES: tuple[str, ...] = get_args(Name)
START_SECONDS, STOP_SECONDS = 120, 30


class Machine:
    """Ports, secrets and process ids are kept in `folder` beside the data, so that they outlive this object.

    A process is named by what it runs, with `-2` and so on for a replica.
    """

    def __init__(self, folder: Path, settings: Mapping[str, str] | None = None, nats_nodes: int = 1) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder = folder
        self.nats = [f"nats-{node}" for node in range(1, nats_nodes + 1)]
        self.settings = {
            "nats_url": ",".join(f"nats://{self.address(name)}" for name in self.nats),
            "nats_token": self._secret("nats"),
            "nats_replicas": str(nats_nodes),
            "s3_url": f"http://{self.address('minio')}",
            "s3_access_key": "screenmine",
            "s3_secret_key": self._secret("minio"),
            **(settings or {}),
        }

    def up(self, services: Sequence[str] = SERVICES) -> None:
        for names in (*self.nats, "minio"), services:
            for name in names:
                self.start(name)
            for name in names:
                self.wait_for(name)

    def down(self) -> None:
        """The services go first, while the servers are there for them to finish with."""
        names = [path.stem for path in self.folder.glob("*.pid")]
        self.stop(*(name for name in names if name.partition("-")[0] in SERVICES))
        self.stop(*names)

    def start(
        self, name: str, command: Sequence[str] = (), environment: Mapping[str, str] | None = None
    ) -> None:
        if self.process(name):
            return
        settings = self.settings | {
            "listen": self.address(name),
            "metrics_listen": self.address(f"{name}.metrics"),
            "ocr_url": f"{'grpcs' if 'tls_cert' in self.settings else 'grpc'}://{self.address('ocr')}",
        }
        variables = {f"SCREENMINE_{key.upper()}": value for key, value in settings.items()}
        variables |= {
            "MINIO_ROOT_USER": self.settings["s3_access_key"],
            "MINIO_ROOT_PASSWORD": self.settings["s3_secret_key"],
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
        }
        with self.log(name).open("a") as log:
            process = psutil.Popen(
                command or self._command(name),
                env={**os.environ, **variables, **(environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        (self.folder / f"{name}.pid").write_text(json.dumps([process.pid, _birth(process)]))

    def wait_for(self, name: str) -> None:
        host, port = self.address(name).split(":")
        deadline = time.monotonic() + START_SECONDS
        while self.process(name) and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection((host, int(port))):
                return
            time.sleep(0.1)
        raise ChildProcessError(f"{name} did not start; see {self.log(name)}")

    def stop(self, *names: str, patience: float = STOP_SECONDS) -> None:
        """With no patience, they are killed outright."""
        # Each leads a process group of its own, so killing that leaves no child behind.
        for send, number, seconds in (os.kill, SIGTERM, patience), (os.killpg, SIGKILL, STOP_SECONDS):
            for process in filter(None, map(self.process, names if seconds else ())):
                with suppress(ProcessLookupError):
                    send(process.pid, number)
            deadline = time.monotonic() + seconds
            while any(map(self.process, names)) and time.monotonic() < deadline:
                time.sleep(0.05)

    def process(self, name: str) -> psutil.Process | None:
        """None if it does not run, also where its id has passed to some other process."""
        with suppress(FileNotFoundError, psutil.NoSuchProcess):
            pid, birth = json.loads((self.folder / f"{name}.pid").read_text())
            process = psutil.Process(pid)
            if abs(_birth(process) - birth) < 0.1 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def address(self, name: str) -> str:
        path = self.folder / f"{name}.address"
        if not path.exists():
            path.write_text(_free_address({each.read_text() for each in self.folder.glob("*.address")}))
        return path.read_text()

    def log(self, name: str) -> Path:
        return self.folder / f"{name}.log"

    def bucket(self) -> Bucket:
        return Bucket.connect(ServiceSettings.model_validate(self.settings))

    def token(self, tenant: str, scope: Scope = SCOPE_ADMIN) -> str:
        return Tokens(self.bucket()).create(tenant, CreateTokenRequest(scope=scope)).secret

    def _secret(self, name: str) -> str:
        path = self.folder / f"{name}.secret"
        if not path.exists():
            path.write_text(secrets.token_hex(20))
        return path.read_text()

    def _command(self, name: str) -> list[str]:
        kind = name.partition("-")[0]
        if kind == "minio":
            options = ["--address", self.address(name), "--certs-dir", str(self.folder / "certs")]
            return [_program("minio"), "server", "--quiet", *options, str(self.folder / "minio")]
        if kind == "nats":
            return [_program("nats-server"), "--config", str(self._nats_config(name))]
        return [sys.executable, "-m", "screenmine", "serve", kind]

    def _nats_config(self, name: str) -> Path:
        token = self.settings["nats_token"]
        config: dict[str, object] = {
            "server_name": name,
            "listen": self.address(name),
            "authorization": {"token": token},
            "jetstream": {"store_dir": str(self.folder / name)},
        }
        if self.settings["nats_url"].startswith("tls://"):
            config["tls"] = {"cert_file": self.settings["tls_cert"], "key_file": self.settings["tls_key"]}
        if len(self.nats) > 1:
            config["cluster"] = {
                "name": "screenmine",
                "listen": self.address(f"{name}.routes"),
                "authorization": {"user": "routes", "password": token},
                "routes": [f"nats://routes:{token}@{self.address(f'{node}.routes')}" for node in self.nats],
            }
        path = self.folder / f"{name}.conf"
        path.write_text(json.dumps(config, indent=2, ensure_ascii=False))
        return path


def _birth(process: psutil.Process) -> float:
    """Seconds after boot, which setting the clock does not change."""
    return float(process.create_time() - psutil.boot_time())


def _free_address(taken: set[str]) -> str:
    """Below the ports that the system hands to outgoing connections, which could take it during a restart."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            if (address := f"127.0.0.1:{port}") not in taken:
                return address


def _program(name: str) -> str:
    path = os.pathsep.join(
        [os.environ["PATH"], f"{LOCAL}/servers/nats/usr/sbin", f"{LOCAL}/servers/minio/bin"]
    )
    if program := shutil.which(name, path=path):
        return program
    raise FileNotFoundError(f"{name} is not installed; run deploy/install-servers.sh {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["up", "down"])
    machine, client = Machine(LOCAL / "run"), LOCAL / "client.env"
    if parser.parse_args().action == "down":
        machine.down()
        return
    try:
        machine.up()
    except OSError as error:
        machine.down()
        raise SystemExit(error) from error
    token = machine.folder / "admin.secret"
    if not token.exists():
        token.write_text(machine.token("default"))
    client.touch(mode=0o600)
    client.write_text(
        f"SCREENMINE_SERVER={machine.address('gateway')}\nSCREENMINE_TOKEN={token.read_text()}\n"
    )
    print("The services are up. To use them: set -a; . .local/client.env; set +a")


if __name__ == "__main__":
    main()
