"""Makes an action a decision or a detour, and removes and renames decisions."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import groupby

from screenmine.changes.choices import choice_of
from screenmine.changes.events import Located
from screenmine.discovery import following
from screenmine.discovery.actions import ENTERING, WORK, Action, way_key
from screenmine.discovery.cases import Run
from screenmine.discovery.corrected.cases import actions_of, rows_of
from screenmine.layout.labels import unique
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.process_pb2 import Case, DecisionPoint, Process

FEWEST_CASES = 2
"""What a single case does is a slip or a misreading, and no branch."""


def make_decision(process: Process, runs: Sequence[Run], one: Located) -> None:
    """Confirms the choice that the action enacts, or sets it against what other cases do in its place."""
    if points := _enacted(process, runs, one.at):
        points[0].detour = points[0].tentative = False
        return
    for run, action in _found(runs, one.at):
        alike = [following.own_actions(each) for each in runs if each.routine == run.routine]
        here = [[each for each in actions if each.activity == action.activity] for actions in alike]
        names = {each.id: each.name for each in process.activities}
        point = _point(action, [*filter(None, here)], names)
        if len(point.branches) > 1:
            point.id = unique(f"after-{action.activity}", (each.id for each in process.decision_points), "-")
            point.routine = run.routine
            process.decision_points.append(point)


def _point(marked: Action, cases: Sequence[Sequence[Action]], names: dict[str, str]) -> DecisionPoint:
    """An exit stands against the other exits, a value against its field's others, and the rest alone."""
    point = DecisionPoint(activity=marked.activity, field=marked.field)
    exits = [each for actions in cases for each in actions if each.next]
    by_way = bool(marked.next) and all(each.key == marked.key for each in exits if each.verb in WORK)

    def key(action: Action) -> int | None:
        if by_way:
            return way_key(action.activity, action.next) if action.next else None
        if marked.next is not None:
            offered = action.next is not None
        else:
            offered = action.key == marked.key or (bool(marked.field) and action.field == marked.field)
        return action.key if offered and action.verb in WORK and action.name else None

    taken: dict[int | None, list[Action]] = defaultdict(list)
    for actions in cases:
        last = next((each for each in reversed(actions) if key(each) is not None), actions[-1])
        taken[key(last)].append(last)
    if key(marked) is None or key(marked) not in taken:
        return point
    for enacting, done in sorted(taken.items(), key=lambda item: -len(item[1])):
        if len(done) >= FEWEST_CASES or enacting == key(marked):
            following_screen = (done[0].next or "") if by_way and enacting is not None else ""
            alone = "Left as it is" if marked.verb in ENTERING and marked.field else f"Not {marked.name}"
            name = names.get(following_screen) or (alone if enacting is None else done[0].name)
            name = unique(name, (each.name for each in point.branches))
            keys = [] if enacting is None else [enacting]
            point.branches.add(name=name, found_as=name, next=following_screen, actions=keys)
    return point


def make_detour(process: Process, runs: Sequence[Run], one: Located) -> set[int]:
    """Takes the action out of its decisions, and gives the rows on which the same is done."""
    rows: set[int] = set()
    for run, action in _found(runs, one.at):
        keys = {action.key, way_key(action.activity, action.next or "")}
        for point in _enacted(process, runs, one.at):
            others = [each for each in point.branches if keys.isdisjoint(each.actions)]
            if 1 < len(others) < len(point.branches) and all(each.actions for each in others):
                del point.branches[:]
                point.branches.extend(others)
        for point in _enacted(process, runs, one.at):
            point.detour, point.tentative = True, False
        done = (each for other in runs if other.routine == run.routine for each in actions_of(other))
        rows |= {each.view.event.row for each in done if (each.key, each.next) == (action.key, action.next)}
    return rows


def mark_detours(case: Case, rows: Container[int]) -> None:
    """A detour lasts until the case is back on its screen. If it never is, it is the next screen alone."""
    for number, visit in enumerate(case.visits):
        if visit.rows[-1] in rows:
            later = case.visits[number + 1 :]
            screens = [each.activity for each in later]
            next_stay = next((len([*stay]) for _, stay in groupby(screens)), 0)
            for each in later[: screens.index(visit.activity) if visit.activity in screens else next_stay]:
                each.detour = True


def _found(runs: Sequence[Run], row: int) -> list[tuple[Run, Action]]:
    return [(run, each) for run in runs for each in actions_of(run) if each.view.event.row == row]


def _followed(process: Process, runs: Sequence[Run], row: int) -> list[Case]:
    return [following.follow(process, run) for run in runs if row in rows_of(run)]


def _enacted(process: Process, runs: Sequence[Run], row: int) -> list[DecisionPoint]:
    visits = (visit for case in _followed(process, runs, row) for visit in case.visits)
    ids = {visit.decision for visit in visits if visit.branch and visit.rows[-1] == row}
    return [point for point in process.decision_points if point.id in ids]


def add_entries(
    entries: Corrections, changes: Sequence[Located], process: Process, runs: Sequence[Run]
) -> None:
    """Turns the changes to a decision into entries under its id."""
    for one in changes:
        if one.change.kind in ("branch", "no_decision", "decision"):
            decision, branch = choice_of(one, _followed(process, runs, one.at))
            if one.change.kind == "branch":
                entries.decisions[decision].rename[branch] = one.change.name
            else:
                entries.decisions[decision].remove = one.change.kind == "no_decision"


def reword(process: Process, entries: Corrections) -> None:
    """Renames activities and branches, and removes decision points."""
    renamed = {}
    for activity in process.activities:
        if new := next((entries.rename[old] for old in activity.found_as if old in entries.rename), None):
            others = (each.name for each in process.activities if each is not activity)
            renamed[activity.id] = activity.name = unique(new, others)
    for point in list(process.decision_points):
        wanted = entries.decisions.get(point.id)
        if wanted and wanted.remove:
            process.removed.append(point.id)
            process.decision_points.remove(point)
            continue
        for branch in point.branches:
            new = wanted.rename.get(branch.found_as) if wanted else None
            if new := new or renamed.get(branch.next):
                branch.name = unique(new, (each.name for each in point.branches if each is not branch))
    for point in process.decision_points:
        parent = next((each for each in process.decision_points if each.id == point.parent), None)
        branches = parent.branches if parent else []
        point.parent_branches[:] = [each.name for each in branches if each.found_as in point.parent_branches]
        point.parent = parent.id if parent else ""
