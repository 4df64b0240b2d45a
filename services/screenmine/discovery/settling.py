"""Settles what discovery had to leave open until the rules were learnt."""

from collections.abc import Sequence
from copy import deepcopy

from screenmine.discovery import detours
from screenmine.discovery.doubts import doubts
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.process_pb2 import Case, Discovery, Visit


def settle(found: Discovery, learnt: Sequence[Decision]) -> tuple[Discovery, list[Decision]]:
    """Copies in which a tentative choice is a decision if a rule explains it, and is gone if none does."""
    found, decisions = deepcopy(found), {each.id: deepcopy(each) for each in learnt}
    process = found.process
    for point in list(process.decision_points):
        if (decision := decisions.get(point.id)) is None:
            process.decision_points.remove(point)
            continue
        point.detour &= not decision.explained
        decision.routine, decision.detour = point.routine, point.detour
        if point.tentative and not (decision.explained or point.detour):
            process.decision_points.remove(point)
            del decisions[point.id]
        point.tentative = False
    for point in process.decision_points:
        if point.parent not in decisions:
            point.ClearField("parent")
            del point.parent_branches[:]
    for case in found.cases:
        _forget(case, decisions)
    detours.mark(found)
    found.doubts[:] = doubts(found)
    return found, list(decisions.values())


def _forget(case: Case, kept: dict[str, Decision]) -> None:
    """Joins the visits that only a dropped choice had parted."""
    joined: list[Visit] = []
    parted = False
    for visit in case.visits:
        last = joined[-1] if joined else Visit()
        dropped = bool(visit.decision) and visit.decision not in kept
        if dropped:
            visit.decision = visit.branch = ""
        same_stay = (last.activity, last.record) == (visit.activity, visit.record)
        if same_stay and (parted or last.rows[-1:] == visit.rows) and not (last.decision and visit.decision):
            last.rows.extend([row for row in visit.rows if row != last.rows[-1]])
            last.decision, last.branch = last.decision or visit.decision, last.branch or visit.branch
            last.under_menu.extend(visit.under_menu)
            last.edited |= visit.edited
            parted = not last.decision
            continue
        joined.append(deepcopy(visit))
        parted = dropped
    del case.visits[:]
    case.visits.extend(joined)
