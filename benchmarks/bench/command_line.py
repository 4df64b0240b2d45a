"""The command line. Each figure includes the start of its process."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from benchmarks.bench.workload import OTHER_LEARNERS, Figures, Workload

SAMPLE_SECONDS = 0.02


def measure(work: Workload) -> Figures:
    def run(*words: object, cache: str = "cache", workers: str = "") -> tuple[float, float]:
        """Seconds, and the most megabytes that its main process took."""
        settings = {"CACHE_DIR": str(work.scratch / cache), "WORKERS": workers, "SERVER": ""}
        environment = os.environ | {f"SCREENMINE_{name}": value for name, value in settings.items()}
        command, start = [sys.executable, "-m", "screenmine", *map(str, words)], time.perf_counter()
        with (log := work.scratch / "errors.txt").open("wb") as errors:
            process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        # The system's own figure would include the memory of this process, from before the command began.
        peak, watched = 0, psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, watched.memory_info().rss)
            with suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        if process.returncode:
            raise SystemExit(f"{command} failed: {log.read_text()}")
        return time.perf_counter() - start, peak / 2**20

    mine = "mine", work.log, "-o", work.result
    yield "start", run("--help")[0]
    for reader, path in work.formats():
        yield reader, run("inspect", path)[0]
    yield from zip(("mine on one core", "its peak, MB"), run(*mine, cache="other", workers="1"), strict=True)
    yield "mine", run(*mine)[0]
    yield "predict 20 cases", run("predict", work.result, work.fresh)[0]
    yield "parse", run("parse", work.image)[0]
    yield "mine again", run(*mine)[0]
    yield "mine with corrections", run(*mine, "--corrections", work.corrections)[0]
    for learner in OTHER_LEARNERS:
        yield f"mine again with {learner}", run(*mine, "--learner", learner)[0]
