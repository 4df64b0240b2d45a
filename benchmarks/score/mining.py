"""Mines a stored recording by the product's own job, and grades the result."""

import csv
import io
import json
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.score import grading, readings
from screenmine.runtime import jobs, results
from screenmine.runtime.inference import onnx_network
from screenmine.runtime.prediction import predict
from screenmine.runtime.runner import run
from screenmine.runtime.settings import Settings
from screenmine.runtime.workspace import Workspace
from screenmine.v1.job_pb2 import Result, ScreenshotDigest
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.screen_pb2 import Reading
from screenmine.v1.table_pb2 import Table


def score(folder: Path, *, given: bool = False, keep: Path | None = None) -> grading.Score:
    """`given` puts the true cases and activities into the log. `keep` is where result folders go."""
    truth, log = readings.truth(folder), readings.log(folder, "log")
    if given:
        log.has_cases = log.has_activities = True
        for event, true in zip(log.events, truth["events"], strict=True):
            event.case_id, event.activity = str(true["case"] or ""), true["activity"] or ""
    work = _mine(log, readings.reading(folder, "log"))
    result = work.load(work.keys.result, Result)
    if keep:
        results.write(keep / folder.name, result.files)
    events = csv.DictReader(io.StringIO(result.files["events.csv"].decode("utf-8-sig"), newline=""))
    mined = grading.Mined(
        events=sorted(events, key=lambda event: int(event["row"])),
        decisions=json.loads(result.files["decisions.json"])["decisions"],
        transfers=json.loads(result.files.get("steps.json", b"{}")).get("transfers", []),
        predictions={
            name: _predict(result.routine, folder, f"fresh-{name}")
            for name, decision in truth["decisions"].items()
            if decision["expected"]
        },
    )
    return grading.grade(truth, mined)


def tables(folder: Path) -> list[Table]:
    """The table of each decision that is no detour."""
    work = _mine(readings.log(folder, "log"), readings.reading(folder, "log"))
    decisions = work.load(work.keys.result, Result).decisions
    return [work.load(work.keys.table(each.id), Table) for each in decisions if not each.detour]


def _mine(log: Log, reading: Reading) -> Workspace:
    """The plan finds the reading in the store, and goes on from there."""
    settings = Settings(workers=1)
    screenshots = [ScreenshotDigest(name=screen.screenshot) for screen in reading.screens]
    job = jobs.specify(log, screenshots, readings.OPTIONS, settings)
    sizes = {screen.screenshot: (screen.width, screen.height) for screen in reading.screens}
    work = Workspace(job, {}, lambda screenshot: _blank(sizes[screenshot.name]), onnx_network, settings)
    work.save(work.keys.reading, reading)
    run(work)
    return work


@cache
def _blank(size: tuple[int, int]) -> bytes:
    """The corpus keeps no pixels, so the report draws on white."""
    file = io.BytesIO()
    Image.new("RGB", size, "white").save(file, "PNG")
    return file.getvalue()


def _predict(routine: Routine, folder: Path, name: str) -> list[dict[str, Any]]:
    screens = {screen.screenshot: screen for screen in readings.reading(folder, name).screens}
    return [
        {"case": each.case, "decision": each.decision, "branch": each.branch}
        for each in predict(routine, readings.log(folder, name), screens)
    ]
