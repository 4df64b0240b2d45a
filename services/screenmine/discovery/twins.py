"""Joins activities that look somewhat different, but that the operator treats as one screen.

A scrolled page, another record's title, another supplier's letterhead or a window in the background may part
a screen's screenshots.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import fmean, median

from screenmine.discovery.actions import ENTERING, Action, Verb
from screenmine.discovery.changes import DIMMED
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.records import CASE_EVENTS, NEAR_EVENTS
from screenmine.discovery.views import HEADING
from screenmine.v1.process_pb2 import Activity

SMALL_ZOOM = 1.07
ZOOM = 1.2
"""Where text is this much larger, a page is laid out anew."""
ALIKE_SHARE = 0.5
"""Twins share this much of their wording, of the ways in which they are reached, and of what follows them."""
STATE_SHARE = 0.7
"""A page keeps this much of its wording when it is saved."""
LASTING_SHARE = 0.3
"""Wording is seen over this much of a log. A record's data comes and goes within less."""


@dataclass(eq=False)
class _Screen:
    actions: list[Action] = field(default_factory=list)
    ways: Counter[tuple[str, str]] = field(default_factory=Counter)
    """From where it is reached, and by which named control, if by any."""
    after_commits: int = 0
    """How often it is reached by a button or a key."""
    sources: Counter[str] = field(default_factory=Counter)
    quiet_sources: Counter[str] = field(default_factory=Counter)
    """From where it is reached by what does not change screens, such as a scroll."""
    exits: Counter[str] = field(default_factory=Counter)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(key for each in self.actions for key in each.view.labels)

    @cached_property
    def labels(self) -> set[str]:
        return {key for key, count in self.counts.items() if 2 * count >= len(self.actions)}

    def beyond(self, other: _Screen) -> set[str]:
        """Its labels that the other hardly ever shows.

        What is a heading on one may not seem so on the other.
        """
        return {
            key
            for key in self.labels
            if other.counts[key] + other.counts[key.lstrip(HEADING)] * (other.counts[key] > 0)
            < SELDOM * len(other.actions)
        }

    @cached_property
    def marks(self) -> set[str]:
        """Its headings, and the names of its controls."""
        shown = ((key, label) for each in self.actions[:5] for key, label in each.view.labels.items())
        return {key for key, label in shown if label.structural or key[0] == HEADING} & self.labels


def find_twins(sessions: Sequence[Sequence[Action]], activities: Sequence[Activity]) -> list[tuple[str, str]]:
    """Each rarer activity with the one most like it.

    Chains are left for the next round, when more is known.
    """
    screens, lasting = _screens(sessions), _lasting(sessions)
    apps = {each.id: each.templates[0].app for each in activities}
    names = sorted(
        (name for name, each in screens.items() if each.labels), key=lambda name: len(screens[name].actions)
    )
    pairs: dict[str, str] = {}
    for at, name in enumerate(names):
        one = screens[name]
        twins = (
            other
            for other in names[at + 1 :]
            if apps[other] == apps[name] and _are_twins(screens, name, other, lasting)
        )
        twin = min(twins, key=lambda other: len(one.labels ^ screens[other].labels), default=None)
        if twin and name not in pairs.values():
            pairs[name] = twin
    return list(pairs.items())


def _are_twins(screens: Mapping[str, _Screen], a: str, b: str, lasting: set[str]) -> bool:
    one, other = screens[a], screens[b]
    if _slides_into(one, b, other.quiet_sources[a]) or _slides_into(other, a, one.quiet_sources[b]):
        return True
    if min(len(one.actions), len(other.actions)) > CASE_EVENTS and (
        _is_other_work(one, other) or _is_other_work(other, one)
    ):
        return False
    alike = len(one.labels & other.labels) >= ALIKE_SHARE * min(len(one.labels), len(other.labels))
    apart = one.exits[b] <= SELDOM * one.exits.total() and other.exits[a] <= SELDOM * other.exits.total()
    if alike and (_takes_over(one, other) or _have_one_frame(one, other, a, b) or _is_a_state_of(one, other)):
        return True
    return alike and (
        _differ_in_data(one, other, lasting) or (apart and _are_used_alike(one, other, lasting))
    )


def _is_a_state_of(lesser: _Screen, main: _Screen) -> bool:
    """Whether it is the same page after saving: with a message, but with no title or work of its own."""
    own, visits = lesser.beyond(main), lesser.ways.total()
    worked = sum(each.verb in ENTERING or each.view.clicked in own for each in lesser.actions)
    picking = [fmean(each.verb is Verb.PICK for each in screen.actions) for screen in (lesser, main)]
    return (
        2 * lesser.after_commits > visits
        and picking[0] - picking[1] < ALIKE_SHARE
        and len(lesser.labels & main.labels) >= STATE_SHARE * len(lesser.labels | main.labels)
        and worked < SELDOM * visits
        and not any(key[0] == HEADING for key in own)
        and not _is_dimmed(lesser, main)
    )


def _is_dimmed(a: _Screen, b: _Screen) -> bool:
    darker, lighter = sorted(each.actions[0].view.brightness for each in (a, b))
    return darker < DIMMED * lighter


