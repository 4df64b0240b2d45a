"""The mouse pointer, which many recorders draw into the screenshot. It is no element."""

import cv2
import numpy as np

from training.dataset import Box, Pixels

ARROW = ((0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 12), (11, 11))
HAND = ((-1, 0), (2, 0), (2, 6), (11, 8), (11, 14), (9, 20), (0, 20), (-6, 11), (-4, 9), (-1, 12))
BEAM = ((-3, -8), (3, -8), (0, -7), (0, 7), (3, 8), (-3, 8), (0, 7), (0, -7))
CROSS = (
    *((-2, -7), (2, -7), (2, -2), (7, -2), (7, 2), (2, 2)),
    *((2, 7), (-2, 7), (-2, 2), (-7, 2), (-7, -2), (-2, -2)),
)
"""As over the cells of a spreadsheet."""
SHAPES = (ARROW, ARROW, ARROW, ARROW, HAND, HAND, BEAM, BEAM, CROSS)


def draw_pointer(pixels: Pixels, target: Box, scale: float, rng: np.random.Generator) -> Box:
    """Draws a pointer whose tip lies in `target`, and gives the box that it covers."""
    shape = SHAPES[rng.integers(len(SHAPES))]
    tip = rng.integers(target[:2], target[2:], endpoint=True)
    outline = (np.array(shape) * scale * rng.uniform(0.9, 1.2) + tip).astype(np.int32)
    fill, edge = (255, 0) if rng.random() < (0.85 if shape is BEAM else 0.6) else (0, 255)
    smoothing = cv2.LINE_AA if rng.random() < 0.5 else cv2.LINE_8
    if shape is BEAM:
        cv2.polylines(pixels, [outline], True, (fill,) * 3, int(rng.integers(1, 3)))
    else:
        cv2.fillPoly(pixels, [outline], (fill,) * 3)
    cv2.polylines(pixels, [outline], True, (edge,) * 3, 1, smoothing)
    x, y, width, height = cv2.boundingRect(outline)
    return x, y, x + width, y + height
