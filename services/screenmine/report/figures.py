"""The counts and times that the report opens with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from screenmine.report.findings import Findings
from screenmine.report.rulebook import Rulebook
from screenmine.v1.process_pb2 import Case


@dataclass(frozen=True)
class Tally:
    """Some cases, or some visits to a screen."""

    count: int
    median: float
    """Seconds. Zero where the log does not tell."""
    total: float


@dataclass(frozen=True)
class Reach:
    """The shares of the whole cases that the rules would handle."""

    handled: float
    """Every explained decision went as the rules say."""
    unaided: float
    """Besides, no unexplained decision came up."""


def tally(seconds: Sequence[float]) -> Tally:
    return Tally(len(seconds), median([one for one in seconds if one] or [0]), sum(seconds))


def whole(cases: Sequence[Case]) -> list[Case]:
    """The cases that the recording does not cut short, or all if it cuts all short."""
    return [case for case in cases if not case.partial] or list(cases)


def of_cases(findings: Findings, cases: Iterable[Case]) -> Tally:
    return tally([sum(findings.stays(case)) for case in cases])


def of_activities(findings: Findings) -> dict[str, Tally]:
    """By the id of each activity that is visited, in the order of the process."""
    stays = defaultdict(list)
    for case in findings.discovery.cases:
        for visit, stay in zip(case.visits, findings.stays(case), strict=True):
            stays[visit.activity].append(stay)
    return {activity: tally(stays[activity]) for activity in findings.activities if activity in stays}


def reach(findings: Findings, books: Mapping[str, Rulebook]) -> Reach:
    cases = whole(findings.discovery.cases)
    counts: Counter[str] = Counter()
    for case in cases:
        choices = [visit for visit in case.visits if visit.branch]
        ruled = [visit for visit in choices if visit.decision in books]
        if all(any(row in books[visit.decision].followed for row in visit.rows) for visit in ruled):
            counts.update(handled=1, unaided=len(ruled) == len(choices))
    return Reach(*(counts[name] / max(len(cases), 1) for name in ("handled", "unaided")))
