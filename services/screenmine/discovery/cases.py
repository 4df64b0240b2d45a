"""Cuts an operator's work into cases, at its returns to where the routine starts."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from screenmine.discovery.stays import NOWHERE, Stay, usual_count

CANDIDATE_SHARE = 0.2
"""A screen visited less than this share as often as the main screens starts no case."""
OWN_WORD_SHARE = 0.2
"""A word may belong to one case if it shows on less than this share of any screen's visits."""
LINKING_WORDS = 3
"""So many such words on both sides of a cut, or one identifier, show that it runs through a case."""
CLEAR_MARGIN = 0.5
"""By how much, as a share of the cuts, the data must speak against the order of the log."""
BOUNDARY_SHARE = 0.3
"""At least this share of the visits to the start screen start a case."""
NEARLY_ALL = 0.8
SAMPLE = 2000
"""So many stays of each operator settle where cases start."""

_IDENTIFIER = re.compile(r"\d{4}")


def split(session: Sequence[Stay], start: str, continuations: Collection[str] = ()) -> list[list[Stay]]:
    cases: list[list[Stay]] = []
    for stay, following in pairwise([*session, NOWHERE]):
        if not cases or (stay.activity == start and _passage(cases[-1][-1], following) not in continuations):
            cases.append([])
        cases[-1].append(stay)
    return cases


def _passage(before: Stay, after: Stay) -> str:
    return f"{before.activity}>{after.activity}"


def find_start(sessions: Sequence[Sequence[Stay]]) -> str:
    """The first regular screen of the log, unless the same record's data is seen on both sides of it."""
    links = _Links(sessions)
    visits = Counter(stay.activity for session in sessions for stay in session)
    least = CANDIDATE_SHARE * usual_count(visits.values())
    regular = [each for each, count in visits.items() if count >= least]
    linked = {each: _linked_share(links.across(each)) for each in regular}
    clean = [each for each in regular if linked[each] <= min(linked.values()) + CLEAR_MARGIN]
    cases = usual_count([visits[each] for each in clean])
    in_every_case = [
        each for each in clean if visits[each] >= NEARLY_ALL * cases - 1 or _is_queue(sessions, each)
    ]
    first = next(iter(in_every_case), "")
    queue = next((each for each in in_every_case if _is_queue(sessions, each)), first)
    return queue if first != queue and links.carried_into(first) > CLEAR_MARGIN else first


def _linked_share(cuts: Mapping[str, Sequence[bool]]) -> float:
    """The share of bridged cuts, leaving out those that are a return in mid-case if enough others are not."""
    every = [cut for each in cuts.values() for cut in each]
    free = [cut for each in cuts.values() if fmean(each) < CLEAR_MARGIN for cut in each]
    return fmean(free if len(free) > BOUNDARY_SHARE * len(every) else every or [0])


def _is_queue(sessions: Sequence[Sequence[Stay]], activity: str) -> bool:
    views = [stay.views[-1] for session in sessions for stay in session if stay.activity == activity]
    return fmean(view.lists and not view.clicked for view in views) >= NEARLY_ALL


def find_continuations(sessions: Sequence[Sequence[Stay]], start: str) -> list[str]:
    """The passages through the start screen on which the same record goes on."""
    cuts = _Links(sessions).across(start)
    least = _linked_share(cuts) + CLEAR_MARGIN
    return sorted(passage for passage, each in cuts.items() if len(each) > 1 and fmean(each) > least)


def join_false_starts(cases: Sequence[list[Stay]]) -> list[list[Stay]]:
    """A round that reaches none of the routine's usual screens belongs to the case that follows it."""
    reached = Counter(activity for case in cases for activity in {stay.activity for stay in case[1:]})
    usual = {activity for activity, count in reached.items() if count >= NEARLY_ALL * len(cases)}
    joined: list[list[Stay]] = []
    waiting: list[Stay] = []
    for case in cases:
        waiting += case
        if not usual or len(case) > 2 or case is cases[0] or any(stay.activity in usual for stay in case[1:]):
            joined.append(waiting)
            waiting = []
    return [*joined, waiting] if waiting else joined


class _Links:
    """Whether the same record is shown before and after a point in the log."""

    def __init__(self, sessions: Sequence[Sequence[Stay]]) -> None:
        self._sessions = [session[:SAMPLE] for session in sessions]
        every = [stay for session in self._sessions for stay in session]
        visits = Counter(stay.activity for stay in every)
        shown = Counter((stay.activity, word) for stay in every for word in _words(stay, listed=True))
        self._common = {
            word for (activity, word), n in shown.items() if n > 2 + OWN_WORD_SHARE * visits[activity]
        }

    def across(self, start: str) -> dict[str, list[bool]]:
        """Whether each cut at this activity is bridged, by the activities on either side of it."""
        cuts = defaultdict(list)
        for session in self._sessions:
            rounds = [[stay for stay in case if stay.activity != start] for case in split(session, start)]
            for number, (before, after) in enumerate(pairwise(rounds)):
                if before and after:
                    # A queue that stays in sight shares as much with the round after next.
                    unrelated = rounds[number + 2] if number + 2 < len(rounds) else rounds[0]
                    cuts[_passage(before[-1], after[0])].append(
                        self._bridged(before[-4:], after[:2], unrelated[:2])
                    )
        return cuts

    def carried_into(self, activity: str) -> float:
        """The share of its visits on which a screen shows the record of the screen before."""
        steps = [
            step for session in self._sessions for step in pairwise(session) if step[1].activity == activity
        ]
        unrelated = [stay for _, stay in steps[len(steps) // 2 :] + steps[: len(steps) // 2]]
        return fmean(
            [self._bridged([a], [b], [c]) for (a, b), c in zip(steps, unrelated, strict=True)] or [0]
        )

    def _bridged(self, before: Sequence[Stay], after: Sequence[Stay], unrelated: Sequence[Stay]) -> bool:
        """Some words are shared by chance. Stays of another case show how many."""
        seen = {word for stay in before for word in _words(stay, listed=True)} - self._common

        def weight(stays: Sequence[Stay]) -> int:
            shared = seen.intersection(word for stay in stays for word in _words(stay, listed=False))
            return sum(LINKING_WORDS if _IDENTIFIER.search(word) else 1 for word in shared)

        return weight(after) - weight(unrelated) >= LINKING_WORDS


def _words(stay: Stay, listed: bool) -> set[str]:
    last = stay.views[-1]
    return {*last.words, *(last.listed_words if listed else ())}
