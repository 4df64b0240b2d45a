"""Cuts an operator's work into cases, at its returns to where the routine starts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from statistics import fmean

from screenmine.discovery.stays import Stay

CANDIDATE_SHARE = 0.2
"""A screen visited less than this share as often as the most visited one starts no case."""
OWN_WORD_SHARE = 0.2
"""A word may belong to one case if it shows on less than this share of any screen's visits."""
LINKING_WORDS = 2
"""So many such words on both sides of a cut show that it runs through a case."""
CLEAR_MARGIN = 0.5
"""By how much, as a share of the cuts, the data must speak against the order of the log."""
NEARLY_ALL = 0.8
SAMPLE = 2000
"""So many stays of each operator settle where cases start."""


def split(session: Sequence[Stay], start: str, continuations: Collection[str] = ()) -> list[list[Stay]]:
    cases: list[list[Stay]] = []
    for stay, following in pairwise([*session, Stay("", [])]):
        if not cases or (stay.activity == start and following.activity not in continuations):
            cases.append([])
        cases[-1].append(stay)
    return cases


def find_start(sessions: Sequence[Sequence[Stay]]) -> str:
    """The first regular screen of the log, unless the same record's data is seen on both sides of it."""
    links = _Links(sessions)
    visits = Counter(stay.activity for session in sessions for stay in session)
    regular = [each for each, count in visits.items() if count >= CANDIDATE_SHARE * max(visits.values())]
    linked = {each: fmean([cut for _, cut in links.across(each)] or [1]) for each in regular}
    clean = [each for each in regular if linked[each] <= min(linked.values()) + CLEAR_MARGIN]
    in_every_case = [each for each in clean if not any(_skips(sessions, each, other) for other in clean)]
    return next(iter(in_every_case or clean), "")


def _skips(sessions: Sequence[Sequence[Stay]], activity: str, other: str) -> bool:
    """Whether `activity` is only a branch: rounds that end in the same way as its own often lack it."""
    rounds = [
        {stay.activity for stay in case}
        for session in sessions
        for case in split(session[:SAMPLE], other)[1:]
    ]
    lacking = [each for each in rounds if activity not in each]
    having = [each for each in rounds if activity in each]
    if not having or len(lacking) <= (1 - NEARLY_ALL) * len(rounds):
        return False
    # The rounds of a loop within a case lack the start too, but then also most of the other screens.
    return fmean(map(len, lacking)) > fmean(map(len, having)) / 2 + 0.5


def find_continuations(sessions: Sequence[Sequence[Stay]], start: str) -> list[str]:
    """The screens after which a return to the start is no new case: the record goes on, or nothing began."""
    cuts = defaultdict(list)
    for follower, linked in _Links(sessions).across(start):
        cuts[follower].append(linked)
    linked_share = {follower: fmean(each) for follower, each in cuts.items()}
    main = max(
        cuts, key=lambda each: (len(cuts[each]) * (1 - linked_share[each]), len(cuts[each])), default=""
    )
    goes_on = {each for each, share in linked_share.items() if share > linked_share[main] + CLEAR_MARGIN}
    return sorted(each for each in goes_on if len(cuts[each]) > 1)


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

    def across(self, start: str) -> Iterable[tuple[str, bool]]:
        """For each cut at this activity: the activity that follows, and whether the cut is bridged."""
        for session in self._sessions:
            rounds = [[stay for stay in case if stay.activity != start] for case in split(session, start)]
            for before, after in pairwise(rounds):
                if before and after:
                    yield after[0].activity, self._bridged(before[-4:], after[:2])

    def _bridged(self, before: Sequence[Stay], after: Sequence[Stay]) -> bool:
        shared: set[str] = set()
        for late in after:
            own = _words(late, listed=False) - self._common
            shared.update(
                *(own & _words(early, listed=True) for early in before if early.activity != late.activity)
            )
        return len(shared) >= LINKING_WORDS


def _words(stay: Stay, listed: bool) -> set[str]:
    last = stay.views[-1]
    return {*last.words, *(last.listed_words if listed else ())}
