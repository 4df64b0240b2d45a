"""All that a job found, with the look-ups that every file of a result needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta, timezone
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from screenmine.report.timing import Timing, timing
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import Event, EventType, Log
from screenmine.v1.process_pb2 import Activity, Case, DecisionPoint, Discovery, Visit
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.screen_pb2 import Reading, Screen
from screenmine.v1.steps_pb2 import Procedure
from screenmine.v1.table_pb2 import Table


class Stop(NamedTuple):
    """A screen on a case's way, and the choice that ends the stay there, if any."""

    activity: str
    decision: str
    branch: str
    seconds: float


@dataclass(frozen=True)
class Findings:
    """The outputs of the earlier stages."""

    log: Log
    reading: Reading
    discovery: Discovery
    extended: Mapping[str, Table]
    """The extended log, by activity id."""
    tables: Mapping[str, Table]
    """By decision id."""
    decisions: Sequence[Decision]
    corrections: Corrections
    options: ReportOptions
    procedures: Sequence[Procedure] = ()

    @property
    def name(self) -> str:
        """The log's name, without a folder, which is often called after a person."""
        return without_folder(self.log.name)

    @cached_property
    def activities(self) -> dict[str, Activity]:
        """By id."""
        return {activity.id: activity for activity in self.discovery.process.activities}

    @cached_property
    def points(self) -> dict[str, DecisionPoint]:
        """By id."""
        return {point.id: point for point in self.discovery.process.decision_points}

    @cached_property
    def cases(self) -> dict[str, Case]:
        """By id."""
        return {case.id: case for case in self.discovery.cases}

    @cached_property
    def visits(self) -> dict[int, tuple[Case, Visit]]:
        """Where each event belongs, by row. Interruptions are left out."""
        cases = self.discovery.cases
        return {row: (case, visit) for case in cases for visit in case.visits for row in visit.rows}

    @cached_property
    def screens(self) -> dict[int, Screen]:
        """What each event's screenshot shows, by row. Events with no usable one are left out."""
        usable = {screen.screenshot: screen for screen in self.reading.screens if not screen.problem}
        events = enumerate(self.log.events)
        return {row: usable[event.screenshot] for row, event in events if event.screenshot in usable}

    @cached_property
    def operators(self) -> dict[str, str]:
        """What the files that are passed on call each operator."""
        names = dict.fromkeys(event.operator for event in self.log.events if event.operator)
        return {name: name if self.options.show_data else f"Operator {n}" for n, name in enumerate(names, 1)}

    def activity_at(self, row: int) -> Activity:
        """The screen of an event that belongs to a case."""
        return self.activities[self.visits[row][1].activity]

    def url_of(self, row: int) -> str:
        """The recording's own file of an event's screenshot. Empty where it is no plain file."""
        folder = self.options.screenshots_url.rstrip("/")
        return f"{folder}/{quote(self.screens[row].screenshot)}" if folder and row in self.screens else ""

    @cached_property
    def timing(self) -> Timing:
        return timing(self.log)

    def seconds(self, *visits: Visit) -> float:
        """The time of these visits alone, whatever was done between them."""
        return sum(self.timing.seconds[row] for visit in visits for row in visit.rows)

    @cached_property
    def detours(self) -> set[str]:
        """The ids of the decisions that are only optional steps."""
        points = self.discovery.process.decision_points
        return {one.id for one in points if one.detour} | {one.id for one in self.decisions if one.detour}

    def choices(self, case: Case) -> list[Visit]:
        """The visits that end in a choice with a lasting effect."""
        return [visit for visit in case.visits if visit.branch and visit.decision not in self.detours]

    def path(self, case: Case) -> list[Stop]:
        """The case's way without its detours. The visits before and after a detour are one stop."""
        stops: list[Stop] = []
        choices = self.choices(case)
        for visit in case.visits:
            choice = (visit.decision, visit.branch) if visit in choices else ("", "")
            if visit in choices or not visit.detour:
                goes_on = stops and stops[-1].activity == visit.activity and not stops[-1].branch
                earlier = stops.pop().seconds if goes_on else 0
                stops.append(Stop(visit.activity, *choice, earlier + self.seconds(visit)))
        return stops

    @cached_property
    def routines(self) -> dict[str, Findings]:
        """Each routine's part of the findings, by its name. The one that takes the most time is the first."""
        names = dict.fromkeys(map(self.routine_of, self.discovery.cases))
        parts = {name: self._only(name) if len(names) > 1 else self for name in names}
        seconds = {
            name: sum(self.seconds(*case.visits) for case in parts[name].cases.values()) for name in names
        }
        return {name: parts[name] for name in sorted(names, key=lambda name: -seconds[name])}

    def routine_of(self, case: Case) -> str:
        """A routine that has no name is called after the screen on which it starts."""
        return case.routine or self._usual_start

    @cached_property
    def _usual_start(self) -> str:
        [(start, _)] = Counter(case.visits[0].activity for case in self.discovery.cases).most_common(1)
        return self.activities[start].name

    def _only(self, routine: str) -> Findings:
        """With every decision that its cases take, which the cases of another routine may take too."""
        cases = {one.id: one for one in self.discovery.cases if self.routine_of(one) == routine}
        found = Discovery(
            process=self.discovery.process,
            cases=cases.values(),
            variants=[one for one in self.discovery.variants if one.cases[0] in cases],
        )
        for case in found.cases:
            case.routine = routine
        taken = {visit.decision for case in found.cases for visit in case.visits}
        decisions = [one for one in self.decisions if one.id in taken]
        return replace(self, discovery=found, decisions=decisions)


def without_folder(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def timestamp_of(event: Event, end: bool = False) -> str:
    """The event's time in ISO 8601, with its offset. With `end`, when it ended, if the log says."""
    zone = timezone(timedelta(minutes=event.utc_offset_minutes))
    time = event.end if end and event.HasField("end") else event.time
    return time.ToDatetime(zone).isoformat(timespec="milliseconds")


def type_of(event: Event) -> str:
    """The event's type, as a UI log spells it."""
    return EventType.Name(event.type).removeprefix("EVENT_TYPE_").lower() if event.type else ""
