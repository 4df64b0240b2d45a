"""The calls that a robot waits for. They run in the gateway itself, in memory."""

import hashlib
from collections.abc import Mapping
from typing import override

from screenmine.cluster.catalog import Tenant
from screenmine.cluster.context import Context
from screenmine.cluster.errors import over_limit
from screenmine.cluster.gate import Caller
from screenmine.errors import InputError
from screenmine.gateway.recall import Recall
from screenmine.gateway.routines import published
from screenmine.runtime import routines
from screenmine.runtime.elements import list_elements
from screenmine.runtime.jobs import specify
from screenmine.runtime.prediction import predict
from screenmine.runtime.runner import run
from screenmine.runtime.workspace import Workspace
from screenmine.v1.element_pb2 import ParsedScreenshot
from screenmine.v1.job_pb2 import TASK_KIND_ASSEMBLE, TASK_KIND_GATHER, JobOptions, ScreenshotDigest
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Methods, Prediction
from screenmine.v1.routine_service_pb2 import ParseScreenshotRequest, PredictRequest
from screenmine.v1.routine_service_pb2_grpc import RoutineServiceServicer
from screenmine.v1.screen_pb2 import Screen


class Robots(RoutineServiceServicer):
    def __init__(self, context: Context) -> None:
        self._networks = context.networks
        self._settings = context.settings.model_copy(update={"workers": 1})
        self._recall = Recall()

    @override
    def Predict(self, request: PredictRequest, caller: Caller) -> Prediction:
        routine = request.routine if request.HasField("routine") else published(caller.tenant, request.name)
        routines.check(routine, "the routine")
        log = self._one_case(request)
        # A screenshot that was not sent is read as a broken one.
        files = {event.screenshot: request.screenshots.get(event.screenshot, b"") for event in log.events}
        files.pop("", None)
        if len(files) > self._settings.max_predict_screenshots:
            raise over_limit("screenshots in a case to predict", self._settings.max_predict_screenshots)
        first, *further = predict(routine, log, self._read(caller.tenant, files, routine.methods))
        first.further.extend(further)
        return first

    @override
    def ParseScreenshot(self, request: ParseScreenshotRequest, caller: Caller) -> ParsedScreenshot:
        name = request.image or "the screenshot"
        return list_elements(self._read(caller.tenant, {name: request.content}, request.methods)[name])

    def _one_case(self, request: PredictRequest) -> Log:
        if not request.events:
            raise InputError("the case has no events")
        if len(request.events) > self._settings.max_events:
            raise over_limit("events", self._settings.max_events)
        log = Log(
            events=request.events,
            has_cases=True,
            has_activities=all(each.activity for each in request.events),
        )
        case = log.events[0].case_id or "1"
        for row, event in enumerate(log.events):
            event.row, event.case_id = row, case
            if not event.HasField("time"):
                event.time.GetCurrentTime()
        return log

    def _read(self, tenant: Tenant, files: Mapping[str, bytes], methods: Methods) -> dict[str, Screen]:
        digests = [
            ScreenshotDigest(name=name, sha256=hashlib.sha256(files[name]).hexdigest()) for name in files
        ]
        job = specify(Log(), digests, JobOptions(methods=methods), self._settings)
        work = Workspace(job, {}, lambda screenshot: files[screenshot.name], self._networks, self._settings)
        run(work, TASK_KIND_GATHER)
        for batch in work.listed(work.keys.batches):
            self._recall.fill(tenant.name, work, batch)
        run(work, TASK_KIND_ASSEMBLE)
        return work.screens
