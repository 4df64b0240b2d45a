"""What must hold on the screen before a step, and after it."""

from screenmine.layout.elements import WORDED, centre
from screenmine.layout.labels import fold
from screenmine.robot import records
from screenmine.robot.cases import Case, as_box
from screenmine.robot.stops import StopError
from screenmine.steps import scenes, targets
from screenmine.steps.sights import overlap
from screenmine.v1 import robot_pb2 as pb
from screenmine.v1.steps_pb2 import Step

RECORD_SHARE = 0.6
"""A screen must show this share of the row's words that it usually does. OCR may miss the rest."""

_LOOK_ALIKES = str.maketrans("o1", "0l")


def screen(case: Case, activity: str) -> None:
    name = case.name_of(activity)
    if not case.now or case.activity != activity:
        seen = case.name_of(case.activity) if case.activity else "an unknown screen"
        raise StopError(pb.STOP_REASON_UNKNOWN_SCREEN, f"{name} is due, and this is {seen}", may_pass=True)
    if activity in case.procedure.scenes and scenes.is_covered(case.procedure.scenes[activity], case.now):
        raise StopError(pb.STOP_REASON_UNKNOWN_SCREEN, f"something lies over {name}", may_pass=True)


def record(case: Case, step: Step) -> None:
    if records.share_shown(case.state.record, case.sight.words) < RECORD_SHARE * step.record_share:
        raise StopError(
            pb.STOP_REASON_OTHER_RECORD, "the screen does not show the record that was picked", may_pass=True
        )


def effect(case: Case, step: Step) -> None:
    if not _has_worked(case, step):
        raise StopError(
            pb.STOP_REASON_NOT_TAKEN, f"{step.text}: it does not show that {step.effect.text}", may_pass=True
        )


def reads_as(shown: str, value: str) -> bool:
    """But for what OCR cannot tell apart. The caret after a value may pass for a letter."""
    shown, value = (fold(each).translate(_LOOK_ALIKES) for each in (shown, value))
    return shown in (value, f"{value}l")


def _has_worked(case: Case, step: Step) -> bool:
    sight, box, effect = case.sight, as_box(case.state.box), step.effect
    if case.activity != (effect.next or step.activity):
        return False
    if step.HasField("entry"):
        line = (each for each in sight.line(centre(box)[1]) if each.type in WORDED and each.box[0] <= box[2])
        old = case.before.line(centre(box)[1])
        return any(
            reads_as(each.text, case.state.value) and (overlap(each.box, box) or each not in old)
            for each in line
        )
    if step.verb in ("tick", "untick"):
        return any(
            targets.is_checked(sight, each) == (step.verb == "tick")
            for each in targets.find(step.target, sight)
        )
    if effect.labels:
        return any(each in sight.labelled and each not in case.before.labelled for each in effect.labels)
    return len(sight.content ^ case.before.content) >= effect.changes
