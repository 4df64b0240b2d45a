"""The rules that an analyst states. They need no proof, only cases that bear them out."""

import math
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from screenmine.decisions import search
from screenmine.decisions.cells import Rows, Sample, is_ordered
from screenmine.decisions.flatten import condition_of
from screenmine.decisions.questions import Questions
from screenmine.decisions.tree import OPEN, Leaf, Node, Question, Split, ask
from screenmine.decisions.trust import trusted
from screenmine.decisions.words import of_rule
from screenmine.errors import InputError
from screenmine.v1.corrections_pb2 import StatedCondition, StatedRule
from screenmine.v1.table_pb2 import FEATURE_KIND_DATE, FEATURE_KIND_FLAG, Feature, Observation, Table

FEWEST_CASES, MOST_AGAINST = 2, 0.25
"""A rule is borne out by so many cases, if at most this share of those in which it holds go otherwise."""


class Tally(NamedTuple):
    """What the cases say of a stated rule."""

    text: str
    supporting: list[Observation]
    against: list[Observation]
    """It holds, and the operator went another way."""
    missed: list[Observation]
    """The operator took its branch, and it does not hold."""

    @property
    def is_borne_out(self) -> bool:
        holding = len(self.supporting) + len(self.against)
        return len(self.supporting) >= FEWEST_CASES and len(self.against) <= MOST_AGAINST * holding


def tally(table: Table, rule: StatedRule) -> Tally:
    """Raises InputError where a condition makes no sense."""
    tested = {each.feature for each in rule.when}
    return _tally(
        Sample(table.observations, [one for one in table.columns if one.feature.id in tested]), rule
    )


def borne_out(sample: Sample, rules: Iterable[StatedRule]) -> list[StatedRule]:
    def stands(rule: StatedRule) -> bool:
        try:
            return _tally(sample, rule).is_borne_out
        except InputError:
            return False

    return [*filter(stands, rules)]


def grower(sample: Sample, rules: Sequence[StatedRule], preferred: Container[str]) -> Callable[[Rows], Node]:
    """The latest rule comes first. Where none holds, the rules are learnt."""
    questions = Questions(
        sample, [at for at, each in enumerate(sample.columns) if each.feature.id in preferred]
    )

    def grow(rows: Rows, rules: Sequence[StatedRule] = rules) -> Node:
        if rules:
            split = _split(sample, rules[-1])
            return split._replace(no=grow(split.route(rows)[1], rules[:-1]))
        found, counts = search.explanations(questions, rows), sample.counts(rows)
        proven = found and found[0].bits_saved >= search.PROOF_BITS
        return trusted(sample, found[0].tree if proven else Leaf(counts.index(max(counts))), rows)

    return grow


def _tally(sample: Sample, rule: StatedRule) -> Tally:
    def listed(rows: Rows) -> list[Observation]:
        return [each for index, each in enumerate(sample.observations) if rows >> index & 1]

    split = _split(sample, rule)
    holds, taken = split.route(sample.rows)[0], sample.taken[sample.branches.index(rule.branch)]
    text = of_rule(condition_of(sample, question) for question in split.questions)
    return Tally(text, listed(holds & taken), listed(holds & ~taken), listed(taken & ~holds))


def _split(sample: Sample, rule: StatedRule) -> Split:
    if rule.branch not in sample.branches or not rule.when:
        raise InputError("A rule needs a condition, and a branch that some case takes.")
    return Split(
        tuple(_question(sample, each) for each in rule.when), Leaf(sample.branches.index(rule.branch)), OPEN
    )


def _question(sample: Sample, stated: StatedCondition) -> Question:
    if not (cells := sample.by_id.get(stated.feature)):
        raise InputError("No rule can test this field here.")
    feature, column = cells.feature, sample.columns.index(cells)
    if stated.operator not in (("above", "at most") if is_ordered(feature) else ("is", "is not")):
        raise InputError(f"{feature.subject} cannot be tested with '{stated.operator}'.")
    cut = (
        _threshold(feature, stated.value)
        if is_ordered(feature)
        else frozenset([_index(feature, stated.value)])
    )
    # An empty field is not the category. Whether it is above a number is not known.
    question = ask(sample, column, cut, False if cells.blank.any() and not is_ordered(feature) else None)
    return question.opposite() if stated.operator in ("is not", "at most") else question


def _threshold(feature: Feature, value: str) -> float:
    dated = feature.kind == FEATURE_KIND_DATE
    try:
        number = float((date.fromisoformat(value) - date(1970, 1, 1)).days if dated else value)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{feature.subject} needs {'a date such as 2026-03-02' if dated else 'a number'}.")
    return number


def _index(feature: Feature, value: str) -> int:
    names = ["no", "yes"] if feature.kind == FEATURE_KIND_FLAG else list(feature.categories)
    if value not in names:
        raise InputError(f"{feature.subject} is never '{value}'.")
    return names.index(value)
