"""Cuts an operator's work into rounds, one for each record that is opened, and joins the rounds into cases.

Rounds on the same record are one case, also when another lies between them. A round that changes nothing,
such as a wrong row and Back, belongs to the case that follows it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from statistics import fmean

from screenmine.discovery.actions import ENTERING, WORK, Action, Verb
from screenmine.discovery.openings import (
    FEWEST_CASES,
    MOSTLY,
    SELDOM,
    Sessions,
    is_pick,
    opens,
    stay_start,
    work_end,
)
from screenmine.discovery.records import Records, same_record
from screenmine.v1.process_pb2 import Opening

SUSPENDED_ROUNDS = 3
"""A case is taken up again within so many rounds."""
REOPENED_ROUNDS = 50
"""A record that was opened by mistake has its own turn within so many rounds, or has had it."""


@dataclass(eq=False)
class Round:
    actions: list[Action]
    opening: Opening | None = None
    """None for what a log shows before its first opening."""
    start: int = 0
    """The index of the action that takes up the record. Those before it only lead there."""
    words: set[str] = field(default_factory=set)
    """The record's own words, as it first shows."""

    @property
    def pick(self) -> Action | None:
        return self.actions[self.start] if self.opening and is_pick(self.opening) else None

    @cached_property
    def work(self) -> list[Action]:
        return [each for each in self.actions[self.start + bool(self.pick) :] if each.verb in WORK]

    @cached_property
    def saved(self) -> set[str]:
        """The fields that are filled and then saved. A case seldom does that twice."""
        last = max(
            (at for at, each in enumerate(self.work) if each.commits and each.verb not in ENTERING), default=0
        )
        return {each.field for each in self.work[:last] if each.field}


@dataclass(eq=False)
class Run:
    """The rounds of one case."""

    id: str
    rounds: list[Round]
    begun: bool = True
    finished: bool = True

    @property
    def routine(self) -> str:
        return next((each.opening.routine for each in reversed(self.rounds) if each.opening), "")

    def reopen(self) -> None:
        """Takes back what was done on the last screenshot."""
        actions, self.finished = self.rounds[-1].actions, False
        while (
            len(actions) > 1
            and not actions[-1].view.event.screenshot
            and any(each.view.screen for each in actions)
        ):
            actions.pop()
        actions[-1] = Action(actions[-1].view, actions[-1].activity, Verb.LOOK)

    def records(self) -> list[int]:
        """The number of each round's record. The last round's is the case's own."""
        numbers: list[int] = []
        for number, each in enumerate(self.rounds):
            earlier = (
                at
                for at in range(max(number - SUSPENDED_ROUNDS, 0), number)
                if _is_same(self.rounds[at], each)
            )
            numbers.append(
                numbers[at] if (at := max(earlier, default=-1)) >= 0 else max(numbers, default=-1) + 1
            )
        return numbers


def _is_same(earlier: Round, later: Round) -> bool:
    return not later.pick or same_record(earlier.words, later.words)


def cut(sessions: Sessions, openings: Sequence[Opening], records: Records) -> list[list[Round]]:
    """Each session's rounds. What leads to a record, such as a scroll in the list, belongs to its round."""
    marks = [
        [(at, each) for at in range(len(session)) for each in openings if opens(each, session, at)]
        for session in sessions
    ]
    hubs = _hubs(sessions, marks, records)
    trailing = _ends_on_the_list(sessions, marks)
    found = []
    for session, places in zip(sessions, marks, strict=True):
        earlier = [-1, *(at for at, _ in places)]
        begins = [
            _begin(session, at, last, hubs, opening.picked or opening.activity in trailing)
            for last, (at, opening) in zip(earlier, places, strict=False)
        ]
        rounds = [Round(list(session[: begins[0] if begins else None]))]
        for (begin, end), (at, opening) in zip(pairwise([*begins, None]), places, strict=True):
            rounds.append(each := Round(list(session[begin:end]), opening, at - (begin or 0)))
            shown = each.actions[each.start : each.start + 2]
            each.words = records.own(shown if not each.pick or shown[0].row else shown[1:])
        found.append([each for each in rounds if each.actions])
    return found


def _begin(session: Sequence[Action], index: int, last: int, hubs: Collection[str], trailing: bool) -> int:
    """`last` is the index of the opening before."""
    begin = stay_start(session, index)
    if last >= begin or trailing:
        return max(work_end(session, index), last + 1)
    while begin > last + 1 and session[begin - 1].activity in hubs:
        begin -= 1
    return begin


type Marks = Sequence[Sequence[tuple[int, Opening]]]


def _hubs(sessions: Sessions, marks: Marks, records: Records) -> set[str]:
    """The screens on the way to a list, such as a dashboard. They are reached when no record is open."""
    lists = {each.activity for places in marks for _, each in places if is_pick(each)}
    between: Counter[str] = Counter()
    visited: Counter[str] = Counter()
    for session, places in zip(sessions, marks, strict=True):
        opened, free = {stay_start(session, at) for at, _ in places}, True
        for at, action in enumerate(session):
            if not at or session[at - 1].next is not None:
                free = at not in opened and (free or action.activity in lists)
            if action.next is not None:
                visited[action.activity] += 1
                between[action.activity] += (
                    free and action.next in lists and not records.bridge([(session, at, at)]) > 1
                )
    return {each for each, count in between.items() if count >= 2 * SELDOM * visited[each]} - lists


