"""Starts a real Triton server on the model repository of deploy/."""

import os
import shutil
import subprocess
from pathlib import Path

from deploy.machine import LOCAL

REPOSITORY = LOCAL.parent / "deploy" / "triton"


def start_triton(machine, repository=REPOSITORY):
    (packages,) = (LOCAL / "servers/triton/lib").glob("python*/site-packages")
    server, backends = packages / "pytriton/tritonserver", machine.folder / "backends"
    if not backends.exists():
        shutil.copytree(server / "backends", backends)
        version = packages.parent.name.removeprefix("python")
        shutil.copy(
            server / "python_backend_stubs" / version / "triton_python_backend_stub", backends / "python"
        )
        (backends / "onnxruntime").mkdir()
        shutil.copy(Path(__file__).with_name("triton_backend.py"), backends / "onnxruntime/model.py")
    host, port = machine.address("triton").split(":")
    options = {
        "model-repository": repository,
        "backend-directory": backends,
        "grpc-address": host,
        "grpc-port": port,
        "allow-http": "false",
        "allow-metrics": "false",
        "exit-timeout-secs": 5,
    }
    if "tls_cert" in machine.settings:
        settings = machine.settings
        options |= {
            "grpc-use-ssl": 1,
            "grpc-server-cert": settings["tls_cert"],
            "grpc-server-key": settings["tls_key"],
        }
    ask = "import sysconfig; print(sysconfig.get_config_var('LIBDIR'))"
    libpython = subprocess.check_output([LOCAL / "servers/triton/bin/python", "-c", ask], text=True).strip()
    environment = {
        "LD_LIBRARY_PATH": f"{packages / 'nvidia_pytriton.libs'}:{libpython}",
        # The Python inside Triton takes the environment of the first python3 on PATH.
        "PATH": f"{LOCAL / 'servers/triton/bin'}:{os.environ['PATH']}",
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [str(server / "bin/tritonserver"), *(f"--{name}={value}" for name, value in options.items())]
    machine.start("triton", command, environment)
    machine.wait_for("triton")
