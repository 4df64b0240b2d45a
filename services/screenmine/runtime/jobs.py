"""Turns a log, its screenshots and some options into a job."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

from screenmine.errors import InputError
from screenmine.logs import Screenshot
from screenmine.runtime.inference import model_version
from screenmine.runtime.keys import digest
from screenmine.runtime.methods import CHOICES, choose
from screenmine.runtime.settings import Settings
from screenmine.v1.job_pb2 import Chunk, JobOptions, JobSpec, ScreenshotDigest
from screenmine.v1.log_pb2 import Log

PACKAGE = Path(__file__).parents[1]


def identify(name: str, file: Screenshot) -> ScreenshotDigest:
    """A screenshot that cannot be opened is still part of the job, which names it in its result."""
    try:
        return ScreenshotDigest(name=name, sha256=hashlib.sha256(file.read()).hexdigest())
    except InputError as error:
        return ScreenshotDigest(name=name, problem=str(error).removeprefix(f"{file}: "))


def specify(
    log: Log,
    screenshots: Sequence[ScreenshotDigest],
    options: JobOptions,
    settings: Settings,
    warnings: Sequence[str] = (),
) -> JobSpec:
    from screenmine import detection

    job = JobSpec(id=uuid4().hex, log=log, options=options, warnings=warnings)
    methods = job.options.methods
    for stage in CHOICES:
        setattr(methods, stage, choose(stage, getattr(methods, stage)))
    detector = model_version("detector") if methods.detector == "model" else methods.detector
    paddleocr = "" if methods.ocr == "builtin" else _paddleocr(settings.paddleocr_weights)
    job.fingerprints.update(
        detection=digest(_source("detection"), detector),
        classification=digest(_source("classification"), model_version("classifier")),
        ocr=digest(_source("ocr"), model_version("reader"), methods.ocr, paddleocr),
    )
    for start in range(0, len(screenshots), detection.CHUNK):
        chunk = Chunk(screenshots=screenshots[start : start + detection.CHUNK])
        chunk.key = digest(chunk.SerializeToString(), job.fingerprints["detection"])
        job.chunks.append(chunk)
    return job


@cache
def _source(stage: str) -> str:
    """A digest of the stage's code, so that no release has to remember to void the cache."""
    shared = (PACKAGE / name for name in ("crops.py", "images.py", "layout/elements.py"))
    paths = [*sorted((PACKAGE / stage).rglob("*.py")), *shared]
    return digest(*(path.read_bytes() for path in paths))


def _paddleocr(weights: Path | None) -> str:
    """What changes when PaddleOCR is installed or is given other weights, told without importing it."""
    if not find_spec("paddleocr"):
        return "absent"
    return digest(*(path.read_bytes() for path in sorted(weights.glob("inference.*")))) if weights else "hub"
