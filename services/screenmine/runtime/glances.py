"""Reads the few screenshots of one call, in memory and in this process."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache, partial

from screenmine.runtime import tasks
from screenmine.runtime.inference import Networks, onnx_network
from screenmine.runtime.jobs import specify
from screenmine.runtime.recall import Recall
from screenmine.runtime.runner import run
from screenmine.runtime.settings import Settings
from screenmine.runtime.workspace import Workspace
from screenmine.v1.crops_pb2 import Classes, Crops, Texts
from screenmine.v1.job_pb2 import TASK_KIND_ASSEMBLE, TASK_KIND_GATHER, JobOptions, ScreenshotDigest
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Methods
from screenmine.v1.screen_pb2 import Screen


class Glances:
    def __init__(self, networks: Networks, settings: Settings) -> None:
        self._networks, self._recall = networks, Recall()
        self._settings = settings.model_copy(update={"workers": 1})

    def screens(
        self,
        files: Mapping[str, bytes],
        methods: Methods,
        tenant: str = "",
        read: Callable[[Workspace, Crops, Classes], Texts] = tasks.read,
    ) -> dict[str, Screen]:
        digests = [
            ScreenshotDigest(name=name, sha256=hashlib.sha256(files[name]).hexdigest()) for name in files
        ]
        job = specify(Log(), digests, JobOptions(methods=methods), self._settings)
        work = Workspace(job, {}, lambda screenshot: files[screenshot.name], self._networks, self._settings)
        run(work, TASK_KIND_GATHER)
        for batch in work.listed(work.keys.batches):
            self._recall.fill(tenant, work, batch, partial(read, work))
        run(work, TASK_KIND_ASSEMBLE)
        return work.screens


def glance(screenshot: bytes, methods: Methods) -> Screen:
    """Reads one screenshot's file on this machine."""
    return _local().screens({"screenshot": screenshot}, methods)["screenshot"]


@cache
def _local() -> Glances:
    return Glances(onnx_network, Settings.load())
