"""Finds the screens that are no part of the routine."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from screenmine.discovery.stays import NOWHERE, Stay, usual_count

RARE_SHARE = 0.5
"""An interruption is visited less than this share as often as the routine's main screens."""
ONE_PLACE_SHARE = 0.8
"""A screen that has the same one before it, or after it, this share of the time belongs to the routine."""
RESUMED_SHARE = 0.7
FEW_VISITS = 3
"""So few visits cannot show that they are scattered."""
FOREIGN_SHARE = 0.4
"""A screen that shares less of its labels with the main screens belongs to another application."""
SELDOM_SHARE = 0.2
"""Another application that is seen so seldom, and shows nothing of the case, is no step even in one place."""
CASE_SCREENS = 8
"""A word that is on no more visits than this belongs to one case."""


class _Call(NamedTuple):
    """A visit to a rare screen, between two to main screens."""

    before: Stay
    stay: Stay
    after: Stay


def interruptions(sessions: Sequence[Sequence[Stay]]) -> set[str]:
    """Rare screens that break in anywhere, after which the work goes on as if they had not been there."""
    visits = Counter(stay.activity for session in sessions for stay in session)
    cases = usual_count(visits.values())
    rare = {activity for activity, count in visits.items() if count < RARE_SHARE * cases}
    steps = Counter((a.activity, b.activity) for session in sessions for a, b in pairwise(session))
    usual = Counter(
        key for s in sessions for stay in s if stay.activity not in rare for key in stay.views[0].labels
    )

    calls: dict[str, list[_Call]] = defaultdict(list)
    for session in sessions:
        before, between = NOWHERE, list[Stay]()
        for stay in [*session, NOWHERE]:
            if stay.activity in rare:
                between.append(stay)
                continue
            for each in between:
                calls[each.activity].append(_Call(before, each, stay))
            before, between = stay, []
    shown = Counter(word for session in sessions for stay in session for word in stay.views[-1].words)

    def resumed(call: _Call) -> bool:
        before, after = call.before.activity, call.after.activity
        return before == after or not (before and after) or steps[before, after] > 0

    def foreign(call: _Call) -> bool:
        labels = call.stay.views[0].labels
        return sum(usual[key] >= FEW_VISITS for key in labels) < FOREIGN_SHARE * len(labels)

    def about_the_case(call: _Call) -> bool:
        """Whether it shows a word that little else but the screen before it shows, such as a name."""
        before = {word for view in call.before.views for word in view.words}
        words = before.intersection(word for view in call.stay.views for word in view.words)
        return any(shown[word] <= CASE_SCREENS for word in words)

    def breaks_in(activity: str) -> bool:
        made = calls[activity]
        if fmean(map(resumed, made)) < RESUMED_SHARE:
            return False
        if len(made) <= FEW_VISITS:
            return fmean(map(foreign, made)) > 0.5
        places = ((call.before.activity, call.after.activity) for call in made)
        tied = max(max(Counter(side).values()) for side in zip(*places, strict=True))
        if tied < ONE_PLACE_SHARE * len(made):
            return True
        seldom = len(made) <= SELDOM_SHARE * cases
        return seldom and fmean(foreign(call) and not about_the_case(call) for call in made) > 0.5

    return set(filter(breaks_in, rare))
