"""ID3 (Quinlan 1986): split on the greatest information gain until the leaves are pure."""

from collections.abc import Sequence

from screenmine.decisions.cells import Rows, Sample
from screenmine.decisions.papers import greedy
from screenmine.decisions.papers.greedy import Groups, Tally
from screenmine.decisions.tree import Node


def grow(sample: Sample, rows: Rows) -> Node:
    return greedy.grow(sample, rows, _choose)


def _choose(tallies: Sequence[Tally]) -> tuple[Tally, Groups] | None:
    splits = [(*greedy.by_gain(tally), tally) for tally in tallies]
    if not splits:
        return None
    _, groups, tally = max(splits, key=lambda split: split[0])
    return tally, groups
