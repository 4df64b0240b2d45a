"""Cuts, joins, moves and drops cases."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from screenmine.changes.events import MISSING, Events, Located
from screenmine.discovery import following
from screenmine.discovery.actions import Action
from screenmine.discovery.cases import Round, Run
from screenmine.layout.labels import unique
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.process_pb2 import Opening


def actions_of(run: Run) -> Iterator[Action]:
    return (action for each in run.rounds for action in each.actions)


def rows_of(run: Run) -> list[int]:
    return [action.view.event.row for action in actions_of(run)]


def cut_at(run: Run, screen: str) -> list[Run]:
    """Each arrival at the screen starts a case, even one that shows words of the case before."""
    parts = [run]
    for each in run.rounds[1:]:
        if each.opening and each.opening.activity == screen and not each.pick:
            parts[-1:] = _cut(parts[-1], each.actions[0].view.event.row)
    return parts


def changed(runs: Sequence[Run], changes: Sequence[Located], events: Events) -> list[Run]:
    owners = {row: run for run in runs for row in rows_of(run)}
    for one in changes:
        for run in _made(one, owners, events):
            owners |= dict.fromkeys(rows_of(run), run)
    dropped = {row for one in changes for row in events.rows_of(one)}
    kept = (_part(run, lambda row: row not in dropped) for run in dict.fromkeys(owners.values()))
    result = sorted((run for run in kept if run.rounds), key=lambda run: events.order(rows_of(run)[0])[1:])
    ids: set[str] = set()
    for number, run in enumerate(result, 1):
        run.id = str(number) if not events.log.has_cases else unique(run.id, ids) if run.id in ids else run.id
        ids.add(run.id)
    return result


def _made(one: Located, owners: dict[int, Run], events: Events) -> list[Run]:
    """The cases that a change makes, in the place of those that had their events."""
    at, other = events.nearest(one.at, owners), events.nearest(one.other, owners)
    match one.change.kind:
        case "cut" if at != MISSING:
            return _cut(owners[at], at)
        case "join" if MISSING not in (ends := events.ends_of_join(one, owners)):
            return [_joined(owners[ends[0]], owners[ends[1]], events)]
        case "move" if at != MISSING and (one.change.name or other != MISSING):
            return [_moved(owners[at], one.change.name or owners[other].routine)]
    return []


def _cut(run: Run, at: int) -> list[Run]:
    before = set(takewhile(lambda row: row != at, rows_of(run)))
    first, second = _part(run, before.__contains__), _part(run, lambda row: row not in before)
    return [replace(first, finished=True), replace(second, begun=True)] if before else []


def _joined(first: Run, second: Run, events: Events) -> Run:
    """What was taken for the pick of another record becomes a step of this one."""
    if first is second:
        return first
    first, second = sorted((first, second), key=lambda run: events.order(rows_of(run)[0])[1:])
    rounds = [*first.rounds, *(_unpicked(each, first.routine or second.routine) for each in second.rounds)]
    rounds.sort(key=lambda each: events.order(each.actions[0].view.event.row)[1:])
    return replace(first, rounds=rounds, finished=(first if rounds[-1] in first.rounds else second).finished)


def _moved(run: Run, routine: str) -> Run:
    def moved(each: Round) -> Round:
        opening = Opening(activity=each.actions[0].activity)
        opening.MergeFrom(each.opening or opening)
        opening.routine = routine
        return replace(each, opening=opening)

    return replace(run, rounds=[*map(moved, run.rounds)])


def _part(run: Run, wanted: Callable[[int], bool]) -> Run:
    rounds = []
    for each in run.rounds:
        if actions := [action for action in each.actions if wanted(action.view.event.row)]:
            part, start = replace(each, actions=actions), each.actions[each.start]
            has_start = start in actions and (each.opening or not run.routine)
            rounds.append(
                replace(part, start=actions.index(start)) if has_start else _unpicked(part, run.routine)
            )
    return replace(run, rounds=rounds)


def _unpicked(each: Round, routine: str) -> Round:
    return replace(each, start=0, opening=Opening(activity=each.actions[0].activity, routine=routine))


def without_dropped(runs: Sequence[Run], entries: Corrections) -> list[Run]:
    def is_dropped(run: Run) -> bool:
        events = (action.view.event for action in actions_of(run))
        return any(name in names for event in events for name in (event.screenshot, event.case_id))

    names = set(entries.drop_cases) - {""}
    kept = [run for run in runs if not is_dropped(run)]
    paths = [
        tuple(each.activity for each in following.own_actions(run) if each.next is not None) for run in kept
    ]
    taken = Counter(paths)
    return [run for run, path in zip(kept, paths, strict=True) if taken[path] >= entries.drop_variants_below]
