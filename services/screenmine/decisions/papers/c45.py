"""C4.5 (Quinlan 1993): gain ratio, thresholds, unknown values shared out, and pessimistic pruning."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import betaincinv

from screenmine.decisions.cells import Floats, Rows, Sample
from screenmine.decisions.papers import greedy
from screenmine.decisions.papers.greedy import Groups, Tally
from screenmine.decisions.tree import Node

# C4.5's defaults: the observations that at least two ways of a split must have, and the confidence
# level of a leaf's pessimistic error rate.
_LEAST = 2
_CONFIDENCE = 0.25


def grow(sample: Sample, rows: Rows) -> Node:
    return greedy.grow(sample, rows, _choose, _pessimistic_errors)


def _choose(tallies: Sequence[Tally]) -> tuple[Tally, Groups] | None:
    gains, ratios, splits = [], [], []
    for tally in tallies:
        gain, groups = greedy.by_gain(tally, _LEAST)
        sizes = np.append(tally.grouped(groups).sum(axis=1), tally.unknown)
        if tally.ordered and len(tally.values) > 1:
            # Release 8 charges a number for its choice of thresholds.
            gain -= math.log2(len(tally.values) - 1) / sizes.sum()
        if gain > 0 and np.count_nonzero(sizes[:-1] >= _LEAST) >= 2:
            gains.append(gain)
            ratios.append(gain * sizes.sum() / greedy.information(sizes))
            splits.append((tally, groups))
    if not splits:
        return None
    # A split that peels off a few observations has a high ratio and little gain.
    eligible = np.array(gains) >= min(float(np.mean(gains)), max(gains))
    return splits[int((np.round(ratios, 9) * eligible).argmax())]


def _pessimistic_errors(counts: Floats) -> float:
    right = counts.max()
    return float(counts.sum() * betaincinv(counts.sum() - right + 1, right, 1 - _CONFIDENCE))
