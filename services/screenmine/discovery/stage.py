"""Learns a process from a log, and follows a log through a process."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from screenmine.discovery import cases, detours, folding, following, picks, points, values, views
from screenmine.discovery.actions import WORK, Action
from screenmine.discovery.activities import (
    UNKNOWN,
    find_activities,
    joined,
    name_screens,
    name_uniquely,
    place,
    without_menus,
)
from screenmine.discovery.cases import Run
from screenmine.discovery.clustering import cluster
from screenmine.discovery.corrected import Corrector
from screenmine.discovery.interruptions import interruptions
from screenmine.discovery.migration import upgraded
from screenmine.discovery.openings import find_openings
from screenmine.discovery.records import Records
from screenmine.discovery.stays import Stay, stays, without
from screenmine.discovery.twins import find_twins
from screenmine.layout.labels import unique
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Activity, Discovery, Process
from screenmine.v1.screen_pb2 import Screen

type Sessions = Sequence[Sequence[views.View]]


class Survey(NamedTuple):
    """The slow part of discovery, which no correction changes."""

    log: Log
    sessions: Sessions
    activities: Sequence[Activity]


def discover(log: Log, screens: Mapping[str, Screen], corrections: Corrections | None = None) -> Discovery:
    return conclude(survey(log, screens), corrections)


def survey(log: Log, screens: Mapping[str, Screen]) -> Survey:
    sessions = views.sessions(log, screens)
    return Survey(log, sessions, _activities(log, sessions))


def conclude(surveyed: Survey, corrections: Corrections | None = None) -> Discovery:
    """It leaves the survey as it is, for the next corrections."""
    log, corrector = surveyed.log, Corrector(corrections, surveyed.log)
    process = Process(activities=corrector.regrouped(surveyed.activities, surveyed.sessions))
    sessions = corrector.without_aside(surveyed.sessions)
    _find_routines(process, log, sessions, corrector)
    runs = _runs(process, log, sessions, corrector)
    _find_decisions(process, runs)
    corrector.decide(process, runs)
    return _followed(process, runs, corrector)


def apply(
    process: Process,
    log: Log,
    screens: Mapping[str, Screen],
    corrections: Corrections | None = None,
    awaiting: bool = False,
) -> Discovery:
    """With `awaiting`, what is done on each case's last screenshot is taken to be undecided still."""
    process, corrector = upgraded(process), Corrector(corrections, log)
    sessions = views.sessions(log, screens, process.activities)
    runs = _runs(process, log, corrector.without_aside(sessions), corrector)
    for run in runs if awaiting else ():
        run.reopen()
    return _followed(process, runs, corrector)


def actions_in(process: Process, log: Log, screens: Mapping[str, Screen]) -> list[Action]:
    """What each event does. Events on screens that are unknown or set aside are left out."""
    done = _read(upgraded(process).activities, log, views.sessions(log, screens, process.activities))
    return [action for each in done for action in each]


def _activities(log: Log, sessions: Sessions) -> list[Activity]:
    screens = [] if log.has_activities else cluster(sessions)
    activities = find_activities(sessions, screens, log.has_activities)
    if screens:
        activities = without_menus(sessions, activities)
        while twins := find_twins(_read(activities, log, sessions, learn=True), activities):
            activities = joined(activities, twins)
        name_screens(activities, screens)
    name_uniquely(activities)
    return activities


def _read(
    activities: Sequence[Activity], log: Log, sessions: Sessions, learn: bool = False
) -> list[list[Action]]:
    """The actions of each operator, or of each case where the log names them.

    `learn` notes the controls first.
    """
    aside = [UNKNOWN, *(each.id for each in activities if each.aside)]
    placed = [without(place(session, activities, log.has_activities), aside) for session in sessions]
    placed = list(_by_case(placed)) if log.has_cases else placed
    by_id = {each.id: each for each in activities}
    if learn:
        picks.learn_controls(placed, by_id)
    done = [folding.read(each, by_id, log.has_activities) for each in placed if each]
    values.respell([action for each in done for action in each])
    values.name_fields(done)
    return done


def _by_case(sessions: Sequence[Sequence[Stay]]) -> Iterator[list[Stay]]:
    placed = [(stay.activity, view) for session in sessions for stay in session for view in stay.views]
    by_case = defaultdict(list)
    for activity, view in sorted(
        placed, key=lambda each: (each[1].event.time.ToNanoseconds(), each[1].event.row)
    ):
        if view.event.case_id:
            by_case[view.event.case_id].append((activity, view))
    return map(stays, by_case.values())


def _find_routines(process: Process, log: Log, sessions: Sessions, corrector: Corrector) -> None:
    """Sets the interruptions aside, and finds where cases start."""
    start = corrector.start
    done = _read(process.activities, log, sessions, learn=True)
    openings = find_openings(done, records := Records(done), start, log.has_cases)
    if not log.has_activities and (aside := interruptions(cases.cut(done, openings, records), records)):
        for activity in process.activities:
            activity.aside |= activity.id in aside - corrector.kept
        done = _read(process.activities, log, sessions)
        openings = find_openings(done, Records(done), start, log.has_cases)
    order = {
        activity: at for at, activity in enumerate(dict.fromkeys(a.activity for each in done for a in each))
    }
    process.activities.sort(key=lambda each: order.get(each.id, len(order)))
    names = {each.id: each.name for each in process.activities}
    for opening in openings:
        opening.routine = unique(names[opening.activity], (each.routine for each in openings))
    process.openings.extend(openings)
    process.start = openings[0].activity if openings else ""


def _runs(process: Process, log: Log, sessions: Sessions, corrector: Corrector) -> list[Run]:
    done = _read(process.activities, log, sessions)
    records = Records(done)
    rounds = cases.cut(done, process.openings, records)
    typed = any(event.type for event in log.events)
    runs = [cases.given(each, typed) for each in rounds] if log.has_cases else cases.join(rounds, records)
    return corrector.recut(runs)


def _find_decisions(process: Process, runs: Sequence[Run]) -> None:
    starts = {each.activity for each in process.openings}
    names = {each.id: each.name for each in process.activities if each.id not in starts}
    lists = {each.activity for each in process.openings if each.next}
    every = [action for run in runs for each in run.rounds for action in each.actions]
    after = dict(pairwise(sorted(every, key=_in_order)))
    ids: list[str] = []
    for routine in dict.fromkeys(run.routine for run in runs):
        whole = (run for run in runs if run.routine == routine and run.begun and run.finished)
        work = [
            [each for each in following.own_actions(run) if each.verb in WORK or each.next is not None]
            for run in whole
        ]
        for point in points.find_points(work, after, names, lists, ids):
            point.routine = routine
            process.decision_points.append(point)


def _in_order(action: Action) -> tuple[str, int, int]:
    event = action.view.event
    return event.operator, event.time.ToNanoseconds(), event.row


def _followed(process: Process, runs: Sequence[Run], corrector: Corrector) -> Discovery:
    found = Discovery(process=process, cases=[following.follow(process, run) for run in runs])
    corrector.annotate(found)
    detours.mark(found)
    return found
