"""Asks the plan what each job needs, on every completion and on a timer, and queues it.

It keeps nothing that must survive it, so any number of gateways may do this side by side.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from queue import Empty, Queue

from screenmine.cluster.catalog import JobPlace, RecordingPlace, Tenant
from screenmine.cluster.context import Context, note_outage
from screenmine.cluster.errors import OutageError
from screenmine.cluster.telemetry import RUNNING_JOBS
from screenmine.gateway import janitor
from screenmine.gateway.dispatcher import Dispatcher
from screenmine.gateway.status import status
from screenmine.v1.mining_service_pb2 import JobState
from screenmine.v1.storage_pb2 import Assignment

SWEEPS_PER_CLEANING = 120
CREATION = timedelta(minutes=5)
"""The longest that a job may be marked as running before its record is written."""

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._dispatcher = Dispatcher(context.bus, context.settings.silence_seconds)
        self._news: Queue[Assignment] = Queue()

    def run(self) -> None:
        context, sweeps = self._context, 0
        with context.bus.listening(self._news.put, group="gateways"):
            while not context.stopping.is_set():
                with _surviving():
                    self._sweep()
                if sweeps % SWEEPS_PER_CLEANING == 0:
                    with _surviving():
                        janitor.clean(context.bucket, context.settings.retention_days)
                sweeps += 1
                deadline = time.monotonic() + context.settings.sweep_seconds
                while not context.stopping.is_set() and (left := deadline - time.monotonic()) > 0:
                    self._follow_news(min(left, 1))

    def _follow_news(self, seconds: float) -> None:
        try:
            heard = [self._news.get(timeout=seconds)]
        except Empty:
            return
        heard += [self._news.get() for _ in range(self._news.qsize())]
        for tenant, job in dict.fromkeys((news.tenant, news.job) for news in heard):
            with _surviving():
                self._advance(JobPlace.named(Tenant(self._context.bucket, tenant), job))

    def _sweep(self) -> None:
        bucket = self._context.bucket
        with _surviving():
            self._dispatcher.inspect()
        running = bucket.under("running/").times()
        RUNNING_JOBS.set(len(running))
        for key, since in running.items():
            tenant, recording, job = key.split("/")
            place = JobPlace(RecordingPlace(Tenant(bucket, tenant), recording), job)
            with _surviving():
                if not self._advance(place) and datetime.now(UTC) - since > CREATION:
                    del place.recording.tenant.running[place.marker]

    def _advance(self, place: JobPlace) -> bool:
        """Whether there is such a job."""
        if (record := place.record()) is None:
            return False
        tenant = place.recording.tenant
        job, tasks = status(place, record)
        if not tasks:
            del tenant.running[place.marker]
            log.info(
                "job is over: %s", JobState.Name(job.state), extra={"tenant": tenant.name, "job": place.name}
            )
            return True
        self._dispatcher.dispatch(Assignment(tenant=tenant.name, job=place.name, spec=record.spec), tasks)
        return True


@contextmanager
def _surviving() -> Iterator[None]:
    """One job's trouble must not stop the others, and the next sweep comes back to it."""
    try:
        yield
    except OutageError as error:
        note_outage(error)
    except Exception:
        log.exception("scheduling failed")
