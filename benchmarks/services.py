"""What the services cost, how they scale and how soon they answer. Each command starts servers of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer

from deploy.machine import SERVICES, Machine
from screenmine import logs
from screenmine.client import Client
from screenmine.runtime import routines
from screenmine.runtime.prediction import cases_of
from screenmine.v1 import mining_service_pb2 as mining
from screenmine.v1.job_pb2 import TASK_KIND_DETECT
from screenmine.v1.log_pb2 import Event, Log
from screenmine.v1.routine_service_pb2 import ImportRoutineRequest

app = typer.Typer()


@app.command()
def cost(log: Path, warm_up: Path) -> None:
    """The CPU-seconds of one job, alone and on services that have already mined `warm_up`."""
    with _machine() as machine:
        machine.up()
        server = {"SCREENMINE_SERVER": machine.address("gateway"), "SCREENMINE_TOKEN": machine.token("bench")}
        _mine(warm_up, machine.folder / "warm", server)
        before = _cpu_seconds(machine)
        spent = {"client": _mine(log, machine.folder / "served", server)}
        spent |= {name: seconds - before[name] for name, seconds in _cpu_seconds(machine).items()}
        machine.down()
        alone = {
            "SCREENMINE_CACHE_DIR": str(machine.folder),
            "SCREENMINE_WORKERS": "1",
            "SCREENMINE_SERVER": "",
        }
        local = _mine(log, machine.folder / "local", alone)
        served, mined = (
            (machine.folder / name / "decisions.json").read_bytes() for name in ("served", "local")
        )
    print({name: round(seconds, 1) for name, seconds in spent.items()}, "same decisions:", served == mined)
    print(
        f"local {local:.1f} s, services {sum(spent.values()):.1f} s, ratio {sum(spent.values()) / local:.2f}"
    )


@app.command()
def throughput(workers: int = 32, tasks_each: int = 15) -> None:
    """Tasks a second of one job, with one stand-in worker and with many."""
    rates = []
    with _machine() as machine:
        machine.up([])
        for count in 1, workers:
            names = ["gateway", *(f"detection-{number}" for number in range(count))]
            for name in names:
                machine.start(
                    name, [sys.executable, "-m", "benchmarks.stand_in", "serve", name.partition("-")[0]]
                )
            machine.up(names)
            with Client(machine.address("gateway"), machine.token("bench")) as client:
                before = _cpu_seconds(machine)
                rates.append(_rate(client, count * tasks_each))
            spent = {name: seconds - before[name] for name, seconds in _cpu_seconds(machine).items()}
            each = {
                name: round(1000 * spent[name] / count / tasks_each)
                for name in ("gateway", "minio", "nats-1")
            }
            print(f"{count} workers: {rates[-1]:.2f} tasks a second; CPU-milliseconds a task: {each}")
    print(f"ratio {rates[1] / rates[0]:.1f}")


@app.command()
def latency(result: Path, cases: Path, large: Path) -> None:
    """The time of `Predict` on the `cases`, by the routine of `result`: idle, and while `large` is mined."""
    recording = logs.read([cases])
    singles = [
        replace(recording, log=Log(events=each, has_cases=True)) for each in cases_of(recording.log).values()
    ]
    with _machine() as machine:
        machine.up()
        with Client(machine.address("gateway"), machine.token("bench")) as client:
            client.call(ImportRoutineRequest(name="routines/bench", routine=routines.load(result)))
            _say_times("idle", [_predict(client, single) for single in singles])
            job = client.call(mining.CreateJobRequest(parent=client.upload(logs.read([large]))))
            times: list[float] = []
            while client.call(mining.GetJobRequest(name=job.name)).state == mining.JOB_STATE_RUNNING:
                times.append(_predict(client, singles[len(times) % len(singles)]))
            _say_times("during a job", times)


@contextmanager
def _machine() -> Iterator[Machine]:
    with TemporaryDirectory() as folder:
        machine = Machine(Path(folder))
        try:
            yield machine
        finally:
            machine.down()


def _cpu_seconds(machine: Machine) -> dict[str, float]:
    processes = {name: machine.process(name) for name in (*SERVICES, "minio", *machine.nats)}
    return {name: sum(process.cpu_times()[:2]) for name, process in processes.items() if process}


def _mine(log: Path, out: Path, variables: dict[str, str]) -> float:
    command = [sys.executable, "-m", "screenmine", "mine", str(log), "-o", str(out)]
    process = subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL)
    # Its own use alone: that of all children would take in the servers that have been stopped.
    _, status, use = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"mining {log} failed")
    return use.ru_utime + use.ru_stime


def _rate(client: Client, tasks: int) -> float:
    log = Log(events=[Event(screenshot=str(row)) for row in range(tasks)])
    file = logs.File(Path(__file__).parent, Path(__file__).name)
    recording = logs.Recording(log, {event.screenshot: file for event in log.events}, [], [], "")
    parent = client.upload(recording)
    start = time.perf_counter()
    job = client.call(mining.CreateJobRequest(parent=parent))
    while client.call(mining.GetJobRequest(name=job.name)).step == TASK_KIND_DETECT:
        time.sleep(0.25)
    seconds = time.perf_counter() - start
    client.call(mining.DeleteRecordingRequest(name=parent))
    return tasks / seconds


def _predict(client: Client, case: logs.Recording) -> float:
    start = time.perf_counter()
    client.predict("routines/bench", case)
    return time.perf_counter() - start


def _say_times(title: str, times: Sequence[float]) -> None:
    median, p95 = np.percentile(times, [50, 95])
    print(f"{title}: {len(times)} calls, median {median:.3f} s, p95 {p95:.3f} s, longest {max(times):.3f} s")


if __name__ == "__main__":
    app()
