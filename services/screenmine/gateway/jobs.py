"""Creating, following and ending jobs, and fetching their results."""

import logging
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import override
from uuid import uuid4

from google.protobuf.empty_pb2 import Empty
from grpc import StatusCode

from screenmine.cluster.catalog import JobPlace, RecordingPlace
from screenmine.cluster.context import Context
from screenmine.cluster.errors import CallError, not_found
from screenmine.cluster.gate import Caller
from screenmine.gateway.paging import page
from screenmine.gateway.recordings import outline_of
from screenmine.gateway.status import record_of, result_of, status
from screenmine.runtime.jobs import specify
from screenmine.runtime.keys import digest
from screenmine.v1 import mining_service_pb2 as pb
from screenmine.v1.mining_service_pb2_grpc import MiningServiceServicer
from screenmine.v1.storage_pb2 import Assignment, StoredJob

PIECE_BYTES = 1 << 20
"""Well under the 4 MiB that a client takes by default."""
WATCH_SECONDS = 0.1, 5
"""The least and the most time between two looks at a watched job."""

log = logging.getLogger(__name__)


class Jobs(MiningServiceServicer):
    def __init__(self, context: Context) -> None:
        self._context = context

    @override
    def CreateJob(self, request: pb.CreateJobRequest, caller: Caller) -> pb.Job:
        recording = RecordingPlace.named(caller.tenant, request.parent)
        place = JobPlace(recording, digest(request.request_id or uuid4().hex)[:16])
        if record := place.record():
            return status(place, record)[0]
        outline = self._admit(place)
        spec = specify(
            outline.log, outline.screenshots, request.options, self._context.settings, outline.warnings
        )
        record = StoredJob(job=pb.Job(name=place.name, options=spec.options), spec=spec.id)
        record.job.create_time.GetCurrentTime()
        # The record comes last: a job that exists has all that it needs to be carried to its end.
        caller.tenant.running[place.marker] = b""
        place.own(spec.id)["spec"] = spec.SerializeToString()
        recording.jobs[place.id] = record.SerializeToString()
        if not recording.exists():
            recording.erase()
            raise not_found(recording.name)
        log.info("job accepted", extra={"tenant": caller.tenant.name, "job": place.name})
        self._announce(place, record)
        return status(place, record)[0]

    @override
    def GetJob(self, request: pb.GetJobRequest, caller: Caller) -> pb.Job:
        place = JobPlace.named(caller.tenant, request.name)
        return status(place, record_of(place))[0]

    @override
    def ListJobs(self, request: pb.ListJobsRequest, caller: Caller) -> pb.ListJobsResponse:
        parent = RecordingPlace.named(caller.tenant, request.parent) if request.parent else None
        if parent and not parent.exists():
            raise not_found(parent.name)
        records = parent.jobs if parent else caller.tenant.shelf("jobs")
        keys, following = page(request, records.after, str)
        reply = pb.ListJobsResponse(next_page_token=following)
        for key in keys:
            # One that is deleted meanwhile is left out.
            with suppress(KeyError, CallError):
                record = StoredJob.FromString(records[key])
                reply.jobs.append(status(JobPlace.named(caller.tenant, record.job.name), record)[0])
        return reply

    @override
    def WatchJob(self, request: pb.WatchJobRequest, caller: Caller) -> Iterator[pb.Job]:
        place, moved = JobPlace.named(caller.tenant, request.name), threading.Event()
        soonest, latest = WATCH_SECONDS
        with self._context.bus.listening(lambda _: moved.set(), record_of(place).spec):
            while not self._context.stopping.is_set():
                moved.clear()
                # Also when nothing has changed, since only sending shows that the caller has gone.
                yield (job := status(place, record_of(place))[0])
                if job.state != pb.JOB_STATE_RUNNING:
                    return
                self._context.stopping.wait(soonest)
                moved.wait(latest)
        raise CallError(StatusCode.UNAVAILABLE, "STOPPING", "this gateway is stopping; try again")

    @override
    def CancelJob(self, request: pb.CancelJobRequest, caller: Caller) -> pb.Job:
        place = JobPlace.named(caller.tenant, request.name)
        record = record_of(place)
        place.end(record.spec, pb.Job(state=pb.JOB_STATE_CANCELLED))
        del caller.tenant.running[place.marker]
        self._announce(place, record)
        return status(place, record)[0]

    @override
    def DeleteJob(self, request: pb.DeleteJobRequest, caller: Caller) -> Empty:
        place = JobPlace.named(caller.tenant, request.name)
        record = record_of(place)
        place.erase(record.spec)
        self._announce(place, record)
        return Empty()

    @override
    def GetResult(self, request: pb.GetResultRequest, caller: Caller) -> pb.GetResultResponse:
        result = result_of(JobPlace.named(caller.tenant, request.name))
        paths = sorted(result.files)
        result.ClearField("files")
        return pb.GetResultResponse(result=result, paths=paths)

    @override
    def DownloadFiles(
        self, request: pb.DownloadFilesRequest, caller: Caller
    ) -> Iterator[pb.DownloadFilesResponse]:
        files = result_of(JobPlace.named(caller.tenant, request.name)).files
        for path in request.paths or sorted(files):
            if path not in files:
                raise not_found(path[:200])
            content = files[path]
            for start in range(0, len(content) or 1, PIECE_BYTES):
                yield pb.DownloadFilesResponse(path=path, content=content[start : start + PIECE_BYTES])

    def _admit(self, place: JobPlace) -> pb.RecordingOutline:
        outline, most = outline_of(place.recording), self._context.settings.max_running_jobs
        if sum(marker != place.marker for marker in place.recording.tenant.running) >= most:
            message = f"this server runs at most {most} jobs of a tenant at a time"
            raise CallError(StatusCode.RESOURCE_EXHAUSTED, "TOO_MANY_JOBS", message)
        return outline

    def _announce(self, place: JobPlace, record: StoredJob) -> None:
        self._context.bus.announce(
            Assignment(tenant=place.recording.tenant.name, job=place.name, spec=record.spec)
        )
