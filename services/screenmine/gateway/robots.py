"""The calls that a robot waits for. They run in the gateway itself, in memory, and wait in no queue."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import override

from screenmine.cluster.checks import blaming
from screenmine.cluster.context import Context
from screenmine.cluster.errors import over_limit
from screenmine.cluster.gate import Caller
from screenmine.errors import InputError
from screenmine.gateway import answers
from screenmine.gateway.reader import Reader
from screenmine.gateway.routines import asked_for
from screenmine.robot.moves import next_action
from screenmine.runtime.elements import list_elements
from screenmine.runtime.glances import Glances
from screenmine.runtime.prediction import predict
from screenmine.v1.element_pb2 import ParsedScreenshot
from screenmine.v1.log_pb2 import Event, Log
from screenmine.v1.robot_pb2 import Move
from screenmine.v1.routine_pb2 import Methods, Prediction
from screenmine.v1.routine_service_pb2 import NextActionRequest, ParseScreenshotRequest, PredictRequest
from screenmine.v1.routine_service_pb2_grpc import RoutineServiceServicer
from screenmine.v1.screen_pb2 import Screen


class Robots(RoutineServiceServicer):
    def __init__(self, context: Context) -> None:
        self._settings = context.settings
        self._glances, self._reader = Glances(context.networks, context.settings), Reader(context.settings)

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
    def NextAction(self, request: NextActionRequest, caller: Caller) -> Move:
        asked = asked_for(caller, request.routine if request.HasField("routine") else request.name)
        [screen] = self._read(caller, {"screenshot": request.screenshot}, asked.routine.methods).values()
        with blaming("the routine and the state"):
            now = request.time.ToDatetime(UTC) if request.HasField("time") else datetime.now(UTC)
            move = next_action(asked.routine, request.state, screen, now)
        answers.count_move(caller.tenant, asked, move)
        return move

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
        return self._glances.screens(files, methods, caller.tenant.name, partial(self._reader.read, caller))
