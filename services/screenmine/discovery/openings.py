"""Finds the ways in which the work on a record starts: one for each routine.

The work starts where the record's words change. Of such places a pick from a list is the most natural, and
after that the one with which the log begins.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from statistics import fmean

from screenmine.discovery.actions import WORK, Action, Verb
from screenmine.discovery.records import NEAR_EVENTS, Records
from screenmine.discovery.stays import usual_count
from screenmine.v1.process_pb2 import Opening

SELDOM = 0.2
"""What happens less than this share of the time is an exception."""
MOSTLY = 0.8
LINKING_WORDS = 1.5
"""So many more own words on both sides of a place show that it lies within the work on one record."""
FEWEST_CASES = 3
"""A further routine has at least so many."""

type Sessions = Sequence[Sequence[Action]]


def opens(opening: Opening, session: Sequence[Action], index: int) -> bool:
    action = session[index]
    if action.activity != opening.activity:
        return False
    if opening.picked:
        return action.verb is Verb.PICK and bool(action.row or action.view.control or action.in_list)
    if opening.next and action.next is None:
        # The record may be slow to load, so that the next screenshot still shows the list.
        looks = takewhile(lambda each: each.verb is Verb.LOOK, session[index + 1 : index + NEAR_EVENTS])
        return (
            action.verb is Verb.PICK and next((each.next for each in looks if each.next), "") == opening.next
        )
    if opening.next:
        return bool(action.next) and (
            action.verb is Verb.PICK or (action.next == opening.next and action.verb is not Verb.LOOK)
        )
    return not index or session[index - 1].next is not None


def is_pick(opening: Opening) -> bool:
    return opening.picked or bool(opening.next)


def stay_start(session: Sequence[Action], index: int) -> int:
    while index and session[index - 1].next is None:
        index -= 1
    return index


def find_openings(sessions: Sessions, records: Records, start: str, has_cases: bool) -> list[Opening]:
    """`start` is the activity that an analyst has named, if any. With `has_cases`, each session is a case."""
    candidates = list(_candidates(sessions, records))
    if has_cases:
        return _of_cases(sessions, candidates)
    by_activity = defaultdict(list)
    for number, session in enumerate(sessions):
        for index, action in enumerate(session):
            by_activity[action.activity].append((number, index))
    places = [
        [(n, at) for n, at in by_activity[each.activity] if opens(each, sessions[n], at)]
        for each in candidates
    ]
    bridges = [
        records.bridge(
            (sessions[n], work_end(sessions[n], at), at + bool(each.next and not sessions[n][at].row))
            for n, at in found
        )
        for each, found in zip(candidates, places, strict=True)
    ]
    least = SELDOM * usual_count([len(each) for each in places])
    frequent = [
        at for at, each in enumerate(candidates) if len(places[at]) >= least and start in ("", each.activity)
    ]
    frequent = frequent or [at for at, each in enumerate(candidates) if each.activity == start]
    if not frequent:
        return []
    lowest, highest = min(bridges[at] for at in frequent), max(bridges[at] for at in frequent)
    limit = lowest + max(LINKING_WORDS, SELDOM * (highest - lowest))
    clean = [at for at in range(len(candidates)) if bridges[at] <= limit and places[at]]
    cases = usual_count([len(places[at]) for at in clean if at in frequent])

    def preference(at: int) -> tuple[bool, bool, int, bool]:
        picks = sum(sessions[n][index].verb is Verb.PICK for n, index in places[at]) * is_pick(candidates[at])
        plain = picks < max(len(places[at]) / 2, 2 * SELDOM * cases)
        number, first = by_activity[candidates[at].activity][0]
        row = sessions[number][first].view.event.row
        return plain, plain and len(places[at]) < MOSTLY * cases - 1, row, not is_pick(candidates[at])

    chosen = [min((at for at in clean if at in frequent), key=preference)]
    for at in sorted(clean, key=lambda at: (not is_pick(candidates[at]), min(places[at]))):
        taken = {candidates[each].activity for each in chosen}
        known = sorted(place for each in chosen for place in places[each])
        passing = {bisect(known, place) for place in by_activity[candidates[at].activity]}
        if candidates[at].activity in taken or len(passing) >= MOSTLY * len(known):
            continue  # It is a step of a known routine.
        if _starts_routine(sessions, candidates[at], places[at], known):
            chosen.append(at)
    return [candidates[at] for at in sorted(chosen, key=lambda at: -len(places[at]))]


def _of_cases(cases: Sessions, candidates: Sequence[Opening]) -> list[Opening]:
    """The lists from which cases pick first, or else the screen on which most start."""
    picks = [each for each in candidates if is_pick(each)]
    firsts = Counter(
        next(
            (
                number
                for at in range(len(case))
                for number, each in enumerate(picks)
                if case[at].verb is Verb.PICK and opens(each, case, at)
            ),
            -1,
        )
        for case in cases
    )
    found = [
        picks[number]
        for number, count in firsts.most_common()
        if number >= 0 and count >= SELDOM * len(cases)
    ]
    starts = Counter(case[0].activity for case in cases)
    return found or [Opening(activity=activity) for activity, _ in starts.most_common(1)]


def work_end(session: Sequence[Action], index: int) -> int:
    """Where the looking before an action begins."""
    start = stay_start(session, index)
    return next((at + 1 for at in range(index - 1, start - 1, -1) if session[at].verb in WORK), start)


def _candidates(sessions: Sessions, records: Records) -> Iterator[Opening]:
    after = {a: b for session in sessions for a, b in pairwise(session)}

    def brings_a_record(action: Action) -> bool:
        """A press may be on a link that each row has, such as `Edit`."""
        shown = records.own([after[action]] if action in after else [])
        return (
            action.verb in WORK
            and bool(action.view.labels)
            and len(shown) > len(records.own([action])) * (1 if action.view.lists else 2)
        )

    by_activity = defaultdict(list)
    for action in (action for session in sessions for action in session):
        by_activity[action.activity].append(action)
    for activity, actions in by_activity.items():
        exits = [each for each in actions if each.next is not None]
        picks = [each for each in actions if each.verb is Verb.PICK and each.view.target]
        leaving = [each for each in exits if each.next and (each.verb is Verb.PICK or brings_a_record(each))]
        staying = [each for each in picks if each.next is None and (each.row or len(picks) > len(exits))]
        if 2 * len(leaving) >= len(exits):
            yield Opening(activity=activity, next=Counter(each.next for each in leaving).most_common(1)[0][0])
        elif 2 * len(staying) >= len(exits):
            yield Opening(activity=activity, picked=True)
        yield Opening(activity=activity)


def _starts_routine(
    sessions: Sessions, opening: Opening, places: Sequence[tuple[int, int]], known: Sequence[tuple[int, int]]
) -> bool:
    """Whether runs of this opening and of the known ones take turns, and it leads to regular work."""
    marks = sorted([*((place, True) for place in places), *((place, False) for place in known)])
    turns = Counter((a, b) for (_, a), (_, b) in pairwise(marks))
    if (
        len(places) < FEWEST_CASES
        or turns[True, True] < SELDOM * len(places)
        or turns[False, False] < SELDOM * len(known) / 2
    ):
        return False
    rounds: dict[bool, list[set[tuple[str, int]]]] = {True: [], False: []}
    for ((number, start), new), ((other, end), _) in pairwise([*marks, ((-1, 0), False)]):
        after = sessions[number][start + is_pick(opening) : end if other == number else None]
        rounds[new].append({(each.activity, each.key) for each in after if each.verb in WORK})
    steps = Counter(activity for each in rounds[True] for activity in {activity for activity, _ in each})
    regular = {activity for activity, count in steps.items() if 2 * count > len(places)}
    if is_pick(opening):
        return bool(regular)
    theirs = Counter(activity for each in rounds[False] for activity in {activity for activity, _ in each})
    shared = {activity for activity, count in theirs.items() if 2 * count > len(known)}
    return (
        len(regular) > 1
        and fmean(any(activity in shared for activity, _ in each) for each in rounds[True]) < SELDOM
    )
