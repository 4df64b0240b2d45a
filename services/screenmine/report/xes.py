"""The cases as an XES event log, in which each visit to a screen starts and completes."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from screenmine.report import markup
from screenmine.report.findings import Findings, timestamp_of
from screenmine.v1.process_pb2 import Case, Visit


class Span(NamedTuple):
    visit: Visit
    start: str
    complete: str


def export(findings: Findings) -> bytes:
    return markup.fill("log.xes.j2", findings=findings, spans=lambda case: _spans(findings, case))


def _spans(findings: Findings, case: Case) -> Iterator[Span]:
    """A screen is read before it is acted on, so a visit starts with the pause before its first event.

    Where the log says when that event ended, it also says when it started.
    """
    previous = None
    for visit in case.visits:
        first, last = (findings.log.events[row] for row in (visit.rows[0], visit.rows[-1]))
        start = datetime.fromisoformat(timestamp_of(first))
        if not first.HasField("end"):
            shown = start - timedelta(seconds=findings.timing.seconds[visit.rows[0]])
            # An operator who takes a case over was idle while the one before still had it.
            start = min(start, max(shown, previous or shown)).astimezone(start.tzinfo)
        complete = timestamp_of(last, end=True)
        yield Span(visit, start.isoformat(timespec="milliseconds"), complete)
        previous = datetime.fromisoformat(complete)
