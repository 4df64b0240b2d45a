"""Says where the cases could be cut, or the screens grouped, nearly as well in another way."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product

from screenmine.discovery.openings import SELDOM
from screenmine.v1.process_pb2 import Activity, Discovery

MANY_RECORDS = 3
"""A case opens its own record, and at times a wrong one."""
ALIKE_SHARE = 0.7
"""Screens that share this much of their wording are told apart by little."""


def doubts(found: Discovery) -> Iterator[str]:
    crowded = sum(len({visit.record for visit in case.visits}) >= MANY_RECORDS for case in found.cases)
    if crowded > max(SELDOM * len(found.cases), 1):
        yield (
            f"{crowded} of {len(found.cases)} cases open {MANY_RECORDS} records or more. "
            "They may be several cases each, whose work left no trace in the log."
        )
    yield from alike_screens(found)


def alike_screens(found: Discovery) -> dict[str, tuple[Activity, Activity]]:
    """The lesser and the main screen, by the doubt in words. What an analyst has split is in no doubt."""
    visits = [visit for case in found.cases for visit in case.visits]
    counts = Counter(visit.activity for visit in visits)
    worked = {visit.activity for visit in visits if visit.edited}
    used = [each for each in found.process.activities if counts[each.id] and not each.shows]
    return {
        f"{lesser.name} differs little from {main.name}. They may be one screen.": (lesser, main)
        for lesser, main in permutations(used, 2)
        if lesser.id not in worked
        and 2 * counts[lesser.id] < counts[main.id]
        and _likeness(lesser, main) >= ALIKE_SHARE
    }


def _likeness(a: Activity, b: Activity) -> float:
    shares = (
        len(one.labels.keys() & other.labels.keys()) / len(one.labels.keys() | other.labels.keys())
        for one, other in product(a.templates, b.templates)
        if one.labels and one.app == other.app
    )
    return max(shares, default=0)
