"""Finds the conditions that would explain the observations as well as those in the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from screenmine.decisions import evidence
from screenmine.decisions.answers import check, check_rule
from screenmine.decisions.cells import Mask, Rows, Sample, fields_of, to_mask, to_rows
from screenmine.decisions.flatten import condition_of
from screenmine.decisions.questions import Questions
from screenmine.v1.decision_pb2 import Condition, Rival, Rule, Tree

# Rivals listed for one condition, the plainest first. More say only that cases are too few.
_LISTED = 3
# The share of the deciding observations in which a rival may be unknown, as by a misreading.
_MOST_UNKNOWN = 0.1


@dataclass
class _Use:
    """A condition, standing also for its opposite, and the observations in which either decides."""

    rule: Rule
    condition: Condition
    holds: Mask
    fails: Mask
    deciding: Mask


def find(questions: Questions, tree: Tree) -> list[Rival]:
    uses = _uses(questions.sample, tree)
    return [rival for use in uses for rival in islice(_rivals(questions, use), _LISTED)]


def _uses(sample: Sample, tree: Tree) -> list[_Use]:
    uses: dict[tuple[str, frozenset[Rows]], _Use] = {}
    for rule in tree.rules:
        for condition in rule.conditions:
            holds, fails = check(condition, sample.by_id[condition.feature])
            deciding = check_rule(rule, sample.by_id, sample.size, but=condition.feature).holds
            key = condition.feature, frozenset([to_rows(holds), to_rows(fails)])
            uses.setdefault(key, _Use(rule, condition, holds, fails, deciding)).deciding |= deciding
    return list(uses.values())


def _rivals(questions: Questions, use: _Use) -> Iterator[Rival]:
    sample = questions.sample
    holds, fails = to_rows(use.holds & use.deciding), to_rows(use.fails & use.deciding)
    if not holds or not fails:
        return
    met = [fields_of(sample.by_id[use.condition.feature].feature)]
    for question in questions.all((holds, fails)):
        question = question.opposite() if question.yes & fails else question
        agreeing = (question.yes & holds | question.no & fails).bit_count()
        fields = fields_of(sample.columns[question.column].feature)
        if question.yes & fails or question.no & holds or fields in met:
            continue
        if agreeing >= (1 - _MOST_UNKNOWN) * (holds | fails).bit_count():
            met.append(fields)
            condition = condition_of(sample, question)
            evidence.mark(sample, condition, to_mask(holds, sample.size), to_mask(fails, sample.size))
            denial = condition_of(sample, question.opposite())
            yield Rival(
                feature=use.condition.feature,
                instead_of=use.condition.text,
                condition=condition,
                telling_case=f"a case in which {use.rule.text}, but {denial.text}",
            )
