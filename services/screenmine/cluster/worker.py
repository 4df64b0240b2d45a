"""Performs the tasks of one queue, one at a time."""

import faulthandler
import logging
from functools import cache, partial

from screenmine.cluster.catalog import JobPlace, Tenant
from screenmine.cluster.context import Context
from screenmine.cluster.errors import CallError, OutageError
from screenmine.cluster.suspects import Suspects
from screenmine.cluster.telemetry import TASK_SECONDS, TASKS
from screenmine.errors import InputError
from screenmine.runtime.tasks import perform
from screenmine.runtime.workspace import Workspace
from screenmine.v1.job_pb2 import TASK_KIND_DETECT, JobSpec, Task, TaskKind
from screenmine.v1.mining_service_pb2 import JOB_STATE_FAILED, Job, JobError
from screenmine.v1.storage_pb2 import Assignment

DELIVERIES = 10
"""How often a task is handed out before its job fails, besides deaths that a screenshot is blamed for."""

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, context: Context, queue: str) -> None:
        self._context, self._queue = context, queue
        self._work: Workspace | None = None

    def run(self) -> None:
        """Returns once told to stop, after the task in hand."""
        context = self._context
        while not context.stopping.is_set():
            context.patiently(self._take)

    def _take(self) -> None:
        bus = self._context.bus
        if (message := bus.take(self._queue)) is None:
            self._work = None
            return
        assignment = Assignment.FromString(message.data)
        kind = TaskKind.Name(assignment.task.kind).removeprefix("TASK_KIND_").lower()
        # An outage is waited out with the message in hand, so that it does not count against the task.
        with bus.holding(message), TASK_SECONDS.labels(kind).time():
            outcome = self._context.patiently(
                partial(self._settle, assignment, message.metadata.num_delivered)
            )
        TASKS.labels(kind, outcome).inc()
        log.info("%s %s", kind, outcome, extra=_about(assignment))
        bus.announce(assignment)

    def _settle(self, assignment: Assignment, deliveries: int) -> str:
        place = JobPlace.named(Tenant(self._context.bucket, assignment.tenant), assignment.job)
        spec, task = assignment.spec, assignment.task
        if not place.survives(spec) or "end" in place.own(spec):
            return "dropped"
        if all(key in place.recording.work for key in task.outputs):
            return "repeated"
        outcome = "done"
        try:
            self._perform(place, spec, task, deliveries)
        except OutageError:
            raise
        except Exception as fault:
            outcome = "failed"
            # A job that is deleted takes the task's inputs with it.
            if place.survives(spec):
                place.end(spec, Job(state=JOB_STATE_FAILED, error=self._explain(fault, assignment)))
        return outcome if place.survives(spec) else "dropped"

    def _explain(self, fault: Exception, assignment: Assignment) -> JobError:
        if isinstance(fault, InputError):
            return JobError(reason="BAD_INPUT", message=str(fault))
        if isinstance(fault, CallError):
            return JobError(reason=fault.reason, message=str(fault))
        if isinstance(fault, ChildProcessError):
            return JobError(reason="WORKER_DIED", message=str(fault))
        log.error("a task failed", exc_info=fault, extra=_about(assignment))
        return JobError(
            reason="INTERNAL", message=f"{type(fault).__name__} in {self._queue}; its log says where"
        )

    def _perform(self, place: JobPlace, spec: str, task: Task, deliveries: int) -> None:
        work = self._workspace(place, spec)
        if deliveries > 1 and task.kind == TASK_KIND_DETECT:
            suspects = Suspects(place.own(spec), task.subject, deliveries)
            deliveries -= len(suspects.blamed)
            work = suspects.watch(work)
        if deliveries > DELIVERIES:
            raise ChildProcessError(
                f"{DELIVERIES} {self._queue} workers died on one task, perhaps for want of memory or time"
            )
        # Python cannot stop a thread, so the process ends. This timer works even if the stage holds the GIL.
        faulthandler.dump_traceback_later(self._context.settings.task_seconds, exit=True)
        try:
            perform(work, task)
        finally:
            faulthandler.cancel_dump_traceback_later()

    def _workspace(self, place: JobPlace, spec: str) -> Workspace:
        if self._work is None or self._work.job.id != spec:
            holders = cache(place.recording.holders)
            self._work = Workspace(
                JobSpec.FromString(place.own(spec)["spec"]),
                place.recording.work,
                lambda screenshot: holders()[screenshot.sha256][screenshot.sha256],
                self._context.networks,
                self._context.settings,
            )
        return self._work


def _about(assignment: Assignment) -> dict[str, str]:
    return {"tenant": assignment.tenant, "job": assignment.job}
