"""Finds the screens that are no part of any routine."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise, takewhile
from statistics import fmean
from typing import NamedTuple

from screenmine.discovery.actions import Action, Verb
from screenmine.discovery.cases import Round
from screenmine.discovery.openings import MOSTLY, SELDOM
from screenmine.discovery.records import Records

CHANCE_SHARE = 0.1
"""Two unrelated texts share this much of their rare words."""
FEW_VISITS = 3
"""So few visits cannot show that they are scattered."""


class _Call(NamedTuple):
    """A stay on a screen that not every case has, with the last action on a main screen and the next."""

    before: Action | None
    stay: list[Action]
    after: Action | None
    entry: Action | None
    """The action just before the stay."""
    round: Round


def interruptions(sessions: Sequence[Sequence[Round]], records: Records) -> set[str]:
    """Screens that show nothing of the case, and that break in anywhere, between cases or as another
    application.
    """
    rounds = [each for session in sessions for each in session]
    main = _main_screens(rounds)
    starts = {each.opening.activity for each in rounds if each.opening}
    lists = {each.opening.activity for each in rounds if each.pick and each.opening}
    actions = [action for each in rounds for action in each.actions]
    usual = Counter(
        key for each in actions if each.activity in main and each.next for key in each.view.labels
    )
    apps = {each.view.app for each in actions if each.activity in main}
    pressed = Counter(each.key for each in actions if _is_control(each, lists))
    steps = Counter((each.activity, each.next) for each in actions if each.next)

    def resumed(call: _Call) -> bool:
        before, after = call.before, call.after
        return (
            not (before and after)
            or after.activity in {before.activity, *starts}
            or steps[before.activity, after.activity] > 0
        )

    def foreign(call: _Call) -> bool:
        view = call.stay[0].view
        known = [usual[key] >= FEW_VISITS for key, each in view.labels.items() if not each.furniture]
        return view.app not in apps or 2 * sum(known) < MOSTLY * len(known)

    def about_the_case(call: _Call) -> bool:
        """A window that stays in sight behind another one does not count."""
        if call.entry and call.entry.view.scrolls:
            return True
        shown = records.own(call.stay)
        if call.entry and call.entry.view.app != call.stay[0].view.app:
            shown -= {*call.entry.view.words, *call.entry.view.listed_words}
        earlier = takewhile(lambda each: each is not call.stay[0], call.round.actions)
        shared = shown & records.own(each for each in earlier if each.activity in main)
        return len(shared) > CHANCE_SHARE * len(shown) or any(word.isdigit() for word in shared)

    def between_cases(call: _Call) -> bool:
        return all(each is None or each.activity in lists for each in (call.before, call.after))

    def opened_for_the_case(calls: Sequence[_Call]) -> bool:
        """Whether a control of the record's own screen leads there, and hardly anywhere else."""
        keys = Counter(call.before.key for call in calls if call.before and _is_control(call.before, lists))
        return any(2 * count > max(len(calls), pressed[key], 2) for key, count in keys.items())

    def breaks_in(calls: Sequence[_Call]) -> bool:
        if (
            opened_for_the_case(calls)
            or fmean(map(about_the_case, calls)) >= 0.5
            or fmean(map(resumed, calls)) <= 0.5
        ):
            return False
        if len(calls) <= max(FEW_VISITS, SELDOM * len(rounds)) and fmean(map(foreign, calls)) > 0.5:
            return True
        if fmean(map(between_cases, calls)) > 0.5:
            return fmean(call.stay[-1].next in lists for call in calls) < MOSTLY or len(calls) <= FEW_VISITS
        sides = [call.entry and call.entry.activity for call in calls], [call.stay[-1].next for call in calls]
        brief = (
            sum(len(call.stay) for call in calls) < SELDOM / 2 * len(actions)
            or fmean(map(foreign, calls)) > 0.5
        )
        return (
            brief
            and len(calls) > FEW_VISITS
            and all(max(Counter(side).values()) < MOSTLY * len(calls) for side in sides)
        )

    def among(aside: set[str], calls: Sequence[_Call]) -> bool:
        beside = (
            (call.entry and call.entry.activity in aside) or call.stay[-1].next in aside for call in calls
        )
        return fmean(map(bool, beside)) >= 0.5 and not any(map(about_the_case, calls))

    rare = _calls(sessions, main)
    aside = {activity for activity, calls in rare.items() if breaks_in(calls)}
    aside |= {activity for activity, calls in rare.items() if among(aside, calls)}
    opened = Counter(each.opening.activity for each in rounds if each.opening)

    def passes_for_a_routine(activity: str) -> bool:
        """Whether a lesser start leads to interruptions, and hardly ever to work."""
        return (
            activity not in lists
            and 2 * opened[activity] < opened.total()
            and sum(steps[activity, other] for other in main) < FEW_VISITS
            and 2 * sum(steps[activity, other] for other in aside) > opened[activity]
        )

    return aside | set(filter(passes_for_a_routine, opened))


def _is_control(action: Action, lists: Container[str | None]) -> bool:
    return action.verb in (Verb.PRESS, Verb.CHOOSE) and action.activity not in lists


def _main_screens(rounds: Sequence[Round]) -> set[str]:
    """Those that most rounds of a routine have, and that are mostly reached from one another."""
    by_routine = defaultdict(list)
    for each in (each for each in rounds if each.opening):
        by_routine[each.opening and each.opening.activity].append(
            {action.activity for action in each.actions}
        )
    often = {
        activity
        for alike in by_routine.values()
        for activity, count in Counter(activity for each in alike for activity in each).items()
        if 2 * count > len(alike)
    }
    ways: dict[str, Counter[str]] = defaultdict(Counter)
    for action in (action for each in rounds for action in each.actions if action.next):
        ways[action.next or ""][action.activity] += 1
        ways[f"{action.activity}>"][action.next or ""] += 1
    steady = {key.rstrip(">") for key, each in ways.items() if 2 * max(each.values()) >= each.total()}
    steady |= {action.activity for each in rounds for action in each.actions if action.view.labels}
    return (often & steady) | {each for each in by_routine if each}


def _calls(sessions: Sequence[Sequence[Round]], main: set[str]) -> dict[str, list[_Call]]:
    calls: dict[str, list[_Call]] = defaultdict(list)
    for session in sessions:
        placed = [(action, each) for each in session for action in each.actions]
        before, waiting = None, list[_Call]()
        for (entry, _), (action, each) in pairwise([(None, None), *placed, (None, None)]):
            if action is None or each is None or action.activity in main:
                for call in waiting:
                    calls[call.stay[0].activity].append(call._replace(after=action))
                before, waiting = action, []
            elif entry and entry.next is None:
                waiting[-1].stay.append(action)
            else:
                waiting.append(_Call(before, [action], None, entry, each))
    return calls
