"""All that a job found, with the look-ups that every file of a result needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property

from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import Event, EventType, Log
from screenmine.v1.process_pb2 import Activity, Case, DecisionPoint, Discovery, Visit
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.screen_pb2 import Reading, Screen
from screenmine.v1.table_pb2 import Table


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


def time_of(event: Event) -> datetime:
    """When the event happened, in the zone that the log gave."""
    return event.time.ToDatetime(UTC).astimezone(timezone(timedelta(minutes=event.utc_offset_minutes)))


def timestamp_of(event: Event) -> str:
    """The event's time in ISO 8601, with its offset."""
    return time_of(event).isoformat(timespec="milliseconds")


def type_of(event: Event) -> str:
    """The event's type, as a UI log spells it."""
    return EventType.Name(event.type).removeprefix("EVENT_TYPE_").lower() if event.type else ""
