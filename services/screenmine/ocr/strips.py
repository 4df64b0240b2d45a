"""The reader's input: a line of text at a fixed height, with its colours taken out."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

HEIGHT = 24
"""Pixels: enough to tell the accents apart."""
STRETCH = 1.2
"""Lines are widened by this much, so that even the letters of "ill" get a frame each."""
WIDTH_STEP = 16
"""Pixels. Padding goes by a line's own width alone, so its reading does not depend on its batch."""
BACKGROUND = 128
LEAST_HEIGHT = 8
"""Pixels. A lower box holds a dash or dots, which must not be blown up to the size of a letter."""
LEAST_MARGIN = 2
"""Pixels by which a detector's box may clip the ink."""
LEAST_CONTRAST = 12
"""Grey levels. Anything fainter is noise, and is not amplified to full ink."""


def strip(grey: NDArray[np.uint8], box: Sequence[int]) -> NDArray[np.uint8]:
    """The line in `box`, as bright ink on mid grey whatever its colours were."""
    left, top, right, bottom = box
    margin = max(LEAST_MARGIN, (bottom - top) // 8)
    rise = margin + max(0, LEAST_HEIGHT - (bottom - top) + 1) // 2
    line = grey[max(0, top - rise) : bottom + rise, max(0, left - margin) : right + margin]
    background = int(np.bincount(line.ravel()).cumsum().searchsorted(line.size / 2))

    inside = grey[top:bottom, left:right]
    darkest, brightest, _, _ = cv2.minMaxLoc(inside)
    contrast = max(background - darkest, brightest - background, LEAST_CONTRAST)
    gain = (BACKGROUND - 1) / contrast * (1 if cv2.mean(inside)[0] > background else -1)

    width = max(1, round(line.shape[1] * HEIGHT / line.shape[0] * STRETCH))
    method = cv2.INTER_AREA if line.shape[0] > HEIGHT else cv2.INTER_LINEAR
    scaled = cv2.resize(line, (width, HEIGHT), interpolation=method)
    padded = np.full((HEIGHT, width + -width % WIDTH_STEP), BACKGROUND, np.uint8)
    padded[:, :width] = cv2.addWeighted(scaled, gain, scaled, 0, BACKGROUND - gain * background)
    return padded
