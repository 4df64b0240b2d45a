"""Tells how far a window has moved or a page has scrolled, in the way that rsync finds a moved block."""

from collections import Counter

import numpy as np

from screenmine.detection import cells
from screenmine.detection.boxes import Mask, Pixels
from screenmine.detection.cells import CELL, Hashes

FEWEST_MOVED_CELLS = 120
"""Detecting in fewer cells is quicker than following a movement."""
MOST_MOVEMENTS = 2
PROBES = 16
"""Places at which the new pixels are looked up."""
MOST_LANDMARKS = 250_000
"""About 50 MB. Only a video, in which every cell is always new, gets this far."""
FILTER_BITS = 20
"""Of a hash. They spare nearly all look-ups in the table of landmarks."""


class Landmarks:
    """Where each cell was when it was new."""

    def __init__(self) -> None:
        self._places: dict[int, list[int] | None] = {}
        self._filter = np.zeros(2**FILTER_BITS, bool)

    def add(self, hashes: Hashes, new: Mask) -> None:
        if len(self._places) > MOST_LANDMARKS:
            self._places.clear()
        values = hashes[new]
        self._filter[values >> np.uint64(64 - FILTER_BITS)] = True
        for value, place in zip(values.tolist(), (np.argwhere(new) * CELL).tolist(), strict=True):
            # A cell seen in two places, such as a piece of a rule, tells nothing of a movement.
            if self._places.setdefault(value, place) != place:
                self._places[value] = None

    def movements(self, image: Pixels, hashes: Hashes, new: Mask) -> list[tuple[int, int]]:
        """Pixels to the right and down. A cell is laid at every pixel of a few patches, and looked up."""
        corners = np.argwhere(new[:-2, :-2])
        if len(corners) < FEWEST_MOVED_CELLS:
            return []
        # A probe on a rule or on a repeated word would be wasted.
        _, first, counts = np.unique(hashes[:-2, :-2][new[:-2, :-2]], return_index=True, return_counts=True)
        probes = corners[first[np.argsort(counts, kind="stable")[:PROBES]]] * CELL
        side = 2 * CELL - 1
        patches = np.stack([image[top : top + side, left : left + side] for top, left in probes.tolist()])
        laid = cells.sliding_hashes(patches)
        # Plain colours and straight rules fit all along themselves.
        distinct = (laid != np.roll(laid, 1, 1)) & (laid != np.roll(laid, 1, 2))
        probe, down, right = np.nonzero(distinct & self._filter[laid >> np.uint64(64 - FILTER_BITS)])
        places = (probes[probe] + np.column_stack([down, right])).tolist()
        votes = Counter(
            (left - was[1], top - was[0])
            for value, (top, left) in zip(laid[probe, down, right].tolist(), places, strict=True)
            if (was := self._places.get(value))
        )
        del votes[0, 0]
        return [movement for movement, number in votes.most_common(MOST_MOVEMENTS) if number > 1]
