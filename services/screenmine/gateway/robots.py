"""The calls that a robot waits for. They run in the gateway itself, in memory, and wait in no queue."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import partial
from typing import override

from screenmine.cluster.checks import blaming
from screenmine.cluster.context import Context
from screenmine.cluster.errors import over_limit
from screenmine.cluster.gate import Caller
from screenmine.errors import InputError
from screenmine.gateway import answers
from screenmine.gateway.reader import Reader
from screenmine.gateway.recall import Recall
from screenmine.gateway.routines import asked_for
from screenmine.runtime.elements import list_elements
from screenmine.runtime.jobs import specify
from screenmine.runtime.prediction import predict
from screenmine.runtime.runner import run
from screenmine.runtime.workspace import Workspace
from screenmine.v1.element_pb2 import ParsedScreenshot
from screenmine.v1.job_pb2 import TASK_KIND_ASSEMBLE, TASK_KIND_GATHER, JobOptions, ScreenshotDigest
from screenmine.v1.log_pb2 import Event, Log
from screenmine.v1.routine_pb2 import Methods, Prediction
from screenmine.v1.routine_service_pb2 import ParseScreenshotRequest, PredictRequest
from screenmine.v1.routine_service_pb2_grpc import RoutineServiceServicer
from screenmine.v1.screen_pb2 import Screen


class Robots(RoutineServiceServicer):
    def __init__(self, context: Context) -> None:
        self._networks = context.networks
        self._settings = context.settings.model_copy(update={"workers": 1})
        self._recall, self._reader = Recall(), Reader(context.settings)

    @override
    def Predict(self, request: PredictRequest, caller: Caller) -> Prediction:
        asked = asked_for(caller, request.routine if request.HasField("routine") else request.name)
        log = self._one_case(request.events)
        screens = self._screens(caller, log, request.screenshots, asked.routine.methods)
        with blaming("the routine and the case"):
            first, *further = predictions = predict(asked.routine, log, screens)
        answers.count(caller.tenant, asked, predictions)
        if asked.revision:
            for each in predictions:
                each.revision = asked.revision
        first.further.extend(further)
        return first

    @override
    def ParseScreenshot(self, request: ParseScreenshotRequest, caller: Caller) -> ParsedScreenshot:
        name = request.image or "the screenshot"
        return list_elements(self._read(caller, {name: request.content}, request.methods)[name])

    def _one_case(self, events: Sequence[Event]) -> Log:
        if not events:
            raise InputError("the case has no events")
        if len(events) > self._settings.max_events:
            raise over_limit("events", self._settings.max_events)
        log = Log(events=events, has_cases=True, has_activities=all(each.activity for each in events))
        case = log.events[0].case_id or "1"
        for row, event in enumerate(log.events):
            event.row, event.case_id = row, case
            if not event.HasField("time"):
                event.time.GetCurrentTime()
        return log

    def _screens(
        self, caller: Caller, log: Log, sent: Mapping[str, bytes], methods: Methods
    ) -> dict[str, Screen]:
        """A screenshot that was not sent is read as a broken one."""
        files = {event.screenshot: sent.get(event.screenshot, b"") for event in log.events}
        files.pop("", None)
        if len(files) > self._settings.max_predict_screenshots:
            raise over_limit("screenshots in a case to predict", self._settings.max_predict_screenshots)
        return self._read(caller, files, methods)

    def _read(self, caller: Caller, files: Mapping[str, bytes], methods: Methods) -> dict[str, Screen]:
        digests = [
            ScreenshotDigest(name=name, sha256=hashlib.sha256(files[name]).hexdigest()) for name in files
        ]
        job = specify(Log(), digests, JobOptions(methods=methods), self._settings)
        work = Workspace(job, {}, lambda screenshot: files[screenshot.name], self._networks, self._settings)
        run(work, TASK_KIND_GATHER)
        for batch in work.listed(work.keys.batches):
            self._recall.fill(caller.tenant.name, work, batch, partial(self._reader.read, caller, work))
        run(work, TASK_KIND_ASSEMBLE)
        return work.screens
