"""Finds a pointer of a known shape in a frame."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from math import dist
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.logs.video.differences import spots, square
from screenmine.logs.video.pictures import Box, Pixels, Point

WORST_ERROR, STAYING_ERROR = 0.6, 0.8
"""Of a match. It is 0 for the shape itself, and 1 or more for a plain area."""
PROBES, PROBE_LEVELS = 16, 40
"""So many pairs of a dark and a bright pixel are tried first, and must differ by so much."""
SURE_PROBES, MISSES = 3, 2
"""The first so many must fit, and so many of the rest may fail."""
MOST_PLACES = 2_000
"""That are compared in full. Only a pattern gives more."""
SYMMETRY_ERROR = 0.35
"""The share of itself by which a symmetric shape may differ from its mirror images."""
SAME_SHAPE_PIXELS = 2
"""A pointer that has moved no further has not moved."""


class Match(NamedTuple):
    error: float
    box: Box


@dataclass(frozen=True, eq=False)
class Shape:
    """An arrow, a hand, or whatever else the pointer looks like."""

    grey: Pixels
    mask: NDArray[np.bool_]
    """Which pixels are the pointer's own."""
    tolerance: float = WORST_ERROR

    def matches(self, frame: Pixels, most: int = 1) -> list[Match]:
        """The best places, none of which overlaps another."""
        tops, lefts = self._places(frame)
        rows, columns = np.nonzero(self.mask)
        seen = frame[tops[:, None] + rows, lefts[:, None] + columns]
        errors = np.abs(seen - self.grey[self.mask].astype(np.int16)).mean(axis=1) / self.spread
        found: list[Match] = []
        while len(found) < most and errors.size and errors[best := errors.argmin()] <= self.tolerance:
            box = Box.sized(int(lefts[best]), int(tops[best]), *self.grey.shape[::-1])
            found.append(Match(float(errors[best]), box))
            errors[(abs(lefts - box.left) < box.width) & (abs(tops - box.top) < box.height)] = np.inf
        return found

    @cached_property
    def spread(self) -> float:
        """Levels by which its pixels differ from their median, on average."""
        values = self.grey[self.mask]
        return max(float(np.abs(values - np.median(values)).mean()), 1)

    @cached_property
    def tip(self) -> Point:
        """An arrow and a hand point with their top, a text cursor and a cross with their middle."""
        # Its dark pixels are its body or its outline. The bright ones may be a part of the page.
        values = self.grey[self.mask]
        body = (self.mask & (self.grey <= (int(values.min()) + int(values.max())) / 2)).view(np.uint8)
        box = max(spots(body, 0, 0), key=lambda each: each.area)
        soft = cv2.blur(body[box.slices] * 1.0, (3, 3))
        if max(abs(soft - each).sum() for each in (soft[::-1], soft[:, ::-1])) < SYMMETRY_ERROR * soft.sum():
            return (box.left + box.right) // 2, (box.top + box.bottom) // 2
        return round(np.nonzero(body[box.top : box.top + 2])[1].mean()), box.top

    @cached_property
    def _probes(self) -> list[tuple[list[int], list[int]]]:
        """Pairs of a dark and a bright pixel. Those that a blur would change least go first."""
        smooth = cv2.GaussianBlur(self.grey, (3, 3), 0.7)[self.mask]
        places = np.argwhere(self.mask)[np.argsort(smooth, kind="stable")]
        # At even steps through the darkest and the brightest fifth, to come from all over the shape.
        ranks = np.linspace(0, len(places) // 5, PROBES, dtype=int)
        return list(zip(places[ranks].tolist(), places[-1 - ranks].tolist(), strict=True))

    def _places(self, frame: Pixels) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The corners at which the probes fit. Each rules out most places, so the next has few to try."""
        height, width = np.subtract(frame.shape, self.grey.shape) + 1
        if min(height, width) <= 0:
            return np.zeros(0, np.intp), np.zeros(0, np.intp)

        def under(row: int, column: int) -> Pixels:
            return frame[row : row + height, column : column + width]

        steps = (cv2.subtract(under(*bright), under(*dark)) for dark, bright in self._probes[:SURE_PROBES])
        tops, lefts = np.divmod(np.flatnonzero(reduce(np.minimum, steps) >= PROBE_LEVELS), width)
        misses = np.zeros(len(tops), np.uint8)
        for probe in self._probes[SURE_PROBES:]:
            dark_seen, bright_seen = (frame[tops + row, lefts + column] for row, column in probe)
            misses += bright_seen < dark_seen + np.int16(PROBE_LEVELS)
            tops, lefts, misses = (each[misses <= MISSES] for each in (tops, lefts, misses))
        best = np.argsort(misses, kind="stable")[:MOST_PLACES]
        return tops[best], lefts[best]


class Pointer(NamedTuple):
    shape: Shape
    box: Box

    @property
    def tip(self) -> Point:
        return self.box.left + self.shape.tip[0], self.box.top + self.shape.tip[1]

    def cover(self, area: Box, margin: int) -> Pixels:
        """255 for each pixel of an area that is under the pointer, or within a margin of it."""
        mask, part = np.zeros((area.height, area.width), np.uint8), self.box.within(area)
        mask[part.inside(area).slices] = self.shape.mask[part.inside(self.box).slices] * np.uint8(255)
        return np.asarray(cv2.dilate(mask, square(2 * margin + 1)), np.uint8)


def find(shapes: Sequence[Shape], frame: Pixels, area: Box) -> Pointer | None:
    """The best match of any shape in an area of the frame."""
    area = area.within(Box.of(frame))
    found = [(match, shape) for shape in shapes for match in shape.matches(frame[area.slices])]
    if not found:
        return None
    (_, box), shape = min(found, key=lambda each: each[0].error)
    return Pointer(shape, Box.sized(area.left + box.left, area.top + box.top, box.width, box.height))


def find_again(shapes: Sequence[Shape], frame: Pixels, pointer: Pointer) -> Pointer | None:
    """Where the pointer has just been, a poorer match will do."""
    lenient = {replace(shape, tolerance=STAYING_ERROR): shape for shape in shapes}
    found = find(list(lenient), frame, pointer.box.grown(pointer.box.height // 2))
    return found and Pointer(lenient[found.shape], found.box)


def has_moved(before: Pointer | None, after: Pointer | None) -> bool:
    """The tips of two shapes are known only roughly."""
    if not (before and after):
        return before is not after
    slack = SAME_SHAPE_PIXELS if before.shape is after.shape else before.box.height / 2
    return dist(before.tip, after.tip) > slack
