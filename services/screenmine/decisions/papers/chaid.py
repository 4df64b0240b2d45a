"""CHAID (Kass 1980): merge the values that do not differ, and split on the most significant column."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, stirling2

from screenmine.decisions.cells import Floats, Rows, Sample
from screenmine.decisions.papers import greedy
from screenmine.decisions.papers.greedy import Groups, Tally
from screenmine.decisions.tree import Node

# The customary level at which two groups stay apart and a node splits, and the customary deciles.
_ALPHA = 0.05
_BINS = 10


class Merged(NamedTuple):
    groups: Groups
    chi_square: float
    p: float
    """With Bonferroni's correction for the ways in which the groups could have been formed."""


def grow(sample: Sample, rows: Rows) -> Node:
    return greedy.grow(sample, rows, _choose)


def _choose(tallies: Sequence[Tally]) -> tuple[Tally, Groups] | None:
    # With a column for every position on a screen, most tallies are copies of one another.
    distinct = {(each.ordered, len(each.values), each.counts.tobytes()): each for each in reversed(tallies)}
    firsts = sorted(distinct.values(), key=lambda tally: tally.column)
    splits = [(merged, tally) for tally in firsts if (merged := merge(tally)).p <= _ALPHA]
    if not splits:
        return None
    merged, tally = min(splits, key=lambda split: (split[0].p, -split[0].chi_square))
    return tally, merged.groups


def merge(tally: Tally) -> Merged:
    """Merges the two most alike groups until all differ. A number's bins merge only with their
    neighbours, while blank floats: it may join any of them."""
    groups = _bins(tally) + [[place] for place in tally.blanks]
    start = len(groups)
    table = tally.grouped(groups)
    while len(groups) > 2:
        pairs = list(combinations(range(len(groups)), 2))
        if tally.ordered:
            floating = groups[-1] == tally.blanks
            runs = range(len(groups) - floating)
            pairs = [*pairwise(runs), *((run, len(runs)) for run in runs if floating)]
        _, p = _test(table[np.array(pairs)])
        if p.max() <= _ALPHA:
            break
        kept, gone = pairs[int(p.argmax())]
        groups[kept] += groups.pop(gone)
        table[kept] += table[gone]
        table = np.delete(table, gone, axis=0)
    chi_square, p = _test(table)
    return Merged(groups, float(chi_square), float(p) * _bonferroni(tally, start, len(groups)))


def _bins(tally: Tally) -> Groups:
    places = np.arange(len(tally.values))
    if not tally.ordered or len(places) <= _BINS:
        return [[place] for place in places.tolist()]
    sizes = tally.counts[places].sum(axis=1)
    deciles = (sizes.cumsum() - sizes / 2) * _BINS // sizes.sum()
    return [run.tolist() for run in np.split(places, np.flatnonzero(np.diff(deciles)) + 1)]


def _test(tables: Floats) -> tuple[Floats, Floats]:
    """Pearson's chi-square and its p-value, for tables of groups by branches in the last two axes."""
    by_branch = tables.sum(axis=-2, keepdims=True)
    expected = tables.sum(axis=-1, keepdims=True) * by_branch / by_branch.sum(axis=-1, keepdims=True)
    chi_square = ((tables - expected) ** 2 / np.where(expected > 0, expected, 1)).sum(axis=(-2, -1)).round(9)
    freedom = (tables.shape[-2] - 1) * ((by_branch > 0).sum(axis=(-2, -1)) - 1)
    return chi_square, chdtrc(np.maximum(freedom, 1), chi_square)


def _bonferroni(tally: Tally, values: int, groups: int) -> float:
    """Kass's count of the ways to merge so many values into so many groups."""
    if values == groups:
        return 1.0
    if not tally.ordered:
        return float(stirling2(values, groups))
    if tally.blanks:
        return math.comb(values - 2, groups - 2) + groups * math.comb(values - 2, groups - 1)
    return math.comb(values - 1, groups - 1)
