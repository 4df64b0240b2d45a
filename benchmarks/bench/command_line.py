"""The command line. Each figure includes the start of its process."""

import os
import subprocess
import sys
import time

from benchmarks.bench.workload import OTHER_LEARNERS, Figures, Workload


def measure(work: Workload) -> Figures:
    def run(*words: object, cache: str = "cache", workers: str = "") -> tuple[float, float]:
        """Seconds, and the megabytes of the largest process."""
        settings = {"CACHE_DIR": str(work.scratch / cache), "WORKERS": workers, "SERVER": ""}
        environment = os.environ | {f"SCREENMINE_{name}": value for name, value in settings.items()}
        command, start = [sys.executable, "-m", "screenmine", *map(str, words)], time.perf_counter()
        with (log := work.scratch / "errors.txt").open("wb") as errors:
            process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, use = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{command} failed: {log.read_text()}")
        return time.perf_counter() - start, use.ru_maxrss / 1024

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
