"""Takes from earlier screenshots every element whose pixels are seen again, in place or moved."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from screenmine.crops import MARGIN
from screenmine.detection import cells
from screenmine.detection.boxes import Boxes, Mask, Pixels, areas, shared_areas
from screenmine.detection.cells import CELL, Hashes
from screenmine.v1.crops_pb2 import CROP_KIND_UNSPECIFIED, CROP_KIND_WIDGET

MOST_SOURCES = 6
"""Earlier screenshots that one screenshot draws on, for each movement."""
FEWEST_CELLS = 3
"""Detecting in fewer cells is quicker than drawing on one more screenshot."""
FEWEST_MOVED_CELLS = 100
"""Detecting in fewer cells is quicker than following a movement."""
MOST_MOVEMENTS = 3
PROBES = 24
"""Places at which new pixels are looked up, to learn how far they have moved."""


class Elements(NamedTuple):
    boxes: Boxes
    kinds: NDArray[np.int64]
    crops: NDArray[np.int64]

    def only(self, chosen: Mask) -> "Elements":
        return Elements(self.boxes[chosen], self.kinds[chosen], self.crops[chosen])

    def plus(self, others: "Elements") -> "Elements":
        return Elements(*map(np.concatenate, zip(self, others, strict=True)))

    def repeats(self, boxes: Boxes, kinds: NDArray[np.int64]) -> Mask:
        """For each box, which of these elements are the same thing, or a part or the whole of it."""
        sizes = areas(boxes)[:, None], areas(self.boxes)
        # Where kinds are not known, a small box within a large one may be the text of a control.
        least = np.where(self.kinds == CROP_KIND_UNSPECIFIED, np.maximum(*sizes), np.minimum(*sizes)) / 2
        return np.asarray((shared_areas(boxes, self.boxes) > least) & np.equal.outer(kinds, self.kinds))


NOTHING = Elements(np.empty((0, 4), np.int64), np.empty(0, np.int64), np.empty(0, np.int64))


@dataclass
class Recalled:
    hashes: Hashes
    elements: Elements
    new: Mask
    """The cells that may hold other elements than these."""


class Memory:
    """The screenshots of one size so far. It keeps their hashes and elements, and no pixels."""

    def __init__(self) -> None:
        self._hashes = np.empty((0, 0), np.uint64)
        self._screens: list[tuple[Elements, Boxes]] = []
        self._places: dict[int, tuple[int, int] | None] = {}

    def recall(self, image: Pixels) -> Recalled:
        hashes = cells.hashes(image)
        recalled = Recalled(hashes, NOTHING, cells.busy(image, hashes))
        if self._screens:
            self._draw(recalled, hashes, 0, 0)
            for right, down in self._movements(image, recalled.new):
                if np.count_nonzero(recalled.new) >= FEWEST_MOVED_CELLS:
                    self._draw(recalled, cells.moved_hashes(image, right, down, hashes.shape), right, down)
        return recalled

    def keep(self, recalled: Recalled, elements: Elements) -> None:
        count = len(self._screens)
        if count == self._hashes.shape[1]:
            grown = np.zeros((recalled.hashes.size, 2 * count + 16), np.uint64)
            grown[: len(self._hashes), :count] = self._hashes
            self._hashes = grown
        self._hashes[:, count] = recalled.hashes.ravel()
        self._screens.append((elements, _depended_on(elements)))
        places = (np.argwhere(recalled.new) * CELL).tolist()
        for value, (top, left) in zip(recalled.hashes[recalled.new].tolist(), places, strict=True):
            # A cell seen in two places, such as a piece of a rule, tells nothing of a movement.
            self._places[value] = (left, top) if self._places.get(value, (left, top)) == (left, top) else None

    def _draw(self, recalled: Recalled, hashes: Hashes, right: int, down: int) -> None:
        """Draws, one after another, on the screenshots that agree with most of what is still new."""
        rows, columns = np.nonzero(recalled.new)
        corners = np.column_stack([columns, rows]) * CELL - (right, down)
        spans = cells.spans(np.hstack([corners, corners + CELL]))
        inside = (spans[:, :2] >= 0).all(1) & (spans[:, 2:] <= hashes.shape[::-1]).all(1)
        rows, columns, spans = rows[inside], columns[inside], spans[inside]
        earlier = spans[:, 1] * hashes.shape[1] + spans[:, 0]
        # Latest first: among equals, the latest is the likeliest to agree round these cells too.
        agree = (self._hashes[earlier, : len(self._screens)] == hashes.ravel()[earlier, None])[:, ::-1]
        spent = np.zeros(len(self._screens), bool)
        for _ in range(MOST_SOURCES):
            gains = np.where(spent, 0, agree.sum(0, np.int32))
            if gains.max() < FEWEST_CELLS:
                break
            spent[best := gains.argmax()] = True
            unsettled = self._take(recalled, len(self._screens) - 1 - int(best), hashes, right, down)
            left = cells.touch(spans, unsettled)
            recalled.new[rows[~left], columns[~left]] = False
            rows, columns, spans, agree = rows[left], columns[left], spans[left], agree[left]

    def _take(self, recalled: Recalled, index: int, hashes: Hashes, right: int, down: int) -> Mask:
        """Takes the intact elements of an earlier screenshot, and gives the cells that it leaves open."""
        elements, depended_on = self._screens[index]
        changed: Mask = self._hashes[:, index].reshape(hashes.shape) != hashes
        intact = ~cells.touch(depended_on, changed)
        if right or down:
            # The edge of the screen may have cut off what is now seen whole.
            intact &= (depended_on[:, :2] >= 0).all(1) & (depended_on[:, 2:] < hashes.shape[::-1]).all(1)
        moved = elements._replace(boxes=elements.boxes + np.array([right, down, right, down]))
        taken = moved.only(intact & cells.touch(cells.spans(moved.boxes), recalled.new))
        repeated = recalled.elements.repeats(taken.boxes, taken.kinds).any(1)
        recalled.elements = recalled.elements.plus(taken.only(~repeated))
        for left, top, right_end, bottom in cells.spans(elements.boxes[~intact]).tolist():
            changed[top:bottom, left:right_end] = True
        return changed

    def _movements(self, image: Pixels, new: Mask) -> list[tuple[int, int]]:
        """Lays a cell at every pixel round a few new ones: one of those may lie as an earlier cell did."""
        corners = np.argwhere(new[:-2, :-2]) * CELL
        if len(corners) < FEWEST_MOVED_CELLS:
            return []
        probes = corners[np.linspace(0, len(corners) - 1, PROBES, dtype=int)].tolist()
        side = 2 * CELL - 1
        laid = cells.sliding_hashes(
            np.stack([image[top : top + side, left : left + side] for top, left in probes])
        )
        votes: Counter[tuple[int, int]] = Counter()
        for (top, left), values in zip(probes, laid.reshape(PROBES, -1).tolist(), strict=True):
            for value in sorted(self._places.keys() & values):
                if (place := self._places[value]) and values.count(value) == 1:
                    down, right = divmod(values.index(value), CELL)
                    votes[left + right - place[0], top + down - place[1]] += 1
        del votes[0, 0]
        fewest = max(2, PROBES * FEWEST_MOVED_CELLS / len(corners) / 2)
        return [movement for movement, count in votes.most_common(MOST_MOVEMENTS) if count >= fewest]


def _depended_on(elements: Elements) -> Boxes:
    """The cells that each element depends on: those of its crop, and those where a line could go on."""
    heights = elements.boxes[:, 3] - elements.boxes[:, 1]
    beside = np.where(elements.kinds == CROP_KIND_WIDGET, MARGIN, np.clip(heights, 2 * MARGIN, 2 * CELL))
    above = np.full_like(beside, MARGIN)
    return cells.spans(elements.boxes + np.column_stack([-beside, -above, beside, above]))
