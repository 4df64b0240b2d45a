"""The order of a job's work. Every host asks this plan, and does what it says."""

from collections.abc import Iterator, Mapping, Sequence

from screenmine.runtime.keys import Keys
from screenmine.v1 import job_pb2 as pb
from screenmine.v1.job_pb2 import JobSpec, Subjects, Task


def ready_tasks(job: JobSpec, finished: Mapping[str, bytes]) -> list[Task]:
    """The tasks that can run now, in any order, given the objects in the store. None when it is done."""
    for step in _steps(job, finished):
        if waiting := [task for task in step if not all(key in finished for key in task.outputs)]:
            return waiting
    return []


def _steps(job: JobSpec, finished: Mapping[str, bytes]) -> Iterator[list[Task]]:
    """Each step is asked for only once the one before is finished, so it may use what that one found."""
    keys = Keys(job)

    def listed(key: str) -> Sequence[str]:
        return Subjects.FromString(finished[key]).names if key in finished else []

    if keys.reading not in finished:
        yield [_task(pb.TASK_KIND_DETECT, chunk.key, keys.detections(chunk.key)) for chunk in job.chunks]
        batches = listed(keys.batches)
        yield [_task(pb.TASK_KIND_GATHER, "", keys.inventory, keys.batches, *map(keys.crops, batches))]
        batches = listed(keys.batches)
        yield [_task(pb.TASK_KIND_CLASSIFY, batch, keys.classes(batch)) for batch in batches]
        yield [_task(pb.TASK_KIND_READ, batch, keys.texts(batch)) for batch in batches]
        yield [_task(pb.TASK_KIND_ASSEMBLE, "", keys.reading)]
    yield [_task(pb.TASK_KIND_DISCOVER, "", keys.discovery, keys.activities, keys.points)]
    yield [_task(pb.TASK_KIND_EXTRACT, name, keys.extraction(name)) for name in listed(keys.activities)]
    yield [
        _task(pb.TASK_KIND_DECIDE, name, keys.table(name), keys.decision(name))
        for name in listed(keys.points)
    ]
    yield [_task(pb.TASK_KIND_REPORT, "", keys.result)]


def _task(kind: pb.TaskKind, subject: str, *outputs: str) -> Task:
    return Task(kind=kind, subject=subject, outputs=outputs)
