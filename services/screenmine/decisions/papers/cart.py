"""CART (Breiman and others 1984), by scikit-learn with its default settings."""

import math

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from screenmine.decisions.cells import Cells, Floats, Mask, Rows, Sample, is_ordered, to_mask
from screenmine.decisions.papers.greedy import MOST_DEPTH
from screenmine.decisions.thresholds import threshold
from screenmine.decisions.tree import OPEN, Cut, Leaf, Node, Split, ask


def grow(sample: Sample, rows: Rows) -> Node:
    members = to_mask(rows, sample.size)
    inputs: list[tuple[int, int | None]] = []
    encoded = []
    for column, cells in enumerate(sample.columns):
        for category, values in _encode(cells, members).items():
            inputs.append((column, category))
            encoded.append(values)
    if not inputs:
        return OPEN
    matrix = np.column_stack(encoded)
    model = DecisionTreeClassifier(max_depth=MOST_DEPTH, random_state=0).fit(matrix, sample.labels[members])
    fitted, reaching = model.tree_, model.decision_path(matrix).toarray().T.astype(np.bool_)

    def convert(node: int) -> Node:
        left, right = fitted.children_left[node], fitted.children_right[node]
        if left == right:
            return Leaf(int(model.classes_[fitted.value[node].argmax()]))
        column, category = inputs[fitted.feature[node]]
        cells, ranks = sample.columns[column], matrix[:, fitted.feature[node]]
        cut: Cut
        if np.isnan(ranks[reaching[right]]).all():
            cut = math.inf if category is None else frozenset()
        elif category is None:
            low, high = np.nanmax(ranks[reaching[left]]), np.nanmin(ranks[reaching[right]])
            cut = threshold(cells.feature, *_distinct(cells, members)[[int(low), int(high)]].tolist())
        else:
            cut = frozenset([category])
        blank = not fitted.missing_go_to_left[node] if cells.blank[members][reaching[node]].any() else None
        return Split((ask(sample, column, cut, blank),), convert(right), convert(left))

    return convert(0)


def _distinct(cells: Cells, members: Mask) -> Floats:
    return np.unique(cells.values[members & cells.seen])


def _encode(cells: Cells, members: Mask) -> dict[int | None, Floats]:
    """A number as its ranks, which scikit-learn's single precision keeps apart, and a category as one
    flag for each value. Blank is scikit-learn's missing value, and an unknown cell takes the median."""
    distinct, seen = _distinct(cells, members), cells.seen[members]
    if not seen.any():
        return {}
    ranks = distinct.searchsorted(cells.values[members])
    inputs: dict[int | None, Floats] = {None: ranks.astype(np.float64)}
    if not is_ordered(cells.feature):
        flagged = range(len(distinct) == 2, len(distinct))
        inputs = {int(distinct[rank]): (ranks == rank).astype(np.float64) for rank in flagged}
    filler = {key: np.sort(values[seen])[seen.sum() // 2] for key, values in inputs.items()}
    blank = cells.blank[members]
    return {
        key: np.where(seen, values, np.where(blank, np.nan, filler[key])) for key, values in inputs.items()
    }
