"""Mines a film of `benchmarks.films.record`, and holds its clicks and rules against those of its log."""

import argparse
import csv
import json
import os
import resource
from collections.abc import Iterator
from math import dist
from pathlib import Path

from PIL import Image

from benchmarks.score import readings
from screenmine import logs
from screenmine.logs.actions import CLICKS
from screenmine.logs.video.frames import Video
from screenmine.runtime import results
from screenmine.runtime.local import LocalHost
from screenmine.v1.job_pb2 import Result
from screenmine.v1.log_pb2 import Log

NEAR_PIXELS = 8
"""Of the screen that was filmed. The smallest targets are icons of twice this size."""
EARLY_SECONDS, LATE_SECONDS = 1, 6
"""A click is seen when its button lights up, or when its page arrives."""


def clicks(folder: Path, found: Log, scale: float) -> tuple[int, int, int]:
    """The numbers of the true clicks that were found in their place, of all, and of those made up."""
    moments = json.loads((folder / "moments.json").read_text())
    true = [
        (each, moments[each.row])
        for each in logs.read([folder / "log.csv"]).log.events
        if each.type in CLICKS
    ]
    left = [each for each in found.events if each.type in CLICKS]
    hits = 0
    for click, moment in true:
        for each in left:
            in_time = -EARLY_SECONDS <= each.time.ToMilliseconds() / 1000 - moment <= LATE_SECONDS
            if in_time and dist((each.x * scale, each.y * scale), (click.x, click.y)) <= NEAR_PIXELS:
                left.remove(each)
                hits += 1
                break
    return hits, len(true), len(left)


def described(result: Result) -> Iterator[str]:
    events = csv.DictReader(result.files["events.csv"].decode("utf-8-sig").splitlines())
    yield f"{len({event['case'] for event in events} - {''})} cases"
    for decision in json.loads(result.files["decisions.json"])["decisions"]:
        if not decision.get("detour"):
            yield f"  {decision['id']}, taken {len(decision['observations'])} times"
            yield from (f"    {rule['branch']}: {rule['text']}" for rule in decision["rules"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.films.score", description=__doc__)
    parser.add_argument("folder", type=Path, help="such as .local/films/leads; it gets both results")
    folder = parser.parse_args().folder
    film = Video(folder / "film.mkv")
    recording = logs.read([film.path])
    watched = sum(os.times()[:4])
    result = LocalHost().mine(recording, readings.OPTIONS, None)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{film.declared:.0f} s of {film.width}x{film.height}", *recording.warnings, sep="\n")
    print(f"processor: {watched:.0f} s to watch, {sum(os.times()[:4]):.0f} s in all; {megabytes} MB")
    with Image.open(next((folder / "screenshots").iterdir())) as screenshot:
        scale = screenshot.height / film.height
    print("{} of {} clicks found, {} made up".format(*clicks(folder, recording.log, scale)))
    for name, each in (
        ("film", result),
        ("log", LocalHost().mine(logs.read([folder / "log.csv"]), readings.OPTIONS, None)),
    ):
        results.write(folder / f"from-{name}", each.files)
        print(f"from the {name}:", "\n".join(described(each)))


if __name__ == "__main__":
    main()
