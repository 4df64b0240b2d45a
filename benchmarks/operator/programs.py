"""Installs, starts and ends the programs that a recording needs."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

APPLICATIONS = Path(".local/applications").absolute()
UV = os.environ.get("UV", "uv")  # the Makefile exports its path
PATIENCE = 60  # seconds; a start on a busy machine takes this long


def wait_for[T](probe: Callable[[], T | None], what: str, seconds: float = PATIENCE) -> T:
    """The first result of `probe` that is true."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return result


def run(*command: object, cwd: Path | None = None, stdin: str | None = None, **env: str) -> str:
    """Run a command to its end, and give what it printed."""
    words = [str(word) for word in command]
    return subprocess.check_output(words, cwd=cwd, input=stdin, env=os.environ | env, text=True)


def debian(*packages: str) -> None:
    """Install those of Debian's packages that are missing, which takes root."""
    known = run("dpkg-query", "--show", "--showformat=${db:Status-Status}:${Package}\n").split()
    if missing := [name for name in packages if f"installed:{name}" not in known]:
        options = ["--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=600"]
        run("apt-get", "install", *options, *missing, DEBIAN_FRONTEND="noninteractive")


def unpacked(name: str, *packages: str) -> Path:
    """A folder with the files of Debian's packages. Unlike installing, this sets up no system service."""

    def unpack(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        run("apt-get", "download", *packages, cwd=folder)
        for archive in folder.glob("*.deb"):
            run("dpkg-deb", "--extract", archive, folder)

    return _once(name, unpack)


def pypi(name: str, *requirements: str, python: str = sys.executable) -> Path:
    """The `bin` folder of a virtual environment that holds the requirements."""

    def install(folder: Path) -> None:
        run(UV, "venv", "--quiet", "--clear", "--python", python, folder)
        run(UV, "pip", "install", "--quiet", "--python", folder, *requirements)

    return _once(name, install) / "bin"


def npm(name: str, *packages: str) -> Path:
    """A `node_modules` folder that holds the packages."""
    return _once(name, lambda folder: run("npm", "install", "--prefix", folder, *packages)) / "node_modules"


def conda(name: str, *packages: str) -> Path:
    """The `bin` folder of an environment that holds packages from conda-forge."""
    create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]
    return _once(name, lambda folder: run(*create, folder, *packages)) / "bin"


def _once(name: str, install: Callable[[Path], object]) -> Path:
    folder = APPLICATIONS / name
    if not (folder / "installed").exists():
        APPLICATIONS.mkdir(parents=True, exist_ok=True)
        install(folder)
        (folder / "installed").touch()
    return folder


class Programs(ExitStack):
    """Starts programs, and on exit ends exactly those."""

    def __init__(self, log: Path) -> None:
        super().__init__()
        self._log = self.enter_context(log.open("w"))

    def start(self, *command: object, port: int | None = None, cwd: Path | None = None, **env: str) -> None:
        """Start a program. With `port`, wait until it listens there."""
        if port and _listening(port):
            raise RuntimeError(f"port {port} is taken")
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=cwd,
            env=os.environ | env,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            start_new_session=True,
        )
        self.callback(_end, process)
        if port:
            wait_for(lambda: process.poll() is not None or _listening(port), str(command[0]), 3 * PATIENCE)
            if process.returncode is not None:
                raise RuntimeError(f"{command[0]} has ended; see {self._log.name}")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
