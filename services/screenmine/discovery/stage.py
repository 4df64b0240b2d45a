"""Learns a process from a log, and follows a log through a process."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from screenmine.discovery import cases, corrected, points, views
from screenmine.discovery.activities import UNKNOWN, find_activities, place
from screenmine.discovery.interruptions import interruptions
from screenmine.discovery.respelling import respelt
from screenmine.discovery.stays import Stay, stays, without
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Case, Discovery, Process, Variant, Visit
from screenmine.v1.screen_pb2 import Screen

ENDING_SHARE = 0.5
"""A recording's last case is whole if this share of the visits to its last screen end a case."""


class Run(NamedTuple):
    """The stays of one case."""

    id: str
    stays: list[Stay]
    begun: bool
    """Whether the recording shows its start."""
    finished: bool


def apply(
    process: Process, log: Log, screens: Mapping[str, Screen], corrections: Corrections | None = None
) -> Discovery:
    return _apply(process, log, respelt(views.sessions(log, screens)), corrections or Corrections())


def discover(log: Log, screens: Mapping[str, Screen], corrections: Corrections | None = None) -> Discovery:
    """Fits a process and then applies it, looking at the screens only once."""
    sessions, corrections = respelt(views.sessions(log, screens)), corrections or Corrections()
    return _apply(_fit(log, sessions, corrections), log, sessions, corrections)


def _fit(log: Log, sessions: Sequence[Sequence[views.View]], corrections: Corrections) -> Process:
    activities = find_activities(sessions, log.has_activities)
    corrected.regroup(activities, corrections)
    placed = [without(place(session, activities, log.has_activities), [UNKNOWN]) for session in sessions]
    aside = {each.id for each in activities if each.aside} | (
        set() if log.has_activities else interruptions(placed)
    )
    work = [without(session, aside) for session in placed]
    in_order = dict.fromkeys(stay.activity for session in work for stay in session)
    by_id = {each.id: each for each in activities}
    for activity in aside:
        by_id[activity].aside = True

    process = Process(activities=[by_id[each] for each in [*in_order, *sorted(aside)]])
    if log.has_cases:
        firsts = Counter(run.stays[0].activity for run in _given_runs(work))
        process.start = max(firsts, key=firsts.__getitem__, default="")
    else:
        chosen = corrected.named(activities, corrections.start)
        process.start = chosen.id if chosen else cases.find_start(work)
        process.continuations.extend(cases.find_continuations(work, process.start))
    runs = _runs(process, log, work, corrections)
    every = [each for run in runs if run.begun for each in points.passes(run.stays, run.finished)]
    process.decision_points.extend(points.find_points(every, {each.id: each.name for each in activities}))
    corrected.reword(process, corrections)
    return process


def _apply(
    process: Process, log: Log, sessions: Sequence[Sequence[views.View]], corrections: Corrections
) -> Discovery:
    aside = [UNKNOWN, *(each.id for each in process.activities if each.aside)]
    work = [without(place(session, process.activities, log.has_activities), aside) for session in sessions]
    found = [_case(process, run) for run in _runs(process, log, work, corrections)]
    return Discovery(process=process, cases=found, variants=_variants(found))


def _variants(found: Sequence[Case]) -> Iterator[Variant]:
    by_path = defaultdict(list)
    for case in found:
        by_path[tuple((visit.activity, visit.branch) for visit in case.visits)].append(case.id)
    for path, ids in sorted(by_path.items(), key=lambda item: -len(item[1])):
        activities, branches = zip(*path, strict=True)
        yield Variant(activities=activities, branches=branches, cases=ids)


def _case(process: Process, run: Run) -> Case:
    case = Case(id=run.id, partial=not (run.begun and run.finished))
    for each in points.passes(run.stays, run.finished):
        visit = Visit(activity=each.stay.activity, rows=[view.event.row for view in each.stay.views])
        if point := points.due(process.decision_points, each):
            visit.decision, visit.branch = point.id, points.taken_branch(point, each)
        case.visits.append(visit)
    return case


def _runs(process: Process, log: Log, work: Sequence[Sequence[Stay]], corrections: Corrections) -> list[Run]:
    runs = _given_runs(work) if log.has_cases else _found_runs(process, work)
    kept = [run for run in runs if not corrected.is_dropped(run.stays, corrections)]
    paths = [tuple(stay.activity for stay in run.stays) for run in kept]
    taken = Counter(paths)
    return [
        run for run, path in zip(kept, paths, strict=True) if taken[path] >= corrections.drop_variants_below
    ]


def _given_runs(work: Sequence[Sequence[Stay]]) -> Iterator[Run]:
    placed = [(stay.activity, view) for session in work for stay in session for view in stay.views]
    by_case = defaultdict(list)
    for activity, view in sorted(
        placed, key=lambda each: (each[1].event.time.ToNanoseconds(), each[1].event.row)
    ):
        if view.event.case_id:
            by_case[view.event.case_id].append((activity, view))
    typed = any(view.event.type for _, view in placed)
    for name, events in by_case.items():
        waiting = typed and bool(events[-1][1].event.screenshot) and not events[-1][1].event.type
        yield Run(name, stays(events), begun=True, finished=not waiting)


def _found_runs(process: Process, work: Sequence[Sequence[Stay]]) -> Iterator[Run]:
    split = [
        cases.join_false_starts(cases.split(each, process.start, process.continuations)) for each in work
    ]
    visits = Counter(stay.activity for session in split for case in session[:-1] for stay in case)
    endings = Counter(case[-1].activity for session in split for case in session[:-1])
    every = [(case, case is session[-1]) for session in split for case in session]
    every.sort(key=lambda each: each[0][0].views[0].event.time.ToNanoseconds())
    for number, (case, last) in enumerate(every, 1):
        ending = case[-1].activity
        finished = not last or endings[ending] >= ENDING_SHARE * visits[ending]
        yield Run(str(number), case, begun=case[0].activity == process.start, finished=finished)
