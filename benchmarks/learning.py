"""How discovery and learning grow with the log: `python -m benchmarks.learning LOG`.

The log is read once, and its events are then repeated, so no time goes on pixels.
"""

import resource
import time
from itertools import cycle, islice
from pathlib import Path

import typer

from screenmine import decisions, discovery, features, logs
from screenmine.runtime.local import LocalHost
from screenmine.v1.job_pb2 import JobOptions
from screenmine.v1.log_pb2 import Log
from screenmine.v1.screen_pb2 import Screen

SIZES = (1_000, 10_000)


def repeated(log: Log, events: int) -> Log:
    longer = Log(events=islice(cycle(log.events), events))
    span = log.events[-1].time.seconds - log.events[0].time.seconds + 1
    for row, event in enumerate(longer.events):
        event.row = row
        event.time.seconds += span * (row // len(log.events))
    return longer


def seconds(log: Log, screens: dict[str, Screen]) -> list[float]:
    """The processor time of discovery, features and decisions."""
    clock = [time.process_time()]
    found = discovery.discover(log, screens)
    clock.append(time.process_time())
    activities = (each.id for each in found.process.activities if not each.aside)
    extended_log = {each: features.extract(each, found, log, screens).table for each in activities}
    clock.append(time.process_time())
    for point in found.process.decision_points:
        decisions.fit(features.tabulate(point.id, found, extended_log))
    clock.append(time.process_time())
    return [clock[step + 1] - clock[step] for step in range(3)]


def main(log: Path) -> None:
    recording = logs.read([log], logs.Options())
    print("| screenshots | discovery | features | decisions | all, s | peak, MB |")
    print("| --- " * 6 + "|")
    with LocalHost().read(recording, JobOptions(), None) as work:
        for size in SIZES:
            times = seconds(repeated(recording.log, size), work.screens)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print("|", size, *(f"| {each:.1f}" for each in [*times, sum(times)]), "|", peak, "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
