"""Applies rules to a table."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from screenmine.decisions.cells import Cells, Ints, Mask
from screenmine.v1 import decision_pb2, table_pb2
from screenmine.v1.decision_pb2 import Answer, Condition, Evidence, Rule, Tree
from screenmine.v1.table_pb2 import Column, Observation, Table

_REASONS = {
    table_pb2.SIGHT_UNSEEN: (decision_pb2.REASON_UNSEEN, "{} was not seen"),
    table_pb2.SIGHT_UNREAD: (decision_pb2.REASON_UNREAD, "{} could not be read"),
    table_pb2.SIGHT_UNKNOWN: (decision_pb2.REASON_UNKNOWN, "{} shows a value that no mined case showed"),
    table_pb2.SIGHT_BLANK: (decision_pb2.REASON_BLANK, "{} is blank, and no mined case shows what follows"),
}


class Outcome(NamedTuple):
    """Where a condition or rule holds, and where it fails. Where a cell is unknown it may do neither."""

    holds: Mask
    fails: Mask


def check(condition: Condition, cells: Cells) -> Outcome:
    seen = cells.seen
    match condition.WhichOneof("values"):
        case "flag":
            holds = cells.values == condition.flag
        case "categories":
            names = set(condition.categories.names)
            holds = np.isin(
                cells.values, [i for i, name in enumerate(cells.feature.categories) if name in names]
            )
        case "interval":
            span = condition.interval
            holds = cells.values > span.above if span.HasField("above") else seen
            holds = holds & (cells.values <= span.at_most) if span.HasField("at_most") else holds
        case _:
            holds = np.zeros_like(seen)
    fails = seen & ~holds
    if not condition.HasField("blank"):
        return Outcome(holds, fails)
    return Outcome(holds | cells.blank, fails) if condition.blank else Outcome(holds, fails | cells.blank)


def check_rule(rule: Rule, columns: Mapping[str, Cells], size: int, but: str = "") -> Outcome:
    """Checks all of a rule's conditions, or all but the one on a feature."""
    holds, fails = np.ones(size, np.bool_), np.zeros(size, np.bool_)
    for condition in rule.conditions:
        if condition.feature != but:
            outcome = check(condition, columns[condition.feature])
            holds &= outcome.holds
            fails |= outcome.fails
    return Outcome(holds, fails)


def first_rules(tree: Tree, columns: Mapping[str, Cells], size: int) -> Ints:
    """For each observation, the number of the first rule that holds, or -1."""
    first = np.full(size, -1, np.intp)
    for number, rule in enumerate(tree.rules):
        first[(first < 0) & check_rule(rule, columns, size).holds] = number
    return first


def marks(cells: Cells, index: int, observation: Observation, holds: bool) -> Iterator[Evidence]:
    for mark in cells.column.marks[index].marks if cells.column.marks else ():
        yield Evidence(row=mark.row, box=mark.box, holds=holds, case=observation.case)


def apply(tree: Tree, table: Table) -> list[Answer]:
    """For each observation, the branch and the rule that gives it, or the reason why there is none."""
    size = len(table.observations)
    given = {column.feature.id: column for column in table.columns}
    unseen = Column(values=[np.nan] * size, sights=[table_pb2.SIGHT_UNSEEN] * size)
    columns = {f.id: Cells.of(given.get(f.id, unseen)).known_to(f) for f in tree.features}
    doubts = _doubts(tree, columns, size)

    answers = []
    for index, number in enumerate(first_rules(tree, columns, size).tolist()):
        if number >= 0:
            answer = Answer(branch=tree.rules[number].branch, rule=tree.rules[number])
            for condition in answer.rule.conditions:
                cells = columns[condition.feature]
                condition.evidence.extend(marks(cells, index, table.observations[index], holds=True))
        elif index in doubts:
            answer = _refusal(doubts[index], index)
        else:
            text = "no rule is known for such a case" if tree.rules else "the decision is unexplained"
            answer = Answer(reason=decision_pb2.REASON_UNEXPLAINED, reason_text=text)
        answers.append(answer)
    return answers


def _doubts(tree: Tree, columns: Mapping[str, Cells], size: int) -> dict[int, Cells]:
    """By observation, the first column without which it cannot be told whether some rule holds."""
    doubts: dict[int, Cells] = {}
    for rule in tree.rules:
        possible = ~check_rule(rule, columns, size).fails
        for condition in rule.conditions:
            cells = columns[condition.feature]
            for index in np.flatnonzero(possible & ~check(condition, cells).holds).tolist():
                doubts.setdefault(index, cells)
    return doubts


def _refusal(cells: Cells, index: int) -> Answer:
    reason, text = _REASONS.get(cells.column.sights[index], _REASONS[table_pb2.SIGHT_UNKNOWN])
    return Answer(reason=reason, reason_text=text.format(cells.feature.subject), feature=cells.feature.id)
