"""Finds the screen inside black bars, or inside a call's window."""

from collections.abc import Sequence

import cv2
import numpy as np

from screenmine.logs.video.differences import spots, square
from screenmine.logs.video.pictures import Box, Pixels

DARK, NOISE = 64, 8
"""Levels of a surround, and by which it varies."""
SOLID_SHARE = 0.9
"""So much of a screen's rim differs from the surround. Text on a dark page has no such rim."""
WORK_SHARE = 0.95
"""So many of the clicks and changes are on the screen."""


def screen(frames: Sequence[Pixels], work: Sequence[Box]) -> Box:
    """The rectangle on a plain, dark ground that holds the `work`. The whole frame where there is none."""
    whole = Box.of(frames[0])
    middles = frames[0][[0, -1, whole.height // 2, whole.height // 2], [whole.width // 2] * 2 + [0, -1]]
    for ground in sorted({int(level) for level in middles if level < DARK}):
        apart = sum((abs(each - np.int16(ground)) > NOISE).view(np.uint8) for each in frames)
        mask = np.asarray(2 * apart > len(frames), np.uint8)
        parts = spots(np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, square(5)), np.uint8), 0, 0)
        box = max(parts, key=lambda part: part.area, default=whole)
        inner = mask[box.grown(-2).slices]
        if box == whole or not inner.size or not work:
            continue
        solid = min(side.mean() for side in (inner[0], inner[-1], inner[:, 0], inner[:, -1])) >= SOLID_SHARE
        if solid and sum(box.touches(each) for each in work) >= WORK_SHARE * len(work):
            return box
    return whole
