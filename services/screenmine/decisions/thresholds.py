"""Where to put a threshold between two observed values."""

import math

import numpy as np

from screenmine.decisions.cells import Floats
from screenmine.v1 import table_pb2
from screenmine.v1.table_pb2 import Feature

# In units of the last place: 0.3 / 0.1 is a hair under 3, and 0.3 is still a multiple of 0.1.
_NUDGE = 4 * float(np.finfo(np.float64).eps)
# Significant digits beyond which one threshold is no rounder than another.
_DIGITS = 6


def threshold(feature: Feature, low: float, high: float) -> float:
    """The roundest number from `low` up to but not including `high`; of dates, the middle one."""
    middle = low / 2 + high / 2
    if feature.kind == table_pb2.FEATURE_KIND_DATE:
        return max(low, float(math.floor(middle)))
    if low <= 0 < high:
        return 0.0
    top = math.ceil(math.log10(max(abs(low), abs(high))))
    for power in range(top, max(top - 16, -300), -1):
        for digit in (5, 1):
            nearest = round(middle / (digit * 10.0 ** (power - 1)))
            for multiple in (nearest, nearest - 1):
                # Through decimal text, so that the result is the float that a screen's "0.3" gives.
                if low <= (value := float(f"{multiple * digit}e{power - 1}")) < high:
                    return value
    return low


def gap_odds(values: Floats) -> Floats:
    """How likely a rule's threshold is to lie in each gap between these sorted, distinct values.

    People choose round thresholds. Half of the belief goes by roundness, and half evenly.
    """
    low, high = values[:-1, None], values[1:, None]
    size = np.maximum(np.abs(low), np.abs(high))
    fractions = np.outer(10.0 ** -np.arange(_DIGITS), [1, 0.5]).ravel()
    steps = 10.0 ** np.floor(np.log10(size)) * fractions
    fits = np.ceil(low / steps - np.abs(low / steps) * _NUDGE) * steps < high - size * _NUDGE
    roundness = np.maximum((fits * steps / size).max(axis=1), 10.0**-_DIGITS)
    odds: Floats = (roundness / roundness.sum() + 1 / len(roundness)) / 2
    return odds
