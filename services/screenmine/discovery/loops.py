"""Finds what a case does again and again, so that each pass can be looked at alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from screenmine.discovery.actions import WORK, Action, Verb
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.options import (
    TELLING_CASES,
    Unit,
)


def looping_screens(cases: Sequence[Unit]) -> set[str]:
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


def entries_in_loops(cases: Sequence[Unit]) -> list[list[Action]]:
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


def passes(cases: Sequence[Unit], activity: str) -> Iterator[Unit]:
    for case in cases:
        stay: list[Action] = []
        for action in (each for each in case if each.activity == activity):
            stay.append(action)
            if action.next is not None:
                yield stay
                stay = []
