"""Finds the screens that are no part of the routine."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from screenmine.discovery.stays import Stay, usual_count

RARE_SHARE = 0.5
"""An interruption is visited less than this share as often as the routine's main screens."""
ONE_PLACE_SHARE = 0.7
"""A screen that has the same one before it, or after it, this share of the time belongs to the routine."""
RESUMED_SHARE = 0.7
FEW_VISITS = 3
"""So few visits cannot show that they are scattered."""
FOREIGN_SHARE = 0.4
"""A screen that shares less of its labels with the main screens belongs to another application."""


def interruptions(sessions: Sequence[Sequence[Stay]]) -> set[str]:
    """Rare screens that break in anywhere, after which the work goes on as if they had not been there."""
    visits = Counter(stay.activity for session in sessions for stay in session)
    least = RARE_SHARE * usual_count(visits.values())
    rare = {activity for activity, count in visits.items() if count < least}
    steps = Counter((a.activity, b.activity) for session in sessions for a, b in pairwise(session))
    usual = Counter(
        key for s in sessions for stay in s if stay.activity not in rare for key in stay.views[0].labels
    )

    surroundings: dict[str, list[tuple[str, str]]] = defaultdict(list)
    familiar: dict[str, float] = {}
    for session in sessions:
        before, between = "", list[Stay]()
        for stay in [*session, Stay("", [])]:
            if stay.activity in rare:
                between.append(stay)
                continue
            for each in between:
                surroundings[each.activity].append((before, stay.activity))
                labels = each.views[0].labels
                familiar[each.activity] = (
                    sum(usual[key] >= FEW_VISITS for key in labels) / len(labels) if labels else 1
                )
            before, between = stay.activity, []

    def breaks_in(activity: str) -> bool:
        around = surroundings[activity]
        resumed = sum(a == b or not (a and b) or steps[a, b] > 0 for a, b in around) >= RESUMED_SHARE * len(
            around
        )
        if len(around) <= FEW_VISITS:
            return resumed and familiar[activity] < FOREIGN_SHARE
        tied = max(max(Counter(side).values()) for side in zip(*around, strict=True))
        return resumed and tied < ONE_PLACE_SHARE * len(around)

    return set(filter(breaks_in, rare))
