"""A case as the robot knows it: its screens so far, and the one that it sees now."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime, timedelta
from functools import cached_property

from screenmine import discovery
from screenmine.errors import InputError
from screenmine.layout import Box
from screenmine.layout.elements import centre
from screenmine.steps.deeds import Moment
from screenmine.steps.sights import Sight
from screenmine.v1 import log_pb2
from screenmine.v1.log_pb2 import Event, Log
from screenmine.v1.robot_pb2 import RobotAction, RobotState, ValueRead
from screenmine.v1.routine_pb2 import Routine
from screenmine.v1.screen_pb2 import Mark, Screen
from screenmine.v1.steps_pb2 import Procedure

MOST_EVENTS, MOST_HANDLED, MOST_ELEMENTS = 200, 10_000, 5_000
"""Of a state that a caller hands in."""

_TYPES = {
    "click": log_pb2.EVENT_TYPE_LEFT_CLICK,
    "double_click": log_pb2.EVENT_TYPE_DOUBLE_CLICK,
    "type": log_pb2.EVENT_TYPE_KEYSTROKE,
    "key": log_pb2.EVENT_TYPE_KEYSTROKE,
    "scroll": log_pb2.EVENT_TYPE_SCROLL,
}


class Case:
    def __init__(self, routine: Routine, state: RobotState, screen: Screen, now: datetime) -> None:
        self.routine, self.procedure = routine, procedure_of(routine, state.routine)
        _check(state, self.procedure)
        is_over = state.step == len(self.procedure.steps)
        self.state = RobotState(routine=state.routine, handled=state.handled) if is_over else deepcopy(state)
        self.sight, self.read = Sight(screen), list[ValueRead]()
        offset = (now.utcoffset() or timedelta()) // timedelta(minutes=1)
        self.log = Log(
            events=[*self.state.events, Event(time=now, utc_offset_minutes=offset)], has_cases=True
        )
        self.screens = {str(row): each for row, each in enumerate([*self.state.screens, screen])}
        for row, event in enumerate(self.log.events):
            event.row, event.screenshot, event.case_id = row, str(row), "1"

    @cached_property
    def now(self) -> Moment | None:
        """None on a screen that is unknown or blank. One that was scrolled is known by what came before."""
        first = len(self.state.events)
        while first and self.log.events[first - 1].type == log_pb2.EVENT_TYPE_SCROLL:
            first -= 1
        moments = self._moments(self.log.events[first:])
        view = moments[-1].action.view if moments else None
        return moments[-1] if view and view.labels and view.event.row == len(self.state.events) else None

    @property
    def activity(self) -> str:
        return self.now.action.activity if self.now else ""

    @cached_property
    def moments(self) -> list[Moment]:
        """From the pick of the record on."""
        moments = self._moments(self.log.events)
        return moments[next((at for at, each in enumerate(moments) if not each.action.view.scrolls), 0) :]

    @property
    def before(self) -> Sight:
        """The screen on which the last action was given."""
        return Sight(self.state.screens[-1])

    def name_of(self, activity: str) -> str:
        return next((each.name for each in self.routine.process.activities if each.id == activity), activity)

    def note_read(self, name: str, text: str, row: int, box: Sequence[int] | Box | None) -> None:
        self.read.append(ValueRead(name=name, text=text, mark=Mark(row=row, box=box)))

    def note_action(self, action: RobotAction) -> None:
        event = self.log.events[-1]
        event.type, event.text = _TYPES[action.verb], action.value
        if event.type != log_pb2.EVENT_TYPE_KEYSTROKE:
            event.x, event.y = map(round, centre(as_box(action.box)))
        self.state.events.append(event)
        self.state.screens.append(self.sight.screen)

    def _moments(self, events: Sequence[Event]) -> list[Moment]:
        # The robot's screenshots have no pointer drawn on them, so nothing needs uncovering.
        actions = discovery.actions_in(self.routine.process, Log(events=events), self.screens)
        return [Moment(each, Sight(each.view.screen) if each.view.screen else None) for each in actions]


def procedure_of(routine: Routine, name: str) -> Procedure:
    procedures = [each for each in routine.procedures if each.steps]
    if not procedures:
        raise InputError("the routine has no steps; if an earlier release mined it, mine the recording again")
    if found := next((each for each in procedures if name in ("", each.routine)), None):
        return found
    raise InputError(
        f"no routine is called {name!r}; there are: {', '.join(each.routine for each in procedures)}"
    )


def as_box(edges: Sequence[int]) -> Box:
    left, top, right, bottom = edges
    return left, top, right, bottom


def _check(state: RobotState, procedure: Procedure) -> None:
    if len(state.events) > MOST_EVENTS or len(state.handled) > MOST_HANDLED:
        raise InputError(f"the state has over {MOST_EVENTS} events, or over {MOST_HANDLED:,} handled records")
    is_whole = (
        0 <= state.step <= len(procedure.steps)
        and len(state.events) == len(state.screens)
        and (len(state.box) == 4 and bool(state.events) if state.actions else True)
        and (bool(state.events) or not state.scrolls)
        and all(map(_is_whole, state.screens))
    )
    if not is_whole:
        raise InputError("the state is not one that NextAction gave for this routine")


def _is_whole(screen: Screen) -> bool:
    states = (
        screen.texts,
        screen.unread,
        screen.checked,
        screen.enabled,
        screen.fills,
        screen.inks,
        screen.looks,
    )
    count = len(screen.types)
    return (
        count <= MOST_ELEMENTS
        and len(screen.boxes) == 4 * count
        and all(len(each) == count for each in states)
    )
