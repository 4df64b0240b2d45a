"""The robot's one pure function: from a routine, a state and a screen to what is to be done next."""

from datetime import datetime
from math import dist

from screenmine.layout import Box
from screenmine.layout.elements import INPUTS, LINES, centre
from screenmine.layout.labels import fold
from screenmine.robot import checks, deciding, records
from screenmine.robot.cases import MOST_EVENTS, Case, as_box
from screenmine.robot.stops import OutOfSightError, StopError
from screenmine.steps import listings, targets, transfers
from screenmine.steps.sights import Sight, distinct, overlap
from screenmine.v1 import robot_pb2 as pb
from screenmine.v1.robot_pb2 import Move, RobotAction, RobotState
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_TEXT, Screen
from screenmine.v1.steps_pb2 import Step

NOTCHES = 3
"""Of the wheel at a time: less than a screenful, so that nothing is passed unseen."""
MOST_SCROLLS = 20
"""Each way, in search of one thing."""
SELECT_ALL = "Ctrl+A"


def next_action(routine: Routine, state: RobotState, screen: Screen, now: datetime) -> Move:
    """Changes none of its arguments. `now` is the day against which a date's age is taken."""
    case = Case(routine, state, screen, now)
    try:
        if screen.problem:
            raise StopError(pb.STOP_REASON_UNKNOWN_SCREEN, screen.problem, may_pass=True)
        if len(case.state.events) >= MOST_EVENTS:
            raise StopError(pb.STOP_REASON_NO_TARGET, f"the case has taken {MOST_EVENTS} actions")
        try:
            action = _next(case)
        except OutOfSightError as error:
            action = _scroll(case, error)
    except StopError as error:
        return Move(stop=error.stop, state=case.state, read=case.read)
    if action is None:
        return Move(done=True, state=case.state, read=case.read)
    case.note_action(action)
    return Move(action=action, state=case.state, read=case.read)


def _next(case: Case) -> RobotAction | None:
    state = case.state
    for step in case.procedure.steps[state.step :]:
        action = _go_on(case, step) if state.actions else _begin(case, step) if _is_due(case, step) else None
        if action:
            state.actions, state.scrolls = state.actions + 1, 0
            action.text, action.commits = step.text, step.commits
            return action
        state.step, state.actions = state.step + 1, 0
    return None


def _is_due(case: Case, step: Step) -> bool:
    return not step.decision or _branch(case, step.decision, step) in step.branches


def _branch(case: Case, decision: str, step: Step) -> str:
    """Empty where the decision is not due in this case."""
    if decision in case.state.branches:
        return case.state.branches[decision]
    point = next((each for each in case.routine.process.decision_points if each.id == decision), None)
    if point is None:
        raise StopError(pb.STOP_REASON_UNEXPLAINED_DECISION, f"the routine has no decision {decision}")
    if point.parent and _branch(case, point.parent, step) not in point.parent_branches:
        return ""
    checks.screen(case, point.activity)
    checks.record(case, step)
    answer = deciding.decide(case.routine, case.procedure.margins, decision, case.log, case.screens)
    for condition in answer.rule.conditions:
        for mark in condition.evidence:
            marked = (
                each
                for each in Sight(case.screens[str(mark.row)]).elements
                if overlap(each.box, as_box(mark.box))
            )
            case.note_read(
                condition.text, " ".join(each.text for each in marked if each.text), mark.row, mark.box
            )
    case.state.branches[decision] = answer.branch
    return answer.branch


def _begin(case: Case, step: Step) -> RobotAction | None:
    """The step's first action. None if things are as it would leave them."""
    state = case.state
    if step.doubt:
        raise StopError(pb.STOP_REASON_DOUBTFUL_STEP, f"{step.text}: {step.doubt}")
    checks.screen(case, step.activity)
    checks.record(case, step)
    if step.commits and not state.record:
        _take_up(case, _own_words(case, step))
    if step.keys:
        state.box[:] = 0, 0, 0, 0
        return RobotAction(verb="key", value=step.keys)
    if step.HasField("entry"):
        state.value = _value(case, step)
    box = _row(case, step) if step.target.kind == "row" else _target(case, step)
    if _is_so_already(case, step, box):
        return None
    state.box[:] = box
    return RobotAction(
        verb="double_click" if step.target.double_click and not step.HasField("entry") else "click", box=box
    )


def _go_on(case: Case, step: Step) -> RobotAction | None:
    """The step's further actions. None once it has worked."""
    state = case.state
    if step.verb == "choose" and state.actions == 1:
        return RobotAction(verb="click", box=_listed_value(case))
    if step.verb == "enter" and state.actions <= 1 + step.target.filled:
        checks.screen(case, step.activity)
        checks.record(case, step)
        if step.target.filled and state.actions == 1:
            return RobotAction(verb="key", value=SELECT_ALL)
        return RobotAction(verb="type", box=state.box, value=state.value)
    checks.effect(case, step)
    return None


def _take_up(case: Case, record: str) -> None:
    if any(records.is_same(each, record) for each in case.state.handled):
        raise StopError(pb.STOP_REASON_ALREADY_DONE, "this record has been handled before", may_pass=True)
    case.state.record = record
    case.state.handled.append(record)


