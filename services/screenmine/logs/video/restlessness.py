"""Notes what keeps changing by itself: a camera's tile, a spinner, a call's timer."""

from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.logs.video.differences import spots
from screenmine.logs.video.pictures import Box, Pixels

CELL = 16
"""Pixels along a side of the cells in which changes are counted."""
PAGE_SHARE = 0.1
"""A change in more of the cells is the work itself, and is not counted."""
SPINNER_CHANGES, SPINNER_SECONDS = 4, 2
"""A spinner changes so often in each of so many seconds. A caret blinks more slowly."""
CAMERA_CHANGES, CAMERA_SHARE = 2, 0.5
"""A camera changes so often a second, in this share of all seconds."""
CAMERA_PIXELS = 96
"""It is at least so wide and high. A field with a caret is lower."""
TIMER_SHARE = 0.9
"""A timer changes in this share of all seconds."""
FEWEST_SECONDS = 6
"""Shares are of at least so many."""


class Restlessness:
    def __init__(self) -> None:
        self.now: tuple[Box, ...] = ()
        self.throughout: tuple[Box, ...] = ()
        """So far. Unlike `now`, it also holds for the seconds before it was known."""
        self._recent: deque[Pixels] = deque(maxlen=SPINNER_SECONDS)
        self._second, self._seconds = -1, 0
        self._stirred = self._lively = np.zeros((), np.int32)

    @property
    def cameras(self) -> tuple[Box, ...]:
        boxes = _boxes(self._often(self._lively, CAMERA_SHARE)) if self._seconds else ()
        return tuple(box for box in boxes if min(box.width, box.height) >= CAMERA_PIXELS)

    def note(self, seconds: float, mask: Pixels) -> None:
        """Takes what has changed, at half the frame's size."""
        step = CELL // 2
        whole = mask[: len(mask) // step * step, : mask.shape[1] // step * step]
        cells = cv2.resize(whole, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA) > 0
        if int(seconds) != self._second:
            if self._recent:
                self._end_second()
            self._second = int(seconds)
            self._recent.append(np.zeros(cells.shape, np.uint8))
        if cells.mean() < PAGE_SHARE:
            self._recent[-1] += cells

    def _end_second(self) -> None:
        self._seconds += 1
        self._stirred = self._stirred + (self._recent[-1] > 0)
        self._lively = self._lively + (self._recent[-1] >= CAMERA_CHANGES)
        lasting = self._often(self._stirred, TIMER_SHARE) | self._often(self._lively, CAMERA_SHARE)
        spinning = (np.minimum.reduce(self._recent) >= SPINNER_CHANGES) & (self._seconds >= SPINNER_SECONDS)
        self.throughout, self.now = _boxes(lasting), _boxes(lasting | spinning)

    def _often(self, seconds: NDArray[np.int32], share: float) -> Pixels:
        return np.asarray(seconds > share * max(self._seconds, FEWEST_SECONDS), np.uint8)


def _boxes(cells: Pixels) -> tuple[Box, ...]:
    return tuple(box.grown(1).scaled(CELL) for box in spots(cells, 2, 2))
