"""Makes a routine's decision points: the choices that tell its cases apart, with their branches."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from screenmine.discovery.actions import ENTERING, Action, Verb
from screenmine.discovery.choices import OpenChoice, find_choices
from screenmine.discovery.effects import classify
from screenmine.discovery.loops import entries_in_loops, looping_screens, passes
from screenmine.discovery.options import (
    Option,
    Unit,
)
from screenmine.layout.labels import unique
from screenmine.v1.process_pb2 import Branch, DecisionPoint

END_NAME = "End"


def find_points(
    cases: Sequence[Unit],
    after: dict[Action, Action],
    names: Mapping[str, str],
    lists: Container[str],
    taken_ids: list[str],
) -> Iterator[DecisionPoint]:
    """`cases` holds each case's work. The ids of the points are added to `taken_ids`."""
    looping = looping_screens(cases)
    once = [[each for each in case if each.activity not in looping] for case in cases]
    entries = entries_in_loops(once)
    in_loops = {action for each in entries for action in each}
    systems: list[tuple[Sequence[Unit], bool]] = [
        ([[each for each in case if each not in in_loops] for case in once], False),
        *(([[action] for action in each], True) for each in entries),
        *((list(passes(cases, activity)), True) for activity in sorted(looping)),
    ]
    for units, repeats in systems:
        made: dict[OpenChoice, tuple[DecisionPoint, dict[Option | None, str]]] = {}
        for choice in find_choices(units, after, names):
            point = DecisionPoint(activity=choice.activity, repeats=repeats)
            if not classify(point, choice, units, choice.activity in lists) or (
                choice.parent and choice.parent not in made
            ):
                continue
            made[choice] = point, _add_branches(point, choice, names)
            _place(point, choice, units)
            if choice.parent:
                point.parent = str(list(made).index(choice.parent))
                reached = {choice.parent.taken[unit] for unit in choice.taken}
                point.parent_branches.extend(
                    name for each, name in made[choice.parent][1].items() if each in reached
                )
        points = [point for point, _ in made.values()]
        for point in sorted(points, key=lambda each: (each.detour, each.tentative)):
            taken_ids.append(unique(f"after-{point.activity}", taken_ids, "-"))
            point.id = taken_ids[-1]
        for point in points:
            point.parent = point.parent and points[int(point.parent)].id
        yield from points


def _add_branches(
    point: DecisionPoint, choice: OpenChoice, names: Mapping[str, str]
) -> dict[Option | None, str]:
    """A branch is named for the screen that it alone leads to, or else for its control or its value."""
    leading = Counter(each.next for each in choice.family)
    valued = all(each.next is None and each.first.verb in ENTERING for each in choice.family)
    if valued:
        captions = Counter(action.field for each in choice.family for action in each.actions if action.field)
        point.field = max(captions, key=captions.__getitem__, default="a field")
    named: dict[Option | None, str] = {}
    for option, _ in Counter(choice.taken.values()).most_common():
        branch = Branch(signs=sorted(choice.signs[option]))
        if option:
            branch.actions.extend(sorted(option.keys))
            if option.first.verb is Verb.GO or (option.by_way and leading[option.next] == 1):
                branch.next = option.next or ""
            name = names.get(branch.next) or "Not " * option.unticks + option.first.name or END_NAME
        elif all(each.by_way for each in choice.family) and choice.otherwise not in leading:
            name = names.get(choice.otherwise, END_NAME)
        else:
            name = (
                "Not " * (not choice.family[0].unticks) + choice.family[0].first.name
                if len(choice.family) == 1 and (not valued or choice.family[0].first.verb is Verb.TICK)
                else "Left as it is"
            )
        named[option] = branch.name = branch.found_as = unique(name, named.values())
        point.branches.append(branch)
    return named


def _place(point: DecisionPoint, choice: OpenChoice, units: Sequence[Unit]) -> None:
    """Notes where the cases that do nothing have decided so."""
    if None not in choice.taken.values():
        return
    own = {action for option in choice.family for action in option.actions}
    closing: Counter[int] = Counter()
    stays: Counter[int] = Counter()
    for unit in units:
        here = [each for each in unit if each.activity == point.activity]
        if (at := next((at for at, each in enumerate(here) if each in own), None)) is not None:
            stays[sum(each.next is not None for each in here[:at])] += 1
            stay = here[
                at : next((end + 1 for end in range(at, len(here)) if here[end].next is not None), None)
            ]
            closing.update([each.key for each in stay if each.commits and each not in own][-1:])
    point.stay = stays.most_common(1)[0][0]
    point.closing_actions.extend(sorted(key for key, count in closing.items() if count > 1))
