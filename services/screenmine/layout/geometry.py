"""What stands beside what on one screenshot."""

import re
from bisect import bisect
from functools import cached_property, lru_cache
from itertools import chain, count
from math import inf
from statistics import median

import numpy as np
from numpy.typing import NDArray

from screenmine.layout.elements import INPUTS, LABELLED, LINES, WORDED, Element, distance
from screenmine.layout.labels import is_address, label

NONE = -1
"""The index of a neighbour that is not there."""

# Lengths are in ems, the size of the screenshot's ordinary text, so they hold at any display scale.
USUAL_EM_PIXELS = 13.0
OVERLAP_EMS = 0.3
"""How far the boxes of neighbours may overlap, since a detector's boxes are not exact."""
ALIGNED_EMS = 0.5
LEVEL_EMS = 0.4
"""Elements whose middles are this close were laid out together."""
ROW_GAP_EMS = 3.0
"""The widest gap between the rows of a list."""
HEADING_EMS, HEADING_WIDTH = 1.2, 1.08
TABLE_ROWS, TABLE_COLUMNS = 5, 3
"""From this size on, a grid of text is more likely a table than a form."""
LIST_ROWS = 12
"""From this length on, one column of text is more likely a list than a menu or a row of captions."""

CAPITAL_HEIGHT, DESCENDER_DEPTH = 0.74, 0.21
"""As shares of the font size, in common interface fonts. Boxes are tight round the ink."""
EDGE_SHARE = 0.14
"""A browser's bars end within this share of a screen's height."""
_FAR = 2**15
_CLOCK = re.compile(r"(?i)(\w+,? ){0,3}\d\d?:\d\d(:\d\d)?( ?[AP]M)?")
_NUMBER = re.compile(r"\d\d")
_DESCENDS = re.compile(r"[gjpqyQç,;()\[\]{}@|_/]")


