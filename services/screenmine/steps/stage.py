"""Turns what was discovered into each routine's procedure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from statistics import fmean, mode

from screenmine import discovery
from screenmine.discovery.actions import Verb
from screenmine.layout.elements import INPUTS, centre, distance
from screenmine.layout.labels import fold, label
from screenmine.steps import listings, scenes, targets, transfers
from screenmine.steps.deeds import FIELD_VERBS, Deed, Moment, deeds_of
from screenmine.steps.habits import Branches, Habit, find_habits
from screenmine.steps.sights import Sight, lowest, words_of
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import EVENT_TYPE_DOUBLE_CLICK, Log
from screenmine.v1.process_pb2 import Case, DecisionPoint, Discovery
from screenmine.v1.screen_pb2 import Mark, Screen
from screenmine.v1.steps_pb2 import Listing, Margin, Procedure, Step, Target

STUDIED_CASES = 60
"""Of each routine, spread over its variants. More would cost time, and teach nothing new."""
OTHER_WAY_SHARE = 0.2
"""A way to take a step that this share of the cases use is no accident."""
TRIED_DEEDS = 16
NOISE_CHANGES = 2
"""So many texts differ between two screenshots through the pointer alone."""


def learn(
    found: Discovery, decisions: Sequence[Decision], log: Log, screens: Mapping[str, Screen]
) -> list[Procedure]:
    studied = {name: _studied(found, name) for name in dict.fromkeys(case.routine for case in found.cases)}
    rows = {
        row for cases in studied.values() for case in cases for visit in case.visits for row in visit.rows
    }
    part = Log(events=[log.events[row] for row in sorted(rows)], has_activities=log.has_activities)
    actions = {each.view.event.row: each for each in discovery.actions_in(found.process, part, screens)}
    points = {each.id: each for each in found.process.decision_points}
    procedures = []
    for name, cases in ((name, cases) for name, cases in studied.items() if cases):
        deeds = [deeds_of(case, actions, points) for case in cases]
        taken = [
            {
                each.decision: each.branch
                for each in case.visits
                if each.branch and not points[each.decision].detour
            }
            for case in cases
        ]
        own = [
            each for each in decisions if each.explained and any(each.id in branches for branches in taken)
        ]
        procedure = Procedure(routine=name, margins=_margins(own))
        habits = find_habits(deeds, taken)
        steps = list(_steps(habits, taken, points, [each.id for each in own]))
        for step in _unseen_branches(habits, taken, points):
            steps.insert(
                next(
                    (at for at, each in enumerate(steps) if each.activity == step.activity and each.commits),
                    len(steps),
                ),
                step,
            )
        procedure.steps.extend(steps)
        for activity, moments in _moments(deeds).items():
            if any(step.activity == activity for step in procedure.steps):
                procedure.scenes[activity].CopyFrom(scenes.fit(moments))
        procedures.append(procedure)
    return procedures


def _studied(found: Discovery, routine: str) -> list[Case]:
    """Whole cases, with a few of each frequent variant among them."""
    whole = [each for each in found.cases if each.routine == routine and not each.partial and each.visits]
    spread = {each.id for each in whole[:: len(whole) // STUDIED_CASES + 1]}
    rare = {case for each in found.variants[:STUDIED_CASES] for case in each.cases[: transfers.FEWEST_CASES]}
    return [each for each in whole if each.id in spread or each.id in rare]


def _margins(decisions: Sequence[Decision]) -> list[Margin]:
    gaps = {
        (decision.id, condition.feature, gap.low, gap.high)
        for decision in decisions
        for rule in decision.rules
        for condition in rule.conditions
        for gap in condition.gaps
    }
    return [
        Margin(decision=name, feature=feature, low=low, high=high)
        for name, feature, low, high in sorted(gaps)
    ]


def _moments(cases: Sequence[Sequence[Deed]]) -> dict[str, list[Moment]]:
    found = defaultdict(list)
    for last in (case[-1] for case in cases if case):
        for moment in (*last.earlier, last.moment):
            if moment.sight and not moment.action.view.on_menu:
                found[moment.action.activity].append(moment)
    return found


def _steps(
    habits: Sequence[Habit],
    taken: Sequence[Branches],
    points: Mapping[str, DecisionPoint],
    explained: Sequence[str],
) -> Iterator[Step]:
    pick = next((each for each in habits if each.first.verb is Verb.PICK), Habit())
    listing = listings.fit(_examples(list(pick.deeds.values()))) if pick.deeds else None
    records = {
        number: words_of(each.text for each in listings.cells_at(listing, deed.moment.sight, deed.point[1]))
        for number, deed in pick.deeds.items()
        if listing and deed.moment.sight and deed.point
    }
    picks = {deed.moment for deed in pick.deeds.values()} if listing else set()
    ways = {habit: _way(list(habit.deeds.values()), picks) for habit in habits}
    opens = any(habit is not pick and ways[habit][0].moment in picks for habit in habits)
    for habit, deeds in ways.items():
        if habit is pick and (opens or not listing):
            continue  # The click that picks the record also opens it, or is on no record.
        step = Step(
            activity=habit.first.activity,
            decision=habit.decision,
            branches=habit.branches,
            cases=len(habit.deeds),
        )
        again = listing and step.activity == pick.first.activity and deeds[0].next and deeds[0].point
        rows = listing if habit is pick else listings.fit(_examples(deeds)) if again else None
        _add_action(step, deeds, rows)
        if step.verb in FIELD_VERBS:
            step.entry.CopyFrom(
                transfers.trace(
                    deeds, [taken[at] for at, each in habit.deeds.items() if each in deeds], explained
                )
            )
        shares = [
            len(records[at] & deed.moment.sight.words) / len(records[at])
            for at, deed in habit.deeds.items()
            if records.get(at) and deed.moment.sight and not rows
        ]
        step.record_share = lowest(shares, OTHER_WAY_SHARE) if shares else 0
        step.doubt = _doubt(step, list(habit.deeds.values()), points)
        yield step


def _unseen_branches(
    habits: Sequence[Habit], taken: Sequence[Branches], points: Mapping[str, DecisionPoint]
) -> Iterator[Step]:
    """A step for the branches whose enactment is in no habit, so that a robot does not pass them by."""
    seen = {(deed.decision, deed.branch) for habit in habits for deed in habit.deeds.values()}
    for point in (points[name] for name in dict.fromkeys(name for branches in taken for name in branches)):
        shown = any(each.first.activity == point.activity and each.first.moment.sight for each in habits)
        if shown and (
            names := [
                each.name for each in point.branches if each.actions and (point.id, each.name) not in seen
            ]
        ):
            yield Step(
                activity=point.activity,
                verb=Verb.GO,
                decision=point.id,
                branches=names,
                doubt="it was not seen how this branch is taken",
                example=Mark(row=-1),
            )


def _examples(deeds: Sequence[Deed]) -> list[targets.Example]:
    return [(each.moment.sight, each.point) for each in deeds if each.moment.sight and each.point]


def _way(deeds: Sequence[Deed], picks: set[Moment]) -> list[Deed]:
    """The deeds that take a step in the surest way: by a named control, or else by a key."""
    if entries := [each for each in deeds if each.verb in FIELD_VERBS]:
        return entries
    if deeds[0].verb is Verb.PICK:
        return [each for each in deeds if each.moment.action.next is None] or list(deeds)
    on_rows = [each for each in deeds if each.moment in picks]
    named: dict[str, list[Deed]] = defaultdict(list)
    keyed: dict[str, list[Deed]] = defaultdict(list)
    others = []
    for deed in (each for each in deeds if each.moment not in picks):
        if deed.verb is Verb.KEY:
            keyed[deed.name].append(deed)
        elif _has_words(deed):
            named[label(deed.name)].append(deed)
        elif deed.point:
            others.append(deed)
    ways = [max(named.values(), key=len, default=[]), max(keyed.values(), key=len, default=[])]
    # A link that bears the record's name has other words each time.
    others += [
        deed for alike in named.values() if len(alike) < OTHER_WAY_SHARE * len(deeds) for deed in alike
    ]
    ways += [on_rows, others]
    usual = (
        each for each in ways if each and len(each) >= max(OTHER_WAY_SHARE * len(deeds), min(2, len(deeds)))
    )
    return next(usual, list(deeds))


def _has_words(deed: Deed) -> bool:
    return len(label(deed.name)) > 1 and not deed.name.startswith("icon ")


def _add_action(step: Step, deeds: Sequence[Deed], rows: Listing | None) -> None:
    verbs, name = Counter(each.verb for each in deeds), mode(each.name for each in deeds)
    step.verb = (
        Verb.PICK if rows else Verb.TICK if 3 * verbs[Verb.TICK] > len(deeds) else verbs.most_common(1)[0][0]
    )
    step.commits = (
        not rows
        and fmean(
            each.moment.action.commits or each.verb in FIELD_VERBS or bool(each.decision) for each in deeds
        )
        >= 0.5
    )
    step.effect.next = mode(each.next for each in deeds)
    examples = _examples(deeds)
    if step.verb == Verb.KEY:
        step.keys = name
    elif rows:
        step.target.CopyFrom(Target(kind="row", listing=rows))
    elif examples:
        kind = _kind(step.verb, deeds)
        step.target.CopyFrom(targets.fit(kind, name * (kind in ("words", "input", "switch")), examples))
    else:
        step.target.name = name
    if step.target.kind:
        step.target.double_click = (
            mode(each.moment.action.view.event.type for each in deeds) == EVENT_TYPE_DOUBLE_CLICK
        )
    if step.verb in FIELD_VERBS:
        step.target.filled = fmean(_was_filled(each, deeds) for each in deeds) >= OTHER_WAY_SHARE
    elif step.verb == Verb.TICK:
        states = [
            targets.is_checked(each.after, box)
            for each in deeds
            if each.after
            for box in targets.find(step.target, each.after)
        ]
        step.verb = "untick" if states.count(False) > states.count(True) else step.verb
    elif not step.effect.next:
        _add_effect(
            step, [(each.moment.sight, each.after) for each in deeds if each.moment.sight and each.after]
        )
    _add_example(step, deeds)


def _add_effect(step: Step, pairs: Sequence[tuple[Sight, Sight]]) -> None:
    """From the screenshots before and after a step that stays on its screen."""
    new = Counter(key for before, after in pairs for key in after.labelled.keys() - before.labelled.keys())
    step.effect.labels.extend(
        sorted(key for key, count in new.items() if count >= max(2, targets.STEADY_SHARE * len(pairs)))
    )
    fewest = lowest([len(before.content ^ after.content) for before, after in pairs] or [0])
    if fewest > NOISE_CHANGES and not step.effect.labels:
        step.effect.changes = (fewest + 1) // 2


def _kind(verb: str, deeds: Sequence[Deed]) -> str:
    if verb in FIELD_VERBS:
        return "input"
    if verb == Verb.TICK:
        return "switch"
    if len({label(each.name) for each in deeds}) == 1 and _has_words(deeds[0]):
        return "words"
    aimed = [each.moment.action.view.target for each in deeds]
    return (
        "text"
        if 2 * sum(bool(each and each.hit and each.element.text) for each in aimed) > len(deeds)
        else "icon"
    )


def _was_filled(deed: Deed, alike: Sequence[Deed]) -> bool:
    """A dropdown's hint, such as `Select…`, is no value."""
    held = deed.moment.sight.text_at(deed.point) if deed.moment.sight and deed.point else None
    if not held or held.type not in INPUTS or len(fold(held.text)) < 2:
        return False
    return deed.verb is Verb.ENTER or fold(held.text) in {fold(each.value) for each in alike}


