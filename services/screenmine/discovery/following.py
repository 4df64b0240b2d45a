"""Follows a case through the decision points, and gives its visits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from screenmine.discovery.actions import ENTERING, WORK, Action, Verb, way_key
from screenmine.discovery.cases import Run
from screenmine.v1.process_pb2 import Case, DecisionPoint, Process, Visit


class Choice(NamedTuple):
    point: DecisionPoint
    branch: str
    """Empty where the log ends before the choice."""


def own_actions(run: Run) -> list[Action]:
    """What is done about the case's own record, once it is open."""
    records = run.records()
    own = [
        each
        for each, record in zip(run.rounds, records, strict=True)
        if record == records[-1] or any(action.verb in ENTERING for action in each.work)
    ]
    actions = [action for each in own for action in each.actions]
    return actions[own[0].start + bool(own[0].pick) :]


def follow(process: Process, run: Run) -> Case:
    actions = own_actions(run)
    choices: dict[Action, list[Choice]] = defaultdict(list)
    taken: dict[str, str] = {}
    for point in process.decision_points:
        in_parent = not point.parent or taken.get(point.parent) in (None, *point.parent_branches)
        if actions and in_parent and (not run.routine or point.routine in ("", run.routine)):
            may_leave = run.finished and (not point.parent or point.parent in taken)
            for action, branch in _choices(point, actions, may_leave):
                choices[action].append(Choice(point, branch))
                taken[point.id] = branch
            if not run.finished and _is_due(point, actions, choices):
                choices[actions[-1]].append(Choice(point, ""))
    case = Case(id=run.id, partial=not (run.begun and run.finished), routine=run.routine)
    case.visits.extend(_visits(run, set(actions), choices))
    return case


def _keys(action: Action) -> set[int]:
    ways = {way_key(action.activity, action.next)} if action.next is not None else set()
    return {action.key, *ways} if action.verb in WORK else ways


def _on_path(point: DecisionPoint, before: Sequence[Action]) -> bool:
    if not point.path:
        return True
    left = [each for each in before if each.next is not None]
    facts = {
        fact
        for each in left
        for fact in (f"after:{each.activity}", f"by:{each.activity}/{each.view.clicked}")
    }
    facts.update(f"from:{each.activity}" for each in left[-1:])
    return all((fact in facts) == holds for fact, holds in point.path.items())


def _choices(point: DecisionPoint, actions: Sequence[Action], may_leave: bool) -> list[tuple[Action, str]]:
    """A choice that is made again takes the first back, unless it is made on each pass of a loop."""
    enacting = {key: branch for branch in point.branches for key in branch.actions}
    left_alone = next((each for each in point.branches if not each.actions), None) if may_leave else None
    here = [
        each
        for at, each in enumerate(actions)
        if each.activity == point.activity and (not point.path or _on_path(point, actions[:at]))
    ]
    made = [(each, enacting[key]) for each in here for key in sorted(_keys(each) & enacting.keys())[:1]]
    exits = [each for each in here if each.next is not None]
    if point.repeats:
        by_action, passes, stay = dict(made), [], []
        for action in here:
            stay += [(action, by_action[action].name)] if action in by_action else []
            if action.next is not None or action is here[-1]:
                alone = [(action, left_alone.name)] if left_alone and action.verb in WORK else []
                passes += (stay if point.field else stay[-1:]) or alone
                stay = []
        return passes
    exits = exits or here[-1:]  # A routine may never leave its screen.
    if not made and left_alone and exits and not any(each.may_fill(point.field) for each in here):
        closing = [each for each in here if each.key in point.closing_actions]
        made = [(closing[-1] if closing else exits[min(point.stay, len(exits) - 1)], left_alone)]
    for action, branch in made[-1:]:
        # A sign in an earlier stay, or a press that may have changed the screen,
        # shows that the operator had decided by then.
        sign = next((each for each in here if not _keys(each).isdisjoint(branch.signs)), action)
        between = here[here.index(sign) : here.index(action)]
        earlier = any(each.next is not None for each in between) or (between and sign.verb is Verb.PRESS)
        return [(sign if earlier else action, branch.name)]
    return []


def _is_due(point: DecisionPoint, actions: Sequence[Action], choices: dict[Action, list[Choice]]) -> bool:
    made = [action for action, each in choices.items() if any(choice.point is point for choice in each)]
    again = point.repeats and actions[-1] not in made
    return actions[-1].activity == point.activity and _on_path(point, actions[:-1]) and (again or not made)


def _visits(run: Run, own: set[Action], choices: dict[Action, list[Choice]]) -> Iterator[Visit]:
    visit = None
    for each, record in zip(run.rounds, run.records(), strict=True):
        stray = not own.intersection(each.actions) and each is not run.rounds[-1]
        for action in each.actions:
            row = action.view.event.row
            if visit and (visit.activity, visit.record) != (action.activity, record):
                yield visit
                visit = None
            visit = visit or Visit(activity=action.activity, record=record, detour=stray)
            visit.rows.append(row)
            visit.edited |= action.verb in ENTERING and bool(action.view.labels)
            if action.view.on_menu and action.verb in (Verb.CHOOSE, Verb.LOOK):
                visit.under_menu.append(row)
            if action is each.pick:
                visit.picked = row
            for choice in choices.get(action, ()):
                visit.decision, visit.branch = choice.point.id, choice.branch
                yield visit
                visit = Visit(activity=action.activity, record=record, rows=[row])
            if action in choices:
                visit = None
            elif action.next is not None:
                yield visit
                visit = None
    if visit:
        yield visit
