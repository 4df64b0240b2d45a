"""Keeps the queues fed and sound. What it remembers only spares work: a gateway may forget it at any time."""

import logging
import time
from collections.abc import Sequence

from screenmine.cluster.bus import REPEAT_SECONDS, WAIT_SECONDS, Bus
from screenmine.cluster.errors import OutageError
from screenmine.cluster.queues import QUEUES
from screenmine.cluster.telemetry import QUEUED_TASKS
from screenmine.runtime.keys import digest
from screenmine.v1.job_pb2 import Task
from screenmine.v1.storage_pb2 import Assignment

TASKS_PER_WORKER = 2
"""A job's cap in its queue: one task in hand and one waiting, so a new job is never far from the front."""

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, bus: Bus, silence_seconds: float) -> None:
        self._bus, self._silence = bus, silence_seconds
        self._offered: dict[str, float] = {}
        self._jams: dict[tuple[str, int], float] = {}

    def dispatch(self, job: Assignment, ready: Sequence[Task]) -> None:
        """Queue the first of a job's ready tasks, unless they are queued already."""
        state = self._bus.state(QUEUES[ready[0].kind])
        workers = max(1, (state.num_waiting or 0) + (state.num_ack_pending or 0))
        is_empty = not state.num_pending and not state.num_ack_pending
        for task in ready[: TASKS_PER_WORKER * workers]:
            key, now = digest(job.spec, task.outputs[0], str(state.created)), time.monotonic()
            is_new = key not in self._offered
            # A task that was offered, is unfinished, and is not in its queue has been lost.
            if is_new or (is_empty and now - self._offered[key] > self._silence):
                assignment = Assignment(tenant=job.tenant, job=job.job, spec=job.spec, task=task)
                self._bus.offer(assignment, key if is_new else None)
                self._offered[key] = now

    def inspect(self) -> None:
        """Make the queues anew if NATS has none, has other settings for them, or has jammed."""
        now = time.monotonic()
        self._offered = {key: then for key, then in self._offered.items() if now - then < REPEAT_SECONDS}
        try:
            states = {queue: self._bus.state(queue) for queue in set(QUEUES.values())}
        except OutageError:
            self._bus.declare()
            return
        for queue, state in states.items():
            QUEUED_TASKS.labels(queue).set(state.num_pending or 0)
        # Tasks wait, workers wait, and nothing is delivered: seen in a cluster whose nodes were all killed.
        jams = [
            (queue, state.delivered.consumer_seq)
            for queue, state in states.items()
            if state.num_pending and state.num_waiting and state.delivered
        ]
        self._jams = {jam: self._jams.get(jam, now) for jam in jams}
        if any(now - since > self._silence + WAIT_SECONDS for since in self._jams.values()):
            log.warning("a queue has jammed, so all are made anew")
            self._jams.clear()
            self._bus.discard()
            self._bus.declare()
        elif any(state.config.ack_wait != self._silence for state in states.values()):
            self._bus.declare()
