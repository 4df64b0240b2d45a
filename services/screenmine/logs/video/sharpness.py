"""Whether a video's text is sharp enough to read."""

from collections.abc import Sequence

import cv2
import numpy as np

from screenmine.logs.video.differences import line_height, square
from screenmine.logs.video.pictures import Box, Pixels

STEEP_SHARE = 0.5
"""Of its contrast, a readable edge climbs so much from one pixel to the next."""
EDGE_LEVELS = 60
LOWEST = 600
"""Pixels. A screen that was shrunk further has letters of five pixels."""


def is_blurred(frames: Sequence[Pixels]) -> bool:
    return len(frames[0]) < LOWEST or float(np.median([steepness(each) for each in frames])) < STEEP_SHARE


def steepness(frame: Pixels) -> float:
    """Of the usual edge, from 0 to 1. Beyond 1080p, the frame is measured at that size."""
    factor = line_height(Box(0, 0, 0, 0)) / line_height(Box.of(frame))
    scaled = cv2.resize(frame, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    contrast = cv2.morphologyEx(scaled, cv2.MORPH_GRADIENT, square(9))
    steps = cv2.dilate(cv2.morphologyEx(scaled, cv2.MORPH_GRADIENT, square(2)), square(9))
    edges = contrast > EDGE_LEVELS
    return float(np.median(steps[edges] / contrast[edges])) if edges.any() else 0
