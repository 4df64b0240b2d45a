"""Makes a decision as `predict` does, but not where the mined cases leave the threshold open."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from math import inf, nextafter

from screenmine.robot.stops import OutOfSightError, StopError
from screenmine.runtime.prediction import predict
from screenmine.v1 import decision_pb2
from screenmine.v1 import robot_pb2 as pb
from screenmine.v1.log_pb2 import Log
from screenmine.v1.routine_pb2 import Prediction, Routine
from screenmine.v1.screen_pb2 import Screen
from screenmine.v1.steps_pb2 import Margin


def decide(
    routine: Routine, margins: Sequence[Margin], decision: str, log: Log, screens: Mapping[str, Screen]
) -> Prediction:
    def ask(rules: Routine) -> Prediction:
        found = (each for each in predict(rules, log, screens) if each.decision == decision)
        return next(
            found,
            Prediction(reason=decision_pb2.REASON_NO_DECISION, reason_text="the decision is not due here"),
        )

    answer = ask(_cautious(routine, margins))
    if answer.branch:
        return answer
    if answer.reason == decision_pb2.REASON_UNSEEN:
        raise OutOfSightError(pb.STOP_REASON_UNREAD, answer.reason_text)
    if answer.reason in (decision_pb2.REASON_UNREAD, decision_pb2.REASON_BLANK):
        raise StopError(pb.STOP_REASON_UNREAD, answer.reason_text, may_pass=True)
    if margins and (plain := ask(routine)).branch:
        raise StopError(
            pb.STOP_REASON_UNEXPLAINED_DECISION,
            f"it may be {plain.branch}, because {plain.rule.text}, "
            "but no mined case came so close to the threshold",
        )
    raise StopError(pb.STOP_REASON_UNEXPLAINED_DECISION, answer.reason_text)


def _cautious(routine: Routine, margins: Sequence[Margin]) -> Routine:
    """A copy in which each rule ends at the last value that was seen on its side of a threshold.

    A blank is on neither side, whatever the mined cases suggest: OCR may overlook a lone digit.
    """
    routine = deepcopy(routine)
    for decision, tree in routine.trees.items():
        for condition in (each for rule in tree.rules for each in rule.conditions):
            own = [each for each in margins if (each.decision, each.feature) == (decision, condition.feature)]
            span = condition.interval
            if span.HasField("above") or span.HasField("at_most"):
                condition.ClearField("blank")
            if span.HasField("above") and (
                highs := [each.high for each in own if each.low <= span.above < each.high]
            ):
                span.above = nextafter(min(highs), -inf)
            if span.HasField("at_most") and (
                lows := [each.low for each in own if each.low <= span.at_most < each.high]
            ):
                span.at_most = max(lows)
    return routine