def _ends_on_the_list(sessions: Sessions, marks: Marks) -> set[str]:
    """The lists on which something is done after each record, as the log's first pick shows by lacking it."""
    worked = defaultdict(list)
    for session, places in zip(sessions, marks, strict=True):
        for at, opening in places:
            worked[opening.activity].append(
                any(each.verb in WORK for each in session[stay_start(session, at) : at])
            )
    return {activity for activity, each in worked.items() if not each[0] and fmean(each) > 0.5}


def given(rounds: list[Round], typed: bool) -> Run:
    """A case that the log names. It waits for a choice if nothing has been done on its last screenshot."""
    last = rounds[-1].actions[-1].view.event
    return Run(last.case_id, rounds, finished=not (typed and last.screenshot and not last.type))


def join(sessions: Sequence[Sequence[Round]], records: Records) -> list[Run]:
    idle = _idle([each for session in sessions for each in session])
    runs = [run for session in sessions for run in _joined(session, idle, records)]
    runs.sort(key=lambda run: run.rounds[0].actions[0].view.event.time.ToNanoseconds())
    lasts = {session[-1] for session in sessions if session}
    endings = Counter(run.rounds[-1].actions[-1].activity for run in runs if run.rounds[-1] not in lasts)
    reached = Counter(
        activity for run in runs for activity in {each.activity for each in run.rounds[-1].actions}
    )
    for number, run in enumerate(runs, 1):
        run.id, run.begun, last = str(number), run.rounds[0].opening is not None, run.rounds[-1]
        ending = last.actions[-1].activity
        run.finished = last not in lasts or (
            last not in idle and 2 * (endings[ending] + 1) >= reached[ending]
        )
    return runs


def _joined(rounds: Sequence[Round], idle: Collection[Round], records: Records) -> Iterator[Run]:
    cases: list[list[Round]] = []
    waiting: list[Round] = []
    for each in rounds:
        waiting.append(each)
        if each in idle:
            continue
        recent = (case for case in reversed(cases[-SUSPENDED_ROUNDS:]) if _goes_on(case[-1], each, records))
        if case := next(recent, None):
            case += waiting
        else:
            cases.append(waiting)
        waiting = []
    return (Run("", case) for case in [*cases, waiting] if case)


def _goes_on(earlier: Round, later: Round, records: Records) -> bool:
    if earlier.saved & later.saved and earlier.words != later.words:
        return False
    if later.pick:
        return earlier.opening is later.opening and same_record(earlier.words, later.words)
    if len(later.words) <= 1:
        return False
    seen = records.own(earlier.actions)
    return same_record(seen, later.words) and 2 * len(later.words & seen) > len(later.words)


def _idle(rounds: Sequence[Round]) -> set[Round]:
    """The rounds that change nothing: they are of a kind that is rare, or whose records are opened again.

    So `Back` is told from `Delete`, and a wrong row from a record that is rightly left as it is.
    """
    ways_out = Counter(
        each.work[-1].key for each in rounds if len(each.work) > 1 and each.work[-1] is each.actions[-1]
    )
    used = Counter(key for each in rounds for key in {action.key for action in each.work})
    kinds = defaultdict(list)
    for number, each in enumerate(rounds):
        if (
            each.opening
            and len(work := each.work) <= 2
            and not any(action.verb in ENTERING for action in work)
        ):
            keys = frozenset(
                action.key
                for action in work
                if used[action.key] > 2
                and not action.goes_back
                and (action.commits or ways_out[action.key] < 2)
            )
            earlier = (
                other
                for other in rounds[max(number - REOPENED_ROUNDS, 0) : number]
                if len(other.work) > len(work) and sum(action.commits for action in work) < 2
            )
            others = chain(earlier, rounds[number + 1 : number + REOPENED_ROUNDS])
            again = any(same_record(other.words, each.words) for other in others)
            kinds[each.opening.activity, keys].append((each, again))
    opened = Counter(each.opening.activity for each in rounds if each.opening)
    idle: set[Round] = set()
    for (activity, keys), alike in kinds.items():
        reopened, share = fmean(again for _, again in alike), len(alike) / opened[activity]
        bare = [each for each, _ in alike if len(each.actions) == each.start + 1]
        if share < MOSTLY and (reopened > 0.5 if keys else share < SELDOM or reopened > SELDOM):
            idle.update(each for each, _ in alike)
        idle.update(bare if share < MOSTLY else ())
    return idle - _left_alone(rounds, idle)


def _left_alone(rounds: Sequence[Round], idle: Collection[Round]) -> set[Round]:
    """The last look at each record that never has its turn, where those are too many to be wrong rows."""
    found = defaultdict(set)
    for number, each in enumerate(rounds):
        if each in idle and each.opening and len(each.words) > 1:
            earlier = (
                other for other in rounds[max(number - REOPENED_ROUNDS, 0) : number] if other not in idle
            )
            others = chain(earlier, rounds[number + 1 : number + REOPENED_ROUNDS])
            if not any(same_record(other.words, each.words) for other in others):
                found[each.opening.activity].add(each)
    worked = Counter(each.opening.activity for each in rounds if each.opening and each not in idle)
    enough = (each for name, each in found.items() if len(each) > max(FEWEST_CASES, SELDOM * worked[name]))
    return set().union(*enough)
