"""Applies a routine to cases that it has not seen, by the same functions that mining calls."""

from collections.abc import Mapping

from screenmine import decisions, discovery, features
from screenmine.errors import InputError
from screenmine.v1.decision_pb2 import REASON_NO_DECISION, REASON_NO_SCREENSHOT, Answer
from screenmine.v1.log_pb2 import Event, Log
from screenmine.v1.routine_pb2 import Prediction, Routine
from screenmine.v1.screen_pb2 import Screen


def predict(routine: Routine, log: Log, screens: Mapping[str, Screen]) -> list[Prediction]:
    """One prediction for each case, for the decision at its last screenshot."""
    cases = cases_of(log)
    found = discovery.apply(routine.process, log, screens)
    due = {case.id: case.visits[-1] for case in found.cases if case.visits and case.visits[-1].decision}
    trees = {visit.decision: routine.trees[visit.decision] for visit in due.values()}
    asked = {source.activity for tree in trees.values() for each in tree.features for source in each.sources}
    forms = (form for form in routine.forms if form.activity in asked)
    extended_log = {form.activity: features.apply(form, found, log, screens) for form in forms}
    answers: dict[str, Answer] = {}
    for point, tree in trees.items():
        table = features.tabulate(point, found, extended_log, tree.features)
        for observation, answer in zip(table.observations, decisions.apply(tree, table), strict=True):
            if observation.case in due and observation.row in due[observation.case].rows:
                answers[observation.case] = answer

    def prediction(case: str, last: Event) -> Prediction:
        if last.screenshot and (problem := screens[last.screenshot].problem):
            return Prediction(
                case=case, reason=REASON_NO_SCREENSHOT, reason_text=f"{last.screenshot}: {problem}"
            )
        if case not in answers or last.row not in due[case].rows:
            return Prediction(
                case=case, reason=REASON_NO_DECISION, reason_text="no decision is due on this screen"
            )
        answer = answers[case]
        return Prediction(
            case=case,
            decision=due[case].decision,
            branch=answer.branch or None,
            rule=answer.rule if answer.branch else None,
            reason=answer.reason,
            reason_text=answer.reason_text,
        )

    return [prediction(case, _last_seen(events)) for case, events in cases.items()]


def cases_of(log: Log) -> dict[str, list[Event]]:
    """The events of each case, in order of time."""
    if not log.has_cases:
        raise InputError(f"{log.name}: has no case_id column, which says where each case to predict ends")
    cases: dict[str, list[Event]] = {event.case_id: [] for event in log.events if event.case_id}
    for event in sorted(log.events, key=lambda event: event.time.ToNanoseconds()):
        if event.case_id:
            cases[event.case_id].append(event)
    return cases


def _last_seen(events: list[Event]) -> Event:
    return next((event for event in reversed(events) if event.screenshot), events[-1])
