"""Finds what is done in case after case, in which branches, and in what order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, mode

from screenmine.discovery.actions import Verb
from screenmine.layout.labels import label, respellings
from screenmine.steps.deeds import FIELD_VERBS, Deed

USUAL_SHARE = 0.5
"""What more of the cases do is a step. The rest is a slip, a look or a remark."""
FEWEST_CASES = 2
GUARD_GAIN = 0.5
"""A step belongs to some branches if that halves the cases that do it or miss it unexpectedly."""

type Branches = Mapping[str, str]
"""What one case takes, by decision."""


@dataclass(eq=False)
class Habit:
    """The deeds of several cases that are one step."""

    deeds: dict[int, Deed] = field(default_factory=dict)
    """By the number of the case."""
    decision: str = ""
    branches: list[str] = field(default_factory=list)

    @property
    def first(self) -> Deed:
        return next(iter(self.deeds.values()))


def find_habits(cases: Sequence[Sequence[Deed]], taken: Sequence[Branches]) -> list[Habit]:
    keys, found = _keys([deed for case in cases for deed in case]), defaultdict[Hashable, Habit](Habit)
    for number, case in enumerate(cases):
        times: Counter[Hashable] = Counter()
        for deed in case:
            # A field that is filled in again is put right. A way that is gone again is another step.
            is_control = deed.verb not in (*FIELD_VERBS, Verb.TICK) and deed.moment.action.commits
            times[keys[deed]] += not deed.decision and (bool(deed.next) or is_control)
            found[keys[deed], times[keys[deed]]].deeds[number] = deed
    habits = [each for each in _joined(list(found.values())) if _is_usual(each, taken)]
    return _ordered(habits, cases)


def _keys(deeds: Sequence[Deed]) -> dict[Deed, Hashable]:
    """The same for deeds that have the same effect."""
    meant = respellings(Counter(label(each.name) for each in deeds))
    names = {each: (each.activity, meant.get(label(each.name), label(each.name))) for each in deeds}
    enacted = defaultdict(list)
    for deed in (each for each in deeds if each.verb in FIELD_VERBS and each.name):
        enacted[names[deed]].append(deed.decision)
    decisions = {name: mode(each) for name, each in enacted.items()}

    def key(deed: Deed) -> Hashable:
        # A value that is chosen from a list which was not seen to open passes for a button.
        if deed.verb in FIELD_VERBS or (deed.decision and deed.decision in decisions.values()):
            return "field", decisions.get(names[deed], deed.decision) or names[deed]
        if deed.verb is Verb.PICK:
            return "pick", deed.activity
        if deed.decision:
            return "branch", deed.decision, deed.branch
        if deed.next:
            return "way", deed.activity, deed.next
        return "control", *names[deed], deed.name * (deed.verb is Verb.KEY or deed.name.startswith("icon "))

    return {each: key(each) for each in deeds}


def _joined(habits: Sequence[Habit]) -> list[Habit]:
    """Gives each habit's deeds to another that it stands in for, if no case does both."""
    kept = list(habits)
    for habit in habits:
        others = (each for each in kept if _stands_in(habit.first, each.first))
        if apart := [each for each in others if each.deeds.keys().isdisjoint(habit.deeds)]:
            max(apart, key=lambda each: len(each.deeds)).deeds |= habit.deeds
            kept.remove(habit)
    return kept


def _stands_in(deed: Deed, other: Deed) -> bool:
    """A key for a button, or an entry whose field was not seen for one whose field was."""
    if deed.activity != other.activity or deed.next or other.next or deed.decision:
        return False
    if deed.verb is Verb.KEY:
        return other.verb is Verb.PRESS and other.moment.action.commits and not other.decision
    return deed.verb is other.verb is Verb.ENTER and bool(other.name) and not deed.name


def _is_usual(habit: Habit, taken: Sequence[Branches]) -> bool:
    """Also notes the decision in only some of whose branches it is usual."""
    done = habit.deeds.keys()
    if enacted := mode(each.decision for each in habit.deeds.values()):
        own = {each.branch for each in habit.deeds.values() if each.decision == enacted}
        habit.decision, habit.branches = enacted, sorted(own | _usual_in(enacted, habit, taken))
        return True
    surprises = min(len(done), len(taken) - len(done))
    best = GUARD_GAIN * surprises if surprises > FEWEST_CASES else -1
    for decision in dict.fromkeys(name for branches in taken for name in branches):
        usual = _usual_in(decision, habit, taken)
        wrong = sum((each.get(decision) in usual) != (number in done) for number, each in enumerate(taken))
        if usual and wrong <= best:
            best, habit.decision, habit.branches = wrong, decision, sorted(usual)
    return len(done) >= FEWEST_CASES and (bool(habit.decision) or len(done) > USUAL_SHARE * len(taken))


def _usual_in(decision: str, habit: Habit, taken: Sequence[Branches]) -> set[str]:
    sizes = Counter(each[decision] for each in taken if decision in each)
    doers = Counter(taken[number][decision] for number in habit.deeds if decision in taken[number])
    return {name for name, count in doers.items() if count > USUAL_SHARE * sizes[name]}


def _ordered(habits: Sequence[Habit], cases: Sequence[Sequence[Deed]]) -> list[Habit]:
    """Each comes after those that precede it in most of the cases that have both."""
    places = {deed: at for case in cases for at, deed in enumerate(case)}

    def precedes(one: Habit, other: Habit) -> bool:
        both = one.deeds.keys() & other.deeds.keys()
        return 2 * sum(places[one.deeds[each]] < places[other.deeds[each]] for each in both) > len(both)

    left = sorted(
        habits, key=lambda habit: fmean(places[deed] / len(cases[at]) for at, deed in habit.deeds.items())
    )
    before = {habit: {other for other in habits if precedes(other, habit)} for habit in habits}
    ordered = []
    while left:
        ordered.append(min(left, key=lambda habit: len(before[habit].intersection(left))))
        left.remove(ordered[-1])
    return ordered
