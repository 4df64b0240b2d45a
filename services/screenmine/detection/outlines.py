"""What the papers' two methods share: outlines are sorted into controls, letters and the frames round them."""

from collections.abc import Iterable

import cv2
import numpy as np
from cv2.typing import MatLike

from screenmine.detection.boxes import Boxes, Found, Mask, Pixels, areas, shared_areas

TALLEST_LETTER = 26
"""Pixels: a heading, or ordinary text at twice the scale."""
TALLEST_CONTROL = 64
"""Pixels. A taller outline is a window, a panel or a table, and only what is inside it counts."""
SMALLEST_CONTROL = 11
"""Pixels along a checkbox's side."""
FLATTEST_CONTROL = 17
"""Pixels. A wide outline that is flatter is a word whose letters run together."""
SOLID = 0.88
"""The share of its box that a wide control fills, round corners allowed for."""
ROUND = 0.7
"""The share of its box that a radio fills."""
SPACE = 0.3
"""The share of its height by which a letter reaches to either side for the next, across a space."""


def elements(contours: Iterable[MatLike], height: int, width: int) -> Found:
    shapes = np.array(
        [(*cv2.boundingRect(contour), cv2.contourArea(contour)) for contour in contours], np.int64
    )
    left, top, wide, high, filled = shapes.reshape(-1, 5).T
    boxes = np.column_stack([left, top, left + wide, top + high])
    solidity = filled / np.maximum((wide - 1) * (high - 1), 1)
    is_small = (high <= TALLEST_CONTROL) & (np.minimum(wide, high) >= SMALLEST_CONTROL)
    is_box = is_small & (high >= FLATTEST_CONTROL) & (wide > high) & (solidity >= SOLID)
    is_square = is_small & (abs(wide - high) <= 1) & (solidity >= ROUND)
    is_rule = (wide > 8 * high) & (high <= 4) | (high > 6 * wide) & (high > TALLEST_LETTER // 2 + 3)
    is_letter = (high <= TALLEST_LETTER) & ~is_box & ~is_rule
    is_square &= _stand_alone(boxes, is_square, _painted(boxes[is_letter & ~is_square], height, width, 0))
    is_picture = is_small & (high > TALLEST_LETTER) & (wide <= 2 * TALLEST_CONTROL)
    controls, squares = _outermost(boxes[is_box | is_square | is_picture]), boxes[is_square]
    letters = boxes[is_letter & ~is_square]
    letters = letters[~(shared_areas(letters, squares) == areas(letters)[:, None]).any(1)]
    found = np.vstack([controls, _lines(letters, height, width)])
    return Found(found, np.zeros(len(found), np.int64))


def _stand_alone(boxes: Boxes, asked: Mask, letters: Pixels) -> Mask:
    """An O or a D is as square as a checkbox, but has a letter right beside it."""
    alone = asked.copy()
    for index in np.flatnonzero(asked):
        left, top, right, bottom = boxes[index]
        alone[index] = not letters[top:bottom, right + 1 : right + 2].any()
    return alone


def _outermost(boxes: Boxes) -> Boxes:
    """A border has an outline on either side, and an arrow has one within its dropdown's."""
    boxes = boxes[np.argsort(-areas(boxes), kind="stable")]
    within = np.tril(shared_areas(boxes, boxes) > 0.9 * areas(boxes)[:, None], -1)
    is_bar = (within & (3 * areas(boxes)[:, None] < areas(boxes))).sum(0) > 2
    return boxes[~within[:, ~is_bar].any(1) & ~is_bar]


def _lines(letters: Boxes, height: int, width: int) -> Boxes:
    reached = _painted(letters, height, width, SPACE)
    ink = _painted(letters, height, width, 0)
    lines = []
    for contour in cv2.findContours(reached, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, wide, high = cv2.boundingRect(contour)
        inset, _, wide, _ = cv2.boundingRect(ink[top : top + high, left : left + wide])
        if high >= 6 and wide >= 3:
            lines.append((left + inset, top, left + inset + wide, top + high))
    return np.array(lines, np.int64).reshape(-1, 4)


def _painted(boxes: Boxes, height: int, width: int, reach: float) -> Pixels:
    mask = np.zeros((height, width), np.uint8)
    for left, top, right, bottom in boxes.tolist():
        beside = int(reach * max(bottom - top, 10))
        mask[top:bottom, max(left - beside, 0) : right + beside] = 1
    return mask