def _add_example(step: Step, deeds: Sequence[Deed]) -> None:
    """Tries the target on some deeds. It has a box only if it is mostly found where the operator clicked."""
    hits, misses = [], 0
    for deed in deeds[:: len(deeds) // TRIED_DEEDS + 1] if step.target.kind else ():
        if not ((sight := deed.moment.sight) and deed.point):
            continue
        if step.target.kind == "row":
            rows = listings.find(step.target.listing, sight)
            boxes = [
                row.click
                for row in rows
                if row.click and abs(centre(row.click)[1] - deed.point[1]) <= sight.em
            ]
            reach = sight.em if step.target.listing.icon else inf
        else:
            # The pointer may hide it, until it moves on.
            boxes = targets.find(step.target, sight) or (
                targets.find(step.target, deed.after) if deed.after and not deed.next else []
            )
            reach = targets.CLICK_EMS[0] * sight.em if step.target.kind == "input" else sight.em
        if (
            len(boxes) == 1
            and distance(boxes[0], deed.point) <= reach
            and distance(boxes[0], (boxes[0][0], deed.point[1])) <= sight.em
        ):
            hits.append(Mark(row=deed.moment.action.view.event.row, box=boxes[0]))
        else:
            misses += len(boxes) == 1
    is_found = misses < OTHER_WAY_SHARE * len(hits)
    step.example.CopyFrom(hits[0] if is_found else Mark(row=deeds[0].moment.action.view.event.row))


def _doubt(step: Step, deeds: Sequence[Deed], points: Mapping[str, DecisionPoint]) -> str:
    buttons = Counter(
        label(each.name)
        for each in deeds
        if each.verb is Verb.PRESS and each.moment.action.commits and _has_words(each)
    )
    if step.decision and points[step.decision].repeats:
        return "it is part of a loop"
    if (
        sum(count >= max(2, OTHER_WAY_SHARE * len(deeds)) for count in buttons.values()) > 1
        and not deeds[0].decision
    ):
        return "the operators pressed several buttons here, and nothing is known to say which"
    if step.entry.support and step.entry.support < transfers.SURE_SHARE * step.entry.cases:
        return f"its origin gives the value in only {step.entry.support} of {step.entry.cases} cases"
    if not deeds[0].moment.sight:
        return "the log has no screenshot of it"
    if not (step.keys or step.example.box):
        return "its target cannot be found again"
    return ""
