"""Finds which option of each family every case takes, and how the families depend on one another.

Of several families that part the cases alike, the first stands for all. One that is chosen in only some
branches of another depends on that one. Where cases do none of a family's options, that is a branch too.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field
from math import inf, log2
from statistics import fmean, median

from screenmine.discovery.actions import Action, Verb
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.options import (
    TELLING_CASES,
    Family,
    Option,
    Unit,
    families,
    options,
)

NEARLY_ALL = 0.88
"""What this share of the cases do, all do: the rest is misread, or a slip."""
OPEN_SHARE = 0.3
"""Where more of the cases than this type a rare value, the field takes data, such as a country."""


@dataclass(eq=False)
class OpenChoice:
    """A family of options, and what each unit that is free to choose does about it."""

    family: Family
    taken: dict[int, Option | None]
    """By unit. None where things are left as they are."""
    time: float
    """How far into its units it comes, from 0 to 1."""
    parent: OpenChoice | None = None
    otherwise: str = ""
    """The screen that usually follows where things are left as they are."""
    signs: dict[Option | None, set[int]] = field(default_factory=lambda: defaultdict(set))

    @property
    def activity(self) -> str:
        return self.family[0].first.activity


def find_choices(
    units: Sequence[Unit], after: dict[Action, Action], screens: Container[str | None]
) -> list[OpenChoice]:
    time = {action: number / len(unit) for unit in units for number, action in enumerate(unit)}
    found = []
    for family in families(options(units, after, screens), len(units)):
        owner = {action: option for option in family for action in option.actions}
        taken: dict[int, Option | None] = {
            number: done[-1]
            for number, unit in enumerate(units)
            if (done := [owner[each] for each in unit if each in owner])
        }
        found.append(OpenChoice(family, taken, fmean(time[action] for action in owner)))

    def order(choice: OpenChoice) -> tuple[bool, int, float]:
        """First what all cases choose, the finest before the coarser. The rest comes in its turn."""
        general = len(choice.taken) >= NEARLY_ALL * len(units)
        return not general, -round(4 * _entropy(choice.taken.values())) * general, choice.time

    visiting: dict[str, set[int]] = defaultdict(set)
    for number, unit in enumerate(units):
        for action in unit:
            visiting[action.activity].add(number)
    kept: list[OpenChoice] = []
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


def _filling_otherwise(choice: OpenChoice, units: Sequence[Unit], others: set[int]) -> set[int]:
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


def _due(choice: OpenChoice, earlier: Sequence[OpenChoice], units: set[int], visiting: set[int]) -> set[int]:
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


def _follows_from(choice: OpenChoice, cause: OpenChoice) -> bool:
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


def _add_signs(cause: OpenChoice, choice: OpenChoice) -> None:
    """Notes the options that come with one branch alone."""
    for option in choice.family:
        branches = Counter(cause.taken[unit] for unit in option.units & cause.taken.keys())
        for branch, count in branches.most_common(1):
            if count >= NEARLY_ALL * len(option.units):
                cause.signs[branch] |= option.keys
