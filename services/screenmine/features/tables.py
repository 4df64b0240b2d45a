"""The labelled table of a decision point: all that had been seen when the choice was made."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import groupby
from math import isnan, nan

import numpy as np

from screenmine.features import comparisons, logged
from screenmine.features.extractors import UNSTEADY_BITS
from screenmine.features.fields import UNMARKED
from screenmine.layout.elements import INPUTS
from screenmine.v1.process_pb2 import Case, DecisionPoint, Discovery, Process
from screenmine.v1.table_pb2 import (
    FEATURE_KIND_DATE,
    FEATURE_KIND_NUMBER,
    FEATURE_KIND_TEXT,
    SIGHT_BLANK,
    SIGHT_UNREAD,
    SIGHT_UNSEEN,
    Column,
    Feature,
    Observation,
    Table,
)

SEEN_SHARE = 0.2
"""What the operator sees in no more than this share of the cases is not what decides them."""
PLAIN_BITS = 1.5
DRIFT_CASES, DRIFT_SHARE = 20, 1 / 3
"""Over so many cases, a driver changes more than this share as often as in a random order."""
_DOUBT = {SIGHT_UNREAD: 1, SIGHT_UNSEEN: 2}


def tabulate(
    decision: str, discovery: Discovery, tables: Mapping[str, Table], wanted: Sequence[Feature] | None = None
) -> Table:
    """Given `wanted`, the table has just those columns, and also the choices that are still to be made."""
    point = next(each for each in discovery.process.decision_points if each.id == decision)
    observations, seen = [], []
    for observation, latest in _passes(decision, discovery):
        if observation.branch or wanted is not None:
            observations.append(observation)
            seen.append(latest)
    needed = {
        name for each in wanted or () for name in (each.id, each.comparison.left, each.comparison.right)
    }
    columns = {}
    for activity in (each.id for each in discovery.process.activities):
        visited = sum(activity in latest for latest in seen) > SEEN_SHARE * len(seen)
        if activity in tables and (wanted is not None or (visited and (point.tentative or not point.detour))):
            number_of = {each.row: number for number, each in enumerate(tables[activity].observations)}
            picks = [
                [number_of[row] for row in latest.get(activity, ()) if row in number_of] for latest in seen
            ]
            for column in tables[activity].columns:
                if column.feature.id in needed if wanted is not None else _may_drive(column.feature, point):
                    columns[column.feature.id] = _picked(column, picks)

    if wanted is None:
        columns = logged.without_copies(
            {name: each for name, each in columns.items() if _is_seen(each) and not _drifts(each)}
        )
        digits = {each.feature.sources[0].field for each in columns.values() if _holds_lone_digits(each)}
        for column in columns.values():
            _doubt_blanks(column, digits)
            if SIGHT_BLANK not in column.sights and not column.feature.id.endswith(("/filled", "/shown")):
                # The caption is always there in this routine, whatever else the screen is used for.
                column.feature.extra_bits -= column.feature.sources[0].optional_bits
        _tell_apart([column.feature for column in columns.values()], discovery)
        plain = [column.feature for column in columns.values() if column.feature.kind != FEATURE_KIND_TEXT]
        wanted = [*plain, *comparisons.propose(list(columns.values()))]
    table = Table(decision=decision, observations=observations, tentative=_may_be_a_habit(point))
    for feature in wanted:
        compared = feature.HasField("comparison")
        table.columns.append(comparisons.compute(feature, columns) if compared else columns[feature.id])
        table.columns[-1].feature.CopyFrom(feature)
    return table


def _may_drive(feature: Feature, point: DecisionPoint) -> bool:
    """Whatever tells how far the operator has come would explain a habit, so only a plain field may."""
    return feature.extra_bits < (PLAIN_BITS if _may_be_a_habit(point) else UNSTEADY_BITS)


def _may_be_a_habit(point: DecisionPoint) -> bool:
    """A field that every case fills is no habit, though its values may be mere remarks."""
    return point.tentative and not (point.field and all(branch.actions for branch in point.branches))


def _is_seen(column: Column) -> bool:
    return sum(sight not in _DOUBT for sight in column.sights[:]) > SEEN_SHARE * len(column.sights)


def _drifts(column: Column) -> bool:
    """Whether something with no caption tells the time or the operator, as a clock or a window's size does.

    What belongs to the record is as unlike that of the case before as that of any other.
    """
    if column.feature.extra_bits < PLAIN_BITS or not column.feature.sources[0].type:
        return False
    values = np.array(column.values[:])
    if len(values := values[~np.isnan(values)]) < DRIFT_CASES:
        return False
    if column.feature.kind in (FEATURE_KIND_NUMBER, FEATURE_KIND_DATE):
        values = np.sign(values - np.median(values))
    chance = 1 - np.square(np.unique(values, return_counts=True)[1] / len(values)).sum()
    return bool(np.mean(values[1:] != values[:-1]) < DRIFT_SHARE * chance)


def _holds_lone_digits(column: Column) -> bool:
    seen = [value for value in column.values if not isnan(value)]
    lone = sum(value in range(10) for value in seen)
    in_input = column.feature.sources[0].type in INPUTS and column.feature.id.endswith("/number")
    return in_input and 2 * lone > len(seen)


def _doubt_blanks(column: Column, digits: Container[str]) -> None:
    """A blank was overlooked if that is rare, if no caption shows its place, or among lone `digits`."""
    sights, feature = column.sights[:], column.feature
    seldom = sights.count(SIGHT_BLANK) < SEEN_SHARE * len(sights) / 2
    overlooked = feature.sources[0].field in digits
    if overlooked and feature.presence:
        column.sights[:] = [
            sight if value else SIGHT_UNREAD for sight, value in zip(sights, column.values, strict=True)
        ]
    elif feature.sources[0].type and (seldom or overlooked or feature.extra_bits >= PLAIN_BITS):
        column.sights[:] = [SIGHT_UNREAD if sight == SIGHT_BLANK else sight for sight in sights]


def _passes(decision: str, discovery: Discovery) -> Iterator[tuple[Observation, dict[str, list[int]]]]:
    """Each time the decision was due, with the visits to each screen that showed its record, the best first.

    The latest visit is the best, unless the operator had by then entered something on an earlier one. A
    screen that is seen on each pass of a loop tells nothing about the next pass.
    """
    cases = [case for case in discovery.cases if any(visit.decision == decision for visit in case.visits)]
    looped = _in_the_loop(decision, cases, discovery.process)
    for case in cases:
        seen: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        edited: set[tuple[int, str]] = set()
        for (record, activity), stay in groupby(case.visits, lambda visit: (visit.record, visit.activity)):
            spoilt = (record, activity) in edited
            for visit in stay:
                rows = seen[record][activity]
                rows.insert(len(rows) if spoilt else 0, visit.rows[-1])
                if visit.edited:
                    edited.add((record, activity))
                if visit.decision == decision:
                    observation = Observation(row=visit.rows[-1], branch=visit.branch, case=case.id)
                    yield observation, {name: list(each) for name, each in seen[record].items() if each}
                    for name in looped:
                        seen[record][name].clear()
                        edited.discard((record, name))


def _in_the_loop(decision: str, cases: Sequence[Case], process: Process) -> set[str]:
    """The screen of the decision, and those that are visited between two passes.

    A new case may lack the screenshot that would show this. So a screen counts too if it was visited, when
    mined, about once for each pass and not once for each case.
    """
    point = next(each for each in process.decision_points if each.id == decision)
    stays = {each.id: max((one.visits for one in each.templates), default=0) for each in process.activities}
    start = next((each.activity for each in process.openings if each.routine == point.routine), process.start)
    once, each_pass = stays.get(start, 0), stays[point.activity]
    looped = {name for name, count in stays.items() if point.repeats and once < each_pass < 2 * count - once}
    for case in cases:
        passes = [at for at, visit in enumerate(case.visits) if visit.decision == decision]
        looped.update(visit.activity for visit in case.visits[passes[0] : passes[-1] + 1] if len(passes) > 1)
    return looped


def _picked(column: Column, picks: Sequence[Sequence[int]]) -> Column:
    """Each cell from the first of its visits on which it was read."""
    values, sights, marks = column.values[:], column.sights[:], column.marks
    found = [min(each, key=lambda at: _DOUBT.get(sights[at], 0), default=None) for each in picks]
    return Column(
        feature=column.feature,
        values=[nan if at is None else values[at] for at in found],
        sights=[SIGHT_UNSEEN if at is None else sights[at] for at in found],
        marks=[UNMARKED if at is None else marks[at] for at in found],
    )


def _tell_apart(features: Sequence[Feature], discovery: Discovery) -> None:
    """Adds the screen's name to a caption that several screens have."""
    names = {each.id: each.name for each in discovery.process.activities}
    screens = Counter(
        caption for caption, _ in {(each.sources[0].caption, each.sources[0].activity) for each in features}
    )
    for feature in features:
        source = feature.sources[0]
        if source.caption and screens[source.caption] > 1:
            quoted = f"'{source.caption}'"
            for words in ("subject", "when_true", "when_false"):
                setattr(
                    feature,
                    words,
                    getattr(feature, words).replace(quoted, f"{quoted} ({names[source.activity]})", 1),
                )