class Layout:
    """The elements of a screen, with each one's nearest neighbour on every side."""

    def __init__(
        self, elements: list[Element], pointer: tuple[int, int] | None = None, height: int = 0
    ) -> None:
        self.elements, self.height = elements, height
        self.labels = [label(each.text) if each.type in LABELLED else "" for each in self.elements]
        self.boxes = np.fromiter(chain.from_iterable(each.box for each in elements), np.float32).reshape(
            -1, 4
        )
        self.sizes = [
            (each.box[3] - each.box[1]) / _ink_height(each.text) if each.type in LINES else 0
            for each in elements
        ]
        sizes = sorted(filter(None, self.sizes))
        self.em = sizes[len(sizes) // 2] if sizes else USUAL_EM_PIXELS
        self.target = self.at(pointer) if pointer else NONE
        """The element under the pointer."""
        if self.target != NONE:  # A button that lights up under the pointer may pass for an input.
            self.labels[self.target] = label(elements[self.target].text)

        left, top, right, bottom = np.ascontiguousarray(self.boxes.T.clip(0, _FAR // 2 - 1), np.int16)
        off_line = abs((top + bottom) - (top + bottom)[:, None]) > np.maximum(
            bottom - top, (bottom - top)[:, None]
        )
        self.right, self.left = self._nearest(left - right[:, None], off_line)
        off_column = (left >= right[:, None]) | (right <= left[:, None])
        self.below, self.above = self._nearest(top - bottom[:, None], off_column)

    def _nearest(self, gaps: NDArray[np.int16], apart: NDArray[np.bool_]) -> tuple[list[int], list[int]]:
        """The nearest element after each, and before each. `gaps[i, j]` is from i's end to j's start."""
        if not len(gaps):
            return [], []
        np.fill_diagonal(apart, True)
        # Read without its sign, the gap to what lies on the wrong side is far too.
        away = (gaps + np.int16(OVERLAP_EMS * self.em)).view(np.uint16) | apart * np.uint16(_FAR)
        each, after, before = np.arange(len(away)), away.argmin(1), away.argmin(0)
        after[away[each, after] >= _FAR] = before[away[before, each] >= _FAR] = NONE
        return after.tolist(), before.tolist()

    @cached_property
    def _downwards(self) -> list[tuple[float, int]]:
        return sorted(zip(((self.boxes[:, 1] + self.boxes[:, 3]) / 2).tolist(), count()))

    def between(self, top: float, bottom: float = inf) -> list[tuple[float, int]]:
        """The middle and the index of each element whose middle lies in this band, from the top."""
        return self._downwards[bisect(self._downwards, (top, NONE)) : bisect(self._downwards, (bottom, inf))]

    def gap(self, first: int, second: int) -> float:
        """The space between two elements, in ems."""
        a, b = self.elements[first].box, self.elements[second].box
        return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) / self.em

    def are_level(self, first: int, second: int) -> bool:
        a, b = self.elements[first].box, self.elements[second].box
        return abs(a[1] + a[3] - b[1] - b[3]) / 2 <= LEVEL_EMS * self.em

    def near(self, point: tuple[float, float], pixels: float) -> list[int]:
        (x, y), (left, top, right, bottom) = point, self.boxes.T
        inside = (left <= x + pixels) & (right >= x - pixels) & (top <= y + pixels) & (bottom >= y - pixels)
        return list(inside.nonzero()[0].tolist())

    def at(self, point: tuple[float, float]) -> int:
        """The element under a point, or just beside it. Of several, the smallest that has text."""

        def rank(index: int) -> tuple[float, bool, int]:
            left, top, right, bottom = box = self.elements[index].box
            return (
                distance(box, point),
                self.elements[index].type not in WORDED,
                (right - left) * (bottom - top),
            )

        return min(self.near(point, self.em), key=rank, default=NONE)

    @cached_property
    def workspace(self) -> tuple[float, float]:
        """The top and bottom of what lies between a browser's address bar and a task bar."""
        edge = EDGE_SHARE * self.height
        bars = (self.elements[at] for _, at in self.between(0, edge))
        top = next((each.box[3] for each in bars if is_address(each.text)), 0)
        bars = (self.elements[at] for _, at in self.between(self.height - edge / 3))
        bottom = next((each.box[1] - self.em for each in bars if _CLOCK.fullmatch(each.text)), inf)
        return top, bottom

    @cached_property
    def furniture(self) -> set[int]:
        """The elements of the browser's tabs and address bar, and of the task bar."""
        top, bottom = self.workspace
        return {at for _, at in (*self.between(-inf, top), *self.between(bottom))}

    @cached_property
    def headings(self) -> set[int]:
        """Lines that are both taller and wider in their letters than most, as a loose box alone is not."""
        lines = {at: each for at, each in enumerate(self.elements) if self.sizes[at] and each.text}
        widths = {at: (each.box[2] - each.box[0]) / len(each.text) for at, each in lines.items()}
        wide = HEADING_WIDTH * median(widths.values() or [0])
        return {at for at in lines if self.sizes[at] >= HEADING_EMS * self.em and widths[at] >= wide}

    def captions_input(self, index: int) -> bool:
        beside, under = self.right[index], self.below[index]
        if beside != NONE and self.elements[beside].type in INPUTS:
            return True
        return under != NONE and self.elements[under].type in INPUTS and self.gap(index, under) < 1

    @cached_property
    def stacked_on(self) -> list[int]:
        """The element just above each, where the two line up by their left, middle or right."""
        above = np.array(self.above, int)
        shift = self.boxes - self.boxes[above]
        off_line = np.min(np.abs([shift[:, 0], shift[:, 2], (shift[:, 0] + shift[:, 2]) / 2]), axis=0)
        gap = self.boxes[:, 1] - self.boxes[above, 3]
        stacked = (above != NONE) & (off_line <= ALIGNED_EMS * self.em) & (gap <= ROW_GAP_EMS * self.em)
        return list(np.where(stacked, above, NONE).tolist())

    @cached_property
    def listed(self) -> list[bool]:
        """Whether each element is an entry of a long list or table, which is data however long it stays."""
        top_of = list(range(len(self.elements)))
        rows, worded = [1] * len(top_of), [each.type in WORDED for each in self.elements]
        for index in np.argsort(self.boxes[:, 1], kind="stable").tolist():
            if (upper := self.stacked_on[index]) != NONE and worded[upper] == worded[index]:
                top_of[index] = top_of[upper]
                rows[top_of[index]] += 1
        tall = [rows[top] >= TABLE_ROWS and top != index for index, top in enumerate(top_of)]
        tops = {at for at, count in enumerate(rows) if count >= LIST_ROWS}
        for top in tops:  # Where the heads have scrolled away, the first line has numbers too.
            beside = (at for at in tops & {self.left[top], self.right[top]} if self.are_level(top, at))
            tall[top] = any(_NUMBER.search(self.elements[at].text) for at in beside)
        return [
            tall[index]
            and (rows[top_of[index]] >= LIST_ROWS or self._columns(index, tall) >= TABLE_COLUMNS)
            and not (each.text.endswith(":") or self.captions_input(index))
            for index, each in enumerate(self.elements)
        ]

    def _columns(self, index: int, tall: list[bool]) -> int:
        """How many tall columns of text stand side by side here, up to what makes a table."""
        columns = 1
        for neighbours in (self.left, self.right):
            cell = index
            while columns < TABLE_COLUMNS and (beside := neighbours[cell]) != NONE and tall[beside]:
                if neighbours[self.stacked_on[cell]] != self.stacked_on[beside]:
                    break
                if self.elements[beside].type in INPUTS:
                    break
                cell, columns = beside, columns + 1
        return columns


@lru_cache(maxsize=2**16)
def _ink_height(text: str) -> float:
    return CAPITAL_HEIGHT + DESCENDER_DEPTH * bool(_DESCENDS.search(text))
