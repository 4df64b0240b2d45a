"""The process model: variants, and which activity follows which."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Case, Flow, Variant, Visit


def variants(cases: Sequence[Case]) -> list[Variant]:
    by_path = defaultdict(list)
    for case in cases:
        by_path[tuple((visit.activity, visit.branch) for visit in case.visits)].append(case.id)
    return [
        Variant(
            activities=[activity for activity, _ in path], branches=[branch for _, branch in path], cases=ids
        )
        for path, ids in sorted(by_path.items(), key=lambda item: -len(item[1]))
    ]


def flows(cases: Sequence[Case], log: Log, start: str) -> list[Flow]:
    """A case that the recording cuts has no flow from the start, or to the end."""
    durations = defaultdict(list)
    for case in cases:
        late = case.partial and case.visits[0].activity != start
        visits = [*[Visit()] * (not late), *case.visits, *[Visit()] * (late or not case.partial)]
        for source, target in pairwise(visits):
            ends = [
                log.events[visit.rows[-1]].time.ToMilliseconds() for visit in (source, target) if visit.rows
            ]
            decision = source.decision if source.branch else ""
            durations[source.activity, target.activity, decision, source.branch].append(
                (ends[-1] - ends[0]) / 1000
            )
    return [
        Flow(
            source=source,
            target=target,
            decision=decision,
            branch=branch,
            count=len(each),
            seconds=median(each),
        )
        for (source, target, decision, branch), each in durations.items()
    ]