def _own_words(case: Case, step: Step) -> str:
    """Where no row was picked, a record is known by what its screen says beyond the usual wording."""
    sight, scene = case.sight, case.procedure.scenes.get(step.activity)
    wording = {each for key in (scene.labels if scene else ()) for each in sight.labelled.get(key, ())}
    data = (each.text for each in sight.elements if each not in wording or any(map(str.isdigit, each.text)))
    return " ".join(filter(None, data))


def _row(case: Case, step: Step) -> Box:
    """The case's own row, or else the first that is still to be done."""
    state, listing = case.state, step.target.listing
    rows = listings.find(listing, case.sight)
    if state.record:
        wanted = [row for row in rows if records.is_same(state.record, row.text)]
        if len(wanted) != 1:
            raise OutOfSightError(pb.STOP_REASON_NO_TARGET, "the record's row is not found again")
    else:
        due = (row for row in rows if listings.is_due(listing, row))
        wanted = [row for row in due if not any(records.is_same(each, row.text) for each in state.handled)]
        if not wanted:
            raise OutOfSightError(
                pb.STOP_REASON_NO_RECORD, "the list shows no record that is still to be done"
            )
    if not (box := wanted[0].click):
        raise StopError(pb.STOP_REASON_NO_TARGET, "the row does not have its usual icons", may_pass=True)
    if not state.record:
        _take_up(case, wanted[0].text)
    return box


def _target(case: Case, step: Step) -> Box:
    boxes = targets.find(step.target, case.sight)
    if not boxes:
        raise OutOfSightError(pb.STOP_REASON_NO_TARGET, f"{step.text}: the target is not found")
    if len(boxes) > 1:
        raise StopError(
            pb.STOP_REASON_AMBIGUOUS_TARGET, f"{step.text}: {len(boxes)} elements fit", may_pass=True
        )
    return boxes[0]


def _is_so_already(case: Case, step: Step, box: Box) -> bool:
    """A value in a field that the operators always found empty is someone else's work."""
    if step.verb in ("tick", "untick"):
        return targets.is_checked(case.sight, box) == (step.verb == "tick")
    held = next((each.text for each in case.sight.elements if each.box == box and each.type in INPUTS), "")
    values = [case.state.value, *step.entry.by_branch.values()]
    is_value = (
        len(fold(held)) > 1 if step.verb == "enter" else any(checks.reads_as(held, each) for each in values)
    )
    if not (step.HasField("entry") and is_value):
        return False
    if not step.target.filled:
        raise StopError(pb.STOP_REASON_ALREADY_DONE, f"{step.text}: it holds a value already")
    return held == case.state.value


def _value(case: Case, step: Step) -> str:
    entry = step.entry
    if entry.origin == "decision":
        value = entry.by_branch.get(_branch(case, entry.decision, step), "")
    elif entry.withheld:
        raise StopError(
            pb.STOP_REASON_UNEXPLAINED_VALUE, f"{step.text}: its text is only in private/steps.json"
        )
    else:
        value = ""
        for piece in entry.pieces:
            text, shown = transfers.made(piece, case.moments)
            if text is None:
                raise StopError(pb.STOP_REASON_UNREAD, f"{step.text}: '{piece.field.name}' was not read")
            if shown:
                case.note_read(piece.field.name, shown.text, shown.row, shown.box)
            value += text
    if not (value and value.isprintable()):
        raise StopError(pb.STOP_REASON_UNEXPLAINED_VALUE, f"{step.text}: it takes {entry.text}")
    return value


def _listed_value(case: Case) -> Box:
    """The entry that has come up with the dropdown's list."""
    value = case.state.value
    new = list(
        distinct([each for each in case.sight.new_since(case.before) if fold(each.text) == fold(value)])
    )
    if len(new) != 1:
        reason = pb.STOP_REASON_AMBIGUOUS_TARGET if new else pb.STOP_REASON_NO_TARGET
        raise StopError(reason, f"the list shows '{value}' {len(new)} times", may_pass=True)
    return new[0].box


def _scroll(case: Case, missing: OutOfSightError) -> RobotAction:
    """Down to the end, and then up to the top."""
    state, sight = case.state, case.sight
    is_at_end = state.scrolls and (abs(state.scrolls) >= MOST_SCROLLS or not _has_moved(case.before, sight))
    # The wheel would change the value of a dropdown or of a number under the pointer.
    texts = [each.box for each in sight.elements if each.type == ELEMENT_TYPE_TEXT and each.text]
    if not texts or (is_at_end and state.scrolls < 0):
        raise StopError(missing.stop.reason, missing.stop.text, may_pass=True)
    state.scrolls = -1 if is_at_end else state.scrolls + (-1 if state.scrolls < 0 else 1)
    rows = listings.find(case.procedure.steps[state.step].target.listing, sight)
    middle = sight.screen.width / 2, sight.screen.height / 2
    box = rows[-1].cells[0].box if rows else min(texts, key=lambda each: dist(centre(each), middle))
    return RobotAction(
        verb="scroll",
        box=box,
        notches=NOTCHES if state.scrolls > 0 else -NOTCHES,
        text=f"Scroll, since {missing.stop.text}",
    )


def _has_moved(before: Sight, after: Sight) -> bool:
    old, new = (
        {each.text: each.box[1] for each in sight.elements if each.type in LINES} for sight in (before, after)
    )
    return sum(abs(old[text] - new[text]) > after.em / 2 for text in old.keys() & new.keys()) > 1 or 2 * len(
        old.keys() & new.keys()
    ) < len(old)