def _is_other_work(form: _Screen, page: _Screen) -> bool:
    """Whether values are entered on the one and never on the other, as on a form and its page."""
    entering, other = (fmean(each.verb in ENTERING for each in screen.actions) for screen in (form, page))
    return entering >= SELDOM and other < SELDOM / 10


def _takes_over(a: _Screen, b: _Screen) -> bool:
    """Whether the one is seen until some time and the other from then on, as when the zoom is changed."""
    small, large = sorted(median(each.view.em for each in screen.actions) for screen in (a, b))
    shared = len(a.labels & b.labels) / max(len(a.labels), len(b.labels))
    return _in_turn(a, b, 2 * NEAR_EVENTS) and shared >= (
        ALIKE_SHARE if large > SMALL_ZOOM * small else MOSTLY
    )


def _in_turn(a: _Screen, b: _Screen, events: int) -> bool:
    """Whether both have more than so many events, and all of the one's come before the other's."""
    times = [[each.view.event.time.seconds for each in screen.actions] for screen in (a, b)]
    return min(map(len, times)) > events and any(
        max(early) < min(late) for early, late in (times, times[::-1])
    )


def _have_one_frame(a: _Screen, b: _Screen, name: str, other: str) -> bool:
    """Whether they have the same controls, and neither a control nor each other to thank for coming up."""
    ours, theirs = ({key for key in each.marks if key[0] != HEADING} for each in (a, b))
    named = any(
        2 * sum(count for (_, control), count in each.ways.items() if control) > each.ways.total()
        for each in (a, b)
    )
    steps = 2 * a.exits[other] > a.exits.total() or 2 * b.exits[name] > b.exits.total()
    return len(ours & theirs) >= max(3, MOSTLY * max(len(ours), len(theirs))) and not (named or steps)


def _slides_into(screen: _Screen, other: str, quietly: int) -> bool:
    """Whether the other mostly comes up by what does not change screens."""
    return 2 * quietly > screen.exits[other] and quietly >= max(2, SELDOM / 2 * screen.exits.total())


def _screens(sessions: Sequence[Sequence[Action]]) -> dict[str, _Screen]:
    screens: dict[str, _Screen] = defaultdict(_Screen)
    for session in sessions:
        for action in session:
            screens[action.activity].actions.append(action)
        for action, after in (pair for pair in pairwise(session) if pair[0].next):
            named = action.verb in (Verb.PRESS, Verb.CHOOSE, Verb.GO) and not action.name.startswith("icon ")
            reached = screens[after.activity]
            reached.ways[action.activity, (action.name or after.activity) * named] += 1
            reached.after_commits += action.commits
            reached.sources[action.activity] += 1
            reached.quiet_sources[action.activity] += (
                action.view.scrolls or after.view.on_menu or action.verb is Verb.TICK
            )
            screens[action.activity].exits[after.activity] += 1
    return screens


def _lasting(sessions: Sequence[Sequence[Action]]) -> set[str]:
    """In a short log, every label."""
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    views = [action.view for session in sessions for action in session]
    for number, view in enumerate(views):
        for key in view.labels:
            last[key] = number
            first.setdefault(key, number)
    least = min(LASTING_SHARE * len(views), 10 * CASE_EVENTS) if len(views) > 4 * CASE_EVENTS else 0
    return {key for key in first if last[key] - first[key] >= least}


def _differ_in_data(a: _Screen, b: _Screen, lasting: set[str]) -> bool:
    if _is_dimmed(a, b):
        return False
    differing, shared = (a.beyond(b) | b.beyond(a)) & lasting, a.labels & b.labels & lasting
    marks = differing & (a.marks | b.marks)
    plain = len(marks) <= 1 and not any(key[0] == HEADING for key in marks)
    return (
        plain
        and len(shared) >= MOSTLY * len(shared | differing)
        and len(shared) > len((a.labels ^ b.labels) - lasting)
    )


def _are_used_alike(a: _Screen, b: _Screen, lasting: set[str]) -> bool:
    """A page at another zoom, or one that takes over from the other for good, is the same page."""
    sizes = [[each.view.em for each in screen.actions] for screen in (a, b)]
    zoomed = any(min(large) > ZOOM * max(small) for large, small in (sizes, sizes[::-1]))
    titled = all(any(key[0] == HEADING for key in x.beyond(y) & lasting) for x, y in ((a, b), (b, a)))
    zoomed |= _in_turn(a, b, CASE_EVENTS)
    named = sum(count for (_, name), count in a.ways.items() if name)
    if titled and not zoomed and 2 * named > a.ways.total():
        return False  # One button may lead to either form, where a list leads to records of any title.
    ways = _overlap(a.sources, b.sources) if zoomed else _overlap(a.ways, b.ways)
    return min(ways, _overlap(a.exits, b.exits)) > ALIKE_SHARE


def _overlap[Way](a: Counter[Way], b: Counter[Way]) -> float:
    return sum(min(count / a.total(), b[way] / b.total()) for way, count in a.items() if way in b)
