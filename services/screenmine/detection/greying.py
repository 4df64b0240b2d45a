"""What is greyed out, where only the rest of the screen can tell."""

import numpy as np
from numpy.typing import NDArray

from screenmine.detection.boxes import Boxes, Mask, overlaps

GREYED = 0.5
"""Toolkits draw disabled text at 30 to 45% of its contrast, and secondary text at 55% or more."""
ORDINARY = 0.75
"""The share of a screen's lines that have less contrast than its ordinary text."""
CAPTION_REACH = 1.2
"""How far to its right a switch has its caption, in heights of the switch."""


def greyed(contrasts: NDArray[np.int64]) -> Mask:
    """Which of a screen's lines are much paler than its ordinary text, as a frameless button is when off."""
    if not len(contrasts):
        return np.zeros(0, bool)
    return np.asarray(contrasts < GREYED * np.sort(contrasts)[int(ORDINARY * len(contrasts))])


def captions(switches: Boxes, lines: Boxes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Pairs of a switch and the line that starts just to its right."""
    _, top, right, bottom = switches.T
    middle, reach = (top + bottom) // 2, (CAPTION_REACH * (bottom - top)).astype(np.int64)
    switch, line, _ = overlaps(np.column_stack([right, middle, right + reach, middle + 1]), lines)
    return switch, line
