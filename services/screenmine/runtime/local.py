"""This machine as a host: the runner, over the disk cache."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec

from screenmine.errors import InputError
from screenmine.logs import Recording, Screenshot
from screenmine.runtime import jobs
from screenmine.runtime.cache import Cache
from screenmine.runtime.elements import list_elements
from screenmine.runtime.hosts import Watcher
from screenmine.runtime.inference import onnx_network
from screenmine.runtime.runner import run
from screenmine.runtime.settings import Settings
from screenmine.runtime.tasks import wants_paddleocr
from screenmine.runtime.workspace import Workspace
from screenmine.v1.crops_pb2 import Texts
from screenmine.v1.element_pb2 import ParsedScreenshot
from screenmine.v1.job_pb2 import TASK_KIND_ASSEMBLE, TASK_KIND_EXTRACT, JobOptions, Result, ScreenshotDigest
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Methods, Prediction, Routine
from screenmine.v1.table_pb2 import Table


class LocalHost:
    def __init__(self, settings: Settings | None = None) -> None:
        self._settings = settings or Settings.load()

    def mine(self, recording: Recording, options: JobOptions, watch: Watcher | None) -> Result:
        with self.read(recording, options, watch) as work:
            run(work, watch=watch)
            return work.load(work.keys.result, Result)

    def tables(self, recording: Recording, options: JobOptions, watch: Watcher | None) -> list[Table]:
        from screenmine.features import tabulate

        with self.read(recording, options, watch) as work:
            run(work, TASK_KIND_EXTRACT, watch)
            return [
                tabulate(point, work.discovery, work.extended_log) for point in work.listed(work.keys.points)
            ]

    def predict(self, routine: Routine, recording: Recording, watch: Watcher | None) -> list[Prediction]:
        from screenmine.runtime.prediction import predict

        with self.read(recording, JobOptions(methods=routine.methods), watch) as work:
            return predict(routine, recording.log, work.screens)

    def parse(
        self, images: Mapping[str, Screenshot], methods: Methods, watch: Watcher | None
    ) -> list[ParsedScreenshot]:
        recording = Recording(Log(), dict(images), warnings=[], sources=[], screenshots_url="")
        with self.read(recording, JobOptions(methods=methods), watch) as work:
            return [list_elements(screen) for screen in work.reading.screens]

    @contextmanager
    def read(self, recording: Recording, options: JobOptions, watch: Watcher | None) -> Iterator[Workspace]:
        """A job whose screens have been read. What else it stores is erased afterwards."""
        cache = Cache(self._settings.cache_dir)
        cache.expire(self._settings.cache_days)
        screenshots = [jobs.identify(name, file) for name, file in recording.screenshots.items()]
        job = jobs.specify(recording.log, screenshots, options, self._settings, recording.warnings)
        work = Workspace(job, cache, partial(_unchanged, recording.screenshots), onnx_network, self._settings)
        try:
            run(work, TASK_KIND_ASSEMBLE, watch)
            yield work
            if find_spec("paddleocr") and wants_paddleocr(work):
                _forget_unread(work)
        finally:
            for key in [key for key in cache if key.startswith(work.keys.own)]:
                del cache[key]


def _unchanged(files: Mapping[str, Screenshot], screenshot: ScreenshotDigest) -> bytes:
    """Were a changed file read, its content would be cached under the digest of the old one."""
    content = files[screenshot.name].read()
    if hashlib.sha256(content).hexdigest() != screenshot.sha256:
        raise InputError(
            f"{files[screenshot.name]}: was changed while it was being read; run the command again"
        )
    return content


def _forget_unread(work: Workspace) -> None:
    """PaddleOCR is installed but could not fetch its weights. The next run may fare better."""
    del work.store[work.keys.reading]
    for key in map(work.keys.texts, work.listed(work.keys.batches)):
        if any(work.load(key, Texts).unread):
            del work.store[key]
