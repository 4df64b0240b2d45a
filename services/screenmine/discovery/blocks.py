"""Parts screenshots by the blocks of wording that come and go together."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from screenmine.discovery.views import View
from screenmine.layout.templates import SURE_VISITS

BLOCK_LABELS = 2
"""A screen may have no more of its own than two buttons, or a heading, which counts twice."""
TOGETHER = 0.75
"""Two labels are of one block if this share of the screenshots with either have both."""
MOST_LABELS = 400
"""The most frequent ones. With this bound, and that on the depth, the cost is linear."""
DEEPEST = 8


def parts(views: Sequence[View]) -> Iterator[list[int]]:
    """The indices of each part. Parts differ in a block, which may be data as well as another screen."""
    own = Counter(key for view in views for key in view.labels)
    listed = Counter(key for view in views for key in view.listed)
    keys = [key for key, count in own.most_common() if count >= max(SURE_VISITS, listed[key])]
    index = {key: column for column, key in enumerate(keys[:MOST_LABELS])}
    shown = np.zeros((len(views), len(index)), np.float32)
    for row, view in enumerate(views):
        shown[row, [index[key] for key in index.keys() & {*view.labels, *view.listed}]] = 1
    return _parted(shown, np.arange(len(views)), DEEPEST)


def _parted(shown: NDArray[np.float32], rows: NDArray[np.intp], depth: int) -> Iterator[list[int]]:
    holds = _best_block(shown[rows]) if depth else None
    if holds is None:
        yield rows.tolist()
    else:
        yield from _parted(shown, rows[holds], depth - 1)
        yield from _parted(shown, rows[~holds], depth - 1)


def _best_block(shown: NDArray[np.float32]) -> NDArray[np.bool_] | None:
    """Which screenshots show the block that tells the most labels."""
    counts = shown.sum(0)
    shown = shown[:, np.minimum(counts, len(shown) - counts) >= SURE_VISITS]
    counts, both = shown.sum(0), shown.T @ shown
    either_alone = counts + counts[:, None] - 2 * both
    # Labels that are nearly always there go together only if they are missing together.
    rarer = np.minimum(both, len(shown) - both - either_alone)
    blocks = rarer >= TOGETHER * (rarer + either_alone)
    sizes = blocks.sum(1)
    for best in np.argsort(-sizes * np.minimum(counts, len(shown) - counts), kind="stable"):
        holds: NDArray[np.bool_] = shown[:, blocks[best]].mean(1) > 0.5
        if sizes[best] >= BLOCK_LABELS and 0 < holds.sum() < len(holds):
            return holds
    return None
