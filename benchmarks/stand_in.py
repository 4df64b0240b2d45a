"""`screenmine serve NAME`, with one screenshot to a chunk and a detection stage that only waits."""

import time

from screenmine import cli, detection
from screenmine.runtime.tasks import TASKS
from screenmine.runtime.workspace import Workspace
from screenmine.v1.job_pb2 import TASK_KIND_DETECT

TASK_SECONDS = 2
"""Less than a real chunk takes, which makes the cost of scheduling count for more."""


def wait(work: Workspace, chunk: str) -> None:
    time.sleep(TASK_SECONDS)
    work.store[work.keys.detections(chunk)] = b""


if __name__ == "__main__":
    vars(detection)["CHUNK"] = 1
    TASKS[TASK_KIND_DETECT] = wait
    cli.main()
