"""What the observations show of a rule: its support, exceptions, marked elements and gaps."""

import numpy as np

from screenmine.decisions.answers import check, check_rule, marks
from screenmine.decisions.cells import Cells, Mask, Sample
from screenmine.v1.decision_pb2 import Condition, Gap, Rule
from screenmine.wording import quantity

# Observations shown where a condition holds, and as many where it does not: enough to see what varies.
_SHOWN = 4


def supporting(sample: Sample, rule: Rule) -> Mask:
    taken: Mask = sample.labels == sample.branches.index(rule.branch)
    return taken & check_rule(rule, sample.by_id, sample.size).holds


def substantiate(sample: Sample, bare: Rule) -> Rule:
    """A copy of a tree's rule, with all that the routine must not keep."""
    rule = Rule()
    rule.CopyFrom(bare)
    taken = sample.labels == sample.branches.index(rule.branch)
    otherwise = ~taken & (sample.labels >= 0)
    holds = check_rule(rule, sample.by_id, sample.size).holds
    rule.exceptions.extend(sample.observations[i] for i in np.flatnonzero(holds & otherwise).tolist())
    for condition in rule.conditions:
        deciding = check_rule(rule, sample.by_id, sample.size, but=condition.feature).holds
        mark(sample, condition, deciding & taken, deciding & otherwise)
        condition.gaps.extend(_gaps(condition, sample.by_id[condition.feature], deciding))
    return rule


def mark(sample: Sample, condition: Condition, best_holding: Mask, best_failing: Mask) -> None:
    """Adds evidence from observations spread over the recording, from the best ones while they last."""
    cells = sample.by_id[condition.feature]
    marked = np.zeros(sample.size, np.bool_)
    marked[: len(cells.column.marks)] = [bool(cell.marks) for cell in cells.column.marks]
    outcome = check(condition, cells)
    for holds, among, best in (True, outcome.holds, best_holding), (False, outcome.fails, best_failing):
        shown = _spread(marked & among & best) + _spread(marked & among & ~best)
        for index in shown[:_SHOWN]:
            condition.evidence.extend(marks(cells, index, sample.observations[index], holds))


def _spread(mask: Mask) -> list[int]:
    indices: list[int] = np.flatnonzero(mask).tolist()
    return indices[:: max(len(indices) // _SHOWN, 1)]


def _gaps(condition: Condition, cells: Cells, deciding: Mask) -> list[Gap]:
    gaps = []
    values = cells.values[deciding]
    for _, threshold in condition.interval.ListFields():
        below, above = values[values <= threshold], values[values > threshold]
        if len(below) and len(above):
            low, high = float(below.max()), float(above.min())
            ends = " and ".join(quantity(cells.feature, end) for end in (low, high))
            gaps.append(Gap(low=low, high=high, text=f"no deciding case lies between {ends}"))
    return gaps
