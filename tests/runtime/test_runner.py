import io
import os
import sys

import pytest

from screenmine import detection
from screenmine.runtime.cache import Cache
from screenmine.runtime.inference import onnx_network
from screenmine.runtime.jobs import specify
from screenmine.runtime.runner import run
from screenmine.runtime.settings import Settings
from screenmine.runtime.workspace import Workspace
from screenmine.v1.job_pb2 import TASK_KIND_DETECT, JobOptions, ScreenshotDigest
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Methods
from tests import orders


@pytest.fixture
def detect(tmp_path, monkeypatch):
    """Detects two chunks of one screenshot, calling `before` in the process that opens each."""
    monkeypatch.setattr(detection, "CHUNK", 1)
    orders.draw("list").save(file := io.BytesIO(), "png")
    content = file.getvalue()

    def detect(before, workers):
        settings, cache = Settings(workers=workers), Cache(tmp_path)
        screenshots = [ScreenshotDigest(name=name, sha256=name) for name in "ab"]
        job = specify(Log(), screenshots, JobOptions(methods=Methods(detector="edges")), settings)
        run(Workspace(job, cache, lambda _: (before(), content)[1], onnx_network, settings), TASK_KIND_DETECT)
        return len(cache)

    return detect


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives a process's cores.")
def test_on_one_core_all_work_stays_in_this_process(detect):
    cores, processes = os.sched_getaffinity(0), set()
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert detect(lambda: processes.add(os.getpid()), workers=None) == 2
    finally:
        os.sched_setaffinity(0, cores)
    assert processes == {os.getpid()}


def test_the_job_goes_on_after_a_worker_has_died(detect, tmp_path):
    def die_once():
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os._exit(1)

    assert detect(die_once, workers=2) == 2


def test_workers_that_keep_dying_end_the_job(detect):
    with pytest.raises(ChildProcessError, match="died 3 times"):
        detect(lambda: os._exit(1), workers=2)
