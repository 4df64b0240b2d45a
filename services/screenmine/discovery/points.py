"""Finds a routine's decisions: the choices between options that tell its cases apart.

Of several families of options that part the cases alike, the first stands for all. One that is chosen in only
some branches of another depends on that one. Where cases do none of a family's options, that is a branch too.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from math import inf, log2
from statistics import fmean, median

from screenmine.discovery.actions import ENTERING, WORK, Action, Verb
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.options import (
    TELLING_CASES,
    Family,
    Option,
    Unit,
    families,
    options,
    side_by_side,
    units_of,
)
from screenmine.layout.labels import unique
from screenmine.v1.process_pb2 import Branch, DecisionPoint

NEARLY_ALL = 0.88
"""What this share of the cases do, all do: the rest is misread, or a slip."""
OPEN_SHARE = 0.3
"""Where more of the cases than this type a rare value, the field takes data, such as a country."""
END_NAME = "End"


@dataclass(eq=False)
class _Choice:
    family: Family
    taken: dict[int, Option | None]
    """By unit. None where things are left as they are."""
    time: float
    """How far into its units it comes, from 0 to 1."""
    parent: _Choice | None = None
    otherwise: str = ""
    """The screen that usually follows where things are left as they are."""
    signs: dict[Option | None, set[int]] = field(default_factory=lambda: defaultdict(set))

    @property
    def activity(self) -> str:
        return self.family[0].first.activity


def find_points(
    cases: Sequence[Unit],
    after: dict[Action, Action],
    names: Mapping[str, str],
    lists: Container[str],
    taken_ids: list[str],
) -> Iterator[DecisionPoint]:
    """`cases` holds each case's work. The ids of the points are added to `taken_ids`."""
    looping = _looping(cases)
    once = [[each for each in case if each.activity not in looping] for case in cases]
    entries = _entries_in_loops(once)
    in_loops = {action for each in entries for action in each}
    systems: list[tuple[Sequence[Unit], bool]] = [
        ([[each for each in case if each not in in_loops] for case in once], False),
        *(([[action] for action in each], True) for each in entries),
        *((list(_passes(cases, activity)), True) for activity in sorted(looping)),
    ]
    for units, repeats in systems:
        made: dict[_Choice, tuple[DecisionPoint, dict[Option | None, str]]] = {}
        for choice in _choices(units, after, names):
            point = DecisionPoint(activity=choice.activity, repeats=repeats)
            if not _classify(point, choice, units, choice.activity in lists) or (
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


def _looping(cases: Sequence[Unit]) -> set[str]:
    """The screens on which the same thing is done again and again, more often in one case than in another."""
    exits = [
        Counter((each.activity, each.key) for each in case if each.next is not None and each.verb in WORK)
        for case in cases
    ]
    usual = Counter((way, count) for each in exits for way, count in each.items())
    steps = {way for (way, _), count in usual.items() if count >= MOSTLY * len(cases)}
    several: Counter[str] = Counter()
    repeated: Counter[str] = Counter()
    for each in exits:
        free = Counter(way for way in each.elements() if way not in steps)
        several.update(
            name for name, count in Counter(name for name, _ in free.elements()).items() if count > 1
        )
        repeated.update({name for (name, _), count in free.items() if count > 1})
    least = max(2, SELDOM * len(cases))
    in_a_row = Counter(
        name
        for case in cases
        for name in {
            each.activity
            for each in case
            if each.next == each.activity and (each.activity, each.key) not in steps
        }
    )
    return {name for name, count in several.items() if count >= least and 2 * repeated[name] > least} | {
        name for name, count in in_a_row.items() if count >= least
    }


def _entries_in_loops(cases: Sequence[Unit]) -> list[list[Action]]:
    """For each field that many cases fill more than once, as in the lines of an order, all its entries."""
    valued = [
        [each for each in case if each.verb in (Verb.CHOOSE, Verb.ENTER) and each.name] for case in cases
    ]
    several = Counter(
        field
        for case in valued
        for field, count in Counter(
            (each.activity, each.field) for each in case if each.field and not each.place
        ).items()
        if count > 1
    )
    every = [action for case in valued for action in case]
    values = (
        {each.key for each in every if (each.activity, each.field) == field and not each.place}
        for field, count in several.items()
        if count >= max(TELLING_CASES, SELDOM * len(cases))
    )
    return [[each for each in every if each.key in keys] for keys in values]


def _passes(cases: Sequence[Unit], activity: str) -> Iterator[Unit]:
    for case in cases:
        stay: list[Action] = []
        for action in (each for each in case if each.activity == activity):
            stay.append(action)
            if action.next is not None:
                yield stay
                stay = []


def _choices(
    units: Sequence[Unit], after: dict[Action, Action], screens: Container[str | None]
) -> list[_Choice]:
    time = {action: number / len(unit) for unit in units for number, action in enumerate(unit)}
    found = []
    for family in families(options(units, after, screens), len(units)):
        owner = {action: option for option in family for action in option.actions}
        taken: dict[int, Option | None] = {
            number: done[-1]
            for number, unit in enumerate(units)
            if (done := [owner[each] for each in unit if each in owner])
        }
        found.append(_Choice(family, taken, fmean(time[action] for action in owner)))

    def order(choice: _Choice) -> tuple[bool, int, float]:
        """First what all cases choose, the finest before the coarser. The rest comes in its turn."""
        general = len(choice.taken) >= NEARLY_ALL * len(units)
        return not general, -round(4 * _entropy(choice.taken.values())) * general, choice.time

    visiting: dict[str, set[int]] = defaultdict(set)
    for number, unit in enumerate(units):
        for action in unit:
            visiting[action.activity].add(number)
    kept: list[_Choice] = []
    for choice in sorted(found, key=order):
        due = _due(choice, kept, set(range(len(units))), visiting[choice.activity])
        otherwise = _filling_otherwise(choice, units, due - choice.taken.keys())
        if len(otherwise) > OPEN_SHARE * len(due) and choice.family[0].first.verb is Verb.ENTER:
            continue
        due = due - otherwise
        alone = due - choice.taken.keys()
        if len(choice.taken) < NEARLY_ALL * len(due) and len(alone) > 1:
            choice.taken |= dict.fromkeys(alone)
            exits = (
                [each.next for each in units[at] if each.activity == choice.activity] for at in sorted(alone)
            )
            choice.otherwise = (
                Counter(each[-1] for each in exits if each).most_common(1)[0][0] or ""
                if visiting[choice.activity] & alone
                else ""
            )
        if cause := next((each for each in kept if _follows_from(choice, each)), None):
            _add_signs(cause, choice)
        elif len(set(choice.taken.values())) > 1:
            kept.append(choice)
        if choice.parent:
            _add_signs(choice.parent, choice)
    return kept


def _filling_otherwise(choice: _Choice, units: Sequence[Unit], others: set[int]) -> set[int]:
    """Those that put a rare or an unread value into the field, or type as much as the units that choose."""
    option = choice.family[0]

    def typed(at: int) -> int:
        return sum(each.verb is Verb.ENTER and each.activity == choice.activity for each in units[at])

    usual = (
        median(map(typed, choice.taken))
        if option.first.verb is Verb.ENTER and len(choice.family) > 1
        else inf
    )
    field = option.caption and option.entry[0]
    return {at for at in others if typed(at) >= usual or any(each.may_fill(field) for each in units[at])}


def _entropy(taken: Collection[Option | None]) -> float:
    return sum(count * log2(len(taken) / count) for count in Counter(taken).values()) / len(taken)


def _due(choice: _Choice, earlier: Sequence[_Choice], units: set[int], visiting: set[int]) -> set[int]:
    """The units in which the choice stands open.

    Notes the parent, if some of its branches rule the choice out.
    """
    done = choice.taken.keys()
    for parent in (
        each for each in reversed(earlier) if each.time < choice.time or each.activity == choice.activity
    ):
        sizes, doers = (
            Counter(parent.taken.values()),
            Counter(parent.taken[unit] for unit in done & parent.taken.keys()),
        )
        open_to = {
            option for option, count in doers.items() if count > SELDOM / 2 * sizes[option] and count > 1
        }
        inside = {unit for unit, option in parent.taken.items() if option in open_to}
        missed = len(done & inside) / max(len(inside), 1) * (len(parent.taken) - len(inside))
        if (
            len(done - inside) <= (1 - NEARLY_ALL) * len(done) + len(done - parent.taken.keys()) / 2
            and missed >= 2 * TELLING_CASES
        ):
            choice.parent = parent
            choice.taken = {unit: option for unit, option in choice.taken.items() if unit in inside}
            return inside
    # A screen that is only looked at in some cases offers no choice in the others.
    return visiting if choice.family[0].commits or len(choice.family) > 1 else visiting or units


def _follows_from(choice: _Choice, cause: _Choice) -> bool:
    """Whether the one says how the other goes.

    An earlier choice on another screen is a decision all the same.
    """
    if choice.time < cause.time and choice.activity != cause.activity:
        return False
    both = choice.taken.keys() & cause.taken.keys()
    by_branch: dict[Option | None, Counter[Option | None]] = defaultdict(Counter)
    for unit in both:
        by_branch[cause.taken[unit]][choice.taken[unit]] += 1
    unsure = len(choice.taken) - max(Counter(choice.taken.values()).values(), default=0)
    wrong = sum(each.total() - max(each.values()) for each in by_branch.values())
    return len(both) >= MOSTLY * len(choice.taken) and wrong <= SELDOM * unsure and unsure > 0


def _add_signs(cause: _Choice, choice: _Choice) -> None:
    """Notes the options that come with one branch alone."""
    for option in choice.family:
        branches = Counter(cause.taken[unit] for unit in option.units & cause.taken.keys())
        for branch, count in branches.most_common(1):
            if count >= NEARLY_ALL * len(option.units):
                cause.signs[branch] |= option.keys


def _add_branches(
    point: DecisionPoint, choice: _Choice, names: Mapping[str, str]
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


def _classify(point: DecisionPoint, choice: _Choice, units: Sequence[Unit], on_a_list: bool) -> bool:
    """Notes whether a choice shows a lasting effect or only leads to looking, and says if it is worth
    listing.
    """
    family, optional = choice.family, None in choice.taken.values()
    if not point.repeats and all(
        (each.by_way or each.first.verb is Verb.GO) and _is_always_done(each.next, units) for each in family
    ):
        return False  # The cases differ only in the order of their steps.
    if optional and len(family) > 1 and not any(each.commits or each.next for each in family):
        return False  # The operator goes to and fro within one screen, as between its tabs.
    together = len(family) > 1 and all(any(side_by_side(a, b) for b in family if b is not a) for a in family)
    leads_on = all(each.next is not None and not _leads_to_work(each, units) for each in family)
    clicked = family[0].first.view.target is not None
    if leads_on and clicked and (on_a_list or _comes_afterwards(family, units)):
        point.detour = optional or len({each.next for each in family}) > 1
        point.tentative = together and not optional and all(each.commits for each in family)
        return (point.tentative or (optional and len(family) == 1)) and not _is_rare(choice)
    if leads_on and optional and all(_comes_back(each, units) for each in family):
        point.detour, point.tentative = True, any(each.commits for each in family)
        return not _is_rare(choice)
    # A button that the pointer hid passes for an icon, or for no button at all.
    ahead = {each.next for each in family} | ({choice.otherwise} if optional else set())
    hidden = len(ahead) == 1 and family[0].next and len({each.is_icon for each in family}) + optional > 1
    if hidden or _may_be_a_remark(choice) or _is_rare(choice):
        point.tentative = True
    elif optional and len(family) == 1:
        point.tentative = family[0].first.verb not in {*ENTERING, Verb.GO} and not _leads_to_work(
            family[0], units
        )
    elif clicked and len({each.next for each in family}) == 1:
        point.tentative = not together or (optional and not all(each.commits for each in family))
    else:
        point.tentative = optional and not any(each.commits or _leads_to_work(each, units) for each in family)
    return True


def _may_be_a_remark(choice: _Choice) -> bool:
    """Whether it is typed, and is either a phrase or mostly left out of a field with no caption."""
    typed = [each.first.name for each in choice.family if each.first.verb is Verb.ENTER]
    usual = len(typed) > 1 and 2 * len(units_of(choice.family)) > len(choice.taken)
    phrases = 2 * sum(" " in text for text in typed) > len(typed)
    loose = None in choice.taken.values() and not (usual or choice.family[0].caption)
    return bool(typed) and (phrases or loose)


def _is_always_done(activity: str | None, units: Sequence[Unit]) -> bool:
    return fmean(any(each.activity == activity for each in unit) for unit in units) >= NEARLY_ALL


def _after(option: Option, units: Sequence[Unit]) -> Iterator[list[Action]]:
    """In each unit that takes the option, what follows the first time that it does."""
    own = set(option.actions)
    return (list(dropwhile(lambda action: action not in own, units[at]))[1:] for at in option.units)


def _comes_back(option: Option, units: Sequence[Unit]) -> bool:
    later = _after(option, units)
    return fmean(any(action.activity == option.first.activity for action in each) for each in later) > 0.5


def _is_rare(choice: _Choice) -> bool:
    usual = max(Counter(choice.taken.values()).values())
    return len(choice.taken) - usual < SELDOM * len(choice.taken) * (
        1 if None in choice.taken.values() else 0.25
    )


def _leads_to_work(option: Option, units: Sequence[Unit]) -> bool:
    """Whether something is committed on the screens that it leads to, before the case comes back or ends."""
    activity, later = option.first.activity, _after(option, units)
    away = (takewhile(lambda action: action.activity != activity, each) for each in later)
    return fmean(any(action.commits for action in each) for each in away) > 0.5


def _comes_afterwards(family: Family, units: Sequence[Unit]) -> bool:
    """Whether the work has been committed by then, so that the options are ways back to the
    list.
    """
    own = {action for option in family for action in option.actions}

    def committed(unit: Unit) -> bool:
        before = list(takewhile(lambda action: action not in own, unit))
        stay = max((at + 1 for at, each in enumerate(before) if each.next is not None), default=0)
        return any(each.commits for each in before[:stay]) or any(
            each.commits and each.verb in (Verb.PRESS, Verb.KEY) for each in before[stay:]
        )

    return fmean(committed(units[at]) for at in units_of(family)) >= MOSTLY


def _place(point: DecisionPoint, choice: _Choice, units: Sequence[Unit]) -> None:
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
