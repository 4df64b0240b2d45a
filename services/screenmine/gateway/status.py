"""How far a job is, as the plan tells from the objects in the bucket."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from grpc import StatusCode

from screenmine.cluster.bucket import Bucket
from screenmine.cluster.catalog import JobPlace
from screenmine.cluster.errors import CallError, not_found
from screenmine.runtime.keys import own_prefix
from screenmine.runtime.plan import ready_tasks
from screenmine.v1.job_pb2 import Chunk, JobSpec, Result, Task
from screenmine.v1.mining_service_pb2 import JOB_STATE_RUNNING, JOB_STATE_SUCCEEDED, Job
from screenmine.v1.storage_pb2 import StoredJob

REMEMBERED_JOBS = 1024


def record_of(place: JobPlace) -> StoredJob:
    if (record := place.record()) is None:
        raise not_found(place.name)
    return record


def status(place: JobPlace, record: StoredJob) -> tuple[Job, list[Task]]:
    """The job as it stands, and its tasks that can run now."""
    job, own, finished = Job(), own_prefix(record.spec), _Listing(place.recording.work)
    job.CopyFrom(record.job)
    try:
        if f"{own}end" in finished:
            job.MergeFromString(finished[f"{own}end"])
            return job, []
        tasks = [] if f"{own}result" in finished else ready_tasks(_skeleton(place, record.spec), finished)
    except KeyError:
        raise not_found(place.name) from None
    job.state = JOB_STATE_RUNNING if tasks else JOB_STATE_SUCCEEDED
    if tasks:
        job.step, job.tasks_left = tasks[0].kind, len(tasks)
    return job, tasks


def result_of(place: JobPlace) -> Result:
    own = place.own(record_of(place).spec)
    if "end" in own or (content := own.get("result")) is None:
        raise CallError(StatusCode.FAILED_PRECONDITION, "NO_RESULT", f"{place.name} has not succeeded")
    return Result.FromString(content)


@lru_cache(REMEMBERED_JOBS)
def _skeleton(place: JobPlace, spec: str) -> JobSpec:
    """As much of the job as the plan looks at, which is small and says nothing of the recording."""
    job = JobSpec.FromString(place.own(spec)["spec"])
    return JobSpec(
        id=job.id, fingerprints=job.fingerprints, chunks=[Chunk(key=each.key) for each in job.chunks]
    )


class _Listing(Mapping[str, bytes]):
    """Knows from one request which objects exist."""

    def __init__(self, bucket: Bucket) -> None:
        self._bucket, self._keys = bucket, set(iter(bucket))

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __getitem__(self, key: str) -> bytes:
        return self._bucket[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
