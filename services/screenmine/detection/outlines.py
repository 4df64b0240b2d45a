"""What the papers' two methods share: contours are sorted into controls, letters and frames."""

from collections.abc import Iterable

import cv2
import numpy as np
from cv2.typing import MatLike

from screenmine.detection.boxes import Boxes, Found, Mask, Pixels, areas, inside, marks, overlaps

RINGING = 0.19
"""The share of a step by which JPEG makes the pixels round it swing."""
RINGING_SPAN = 13
"""Pixels: about a JPEG block to either side."""
SHORTEST_LINE = 5
TALLEST_LETTER = 24
"""Pixels: a heading, or ordinary text at twice the scale."""
TALLEST_CONTROL = 64
"""Pixels. A taller outline is a window, a panel or a table, and only what is inside it counts."""
LARGEST_PHOTO, GROUND = 400, 0.25
"""Pixels, and a share of them. A tall outline in which no grey is so common is a picture, and no panel."""
SMALLEST_CONTROL = 10
"""Pixels along a checkbox's side."""
FLATTEST_CONTROL = 15
"""Pixels. A wide outline that is flatter is a word whose letters run together."""
SOLID = 0.86
"""The share of its box that a wide control fills, round corners allowed for."""
ROUND = 0.7
"""The share of its box that a radio fills."""
LETTER_GAP = 3
"""Pixels within which a letter has the next of its word, and a checkbox does not have its caption."""
SPACE = 0.4
"""The share of its height by which a letter reaches to either side for the next, across a space."""


def steps(grey: Pixels, least: int, lossy: bool) -> Pixels:
    """Marks steps of over `least` levels, but not the ringing that JPEG leaves round a much higher one."""
    heights = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    ringing = cv2.convertScaleAbs(
        cv2.dilate(heights, np.ones((RINGING_SPAN,) * 2, np.uint8)), alpha=RINGING if lossy else 0
    )
    return np.asarray(heights > np.maximum(ringing, least)).view(np.uint8)


def elements(contours: Iterable[MatLike], overshoot: tuple[int, ...], grey: Pixels) -> Found:
    """`overshoot` is how far the contours lie outside their shapes: left, top, right and bottom."""
    height, width = grey.shape
    shapes = np.array([(*cv2.boundingRect(each), cv2.contourArea(each)) for each in contours], np.int64)
    shapes = shapes.reshape(-1, 5)
    solidity = shapes[:, 4] / np.maximum((shapes[:, 2:4] - 1).prod(1), 1)
    corners = shapes[:, :2] + overshoot[:2]
    sizes = np.maximum(shapes[:, 2:4] - overshoot[:2] - overshoot[2:], 1)
    boxes, (wide, high) = np.hstack([corners, corners + sizes]), sizes.T

    fits = (high <= TALLEST_CONTROL) & (np.minimum(wide, high) >= SMALLEST_CONTROL)
    is_box = fits & (high >= FLATTEST_CONTROL) & (wide > high + 1) & (solidity >= SOLID)
    is_rule = ((wide > 8 * high) & (high <= 3)) | ((high > 6 * wide) & (high > FLATTEST_CONTROL))
    is_letter = (high <= TALLEST_LETTER) & ~is_box & ~is_rule
    is_square = fits & (abs(wide - high) <= 1) & (solidity >= ROUND)
    is_square[is_square] = _alone(boxes[is_square], boxes[is_letter & (high > SHORTEST_LINE)])
    is_picture = fits & (high > TALLEST_LETTER) & (wide <= 2 * TALLEST_CONTROL)

    is_photo = (np.minimum(wide, high) > TALLEST_CONTROL) & (np.maximum(wide, high) <= LARGEST_PHOTO)
    is_photo[is_photo] = [_has_no_ground(grey, box) for box in boxes[is_photo].tolist()]
    is_free = ~marks(inside(boxes, boxes[is_photo], 1)[0], len(boxes))

    letters = boxes[is_letter & ~is_square & is_free]
    is_mark = marks(inside(letters, boxes[is_square], 1)[0], len(letters))
    controls = _outermost(boxes[(is_box | is_square | is_picture) & is_free | is_photo])
    found = np.vstack([controls, _lines(letters[~is_mark], height, width)])
    found = np.minimum(found, (width, height, width, height))
    found = found[areas(found) > 0]
    return Found(found, np.zeros(len(found), np.int64))


def _has_no_ground(grey: Pixels, box: list[int]) -> bool:
    left, top, right, bottom = box
    levels = np.bincount(grey[top:bottom:2, left:right:2].ravel() // 4, minlength=1)
    return bool(levels.max() < GROUND * levels.sum())


def _alone(squares: Boxes, letters: Boxes) -> Mask:
    """An O or a D is as square as a checkbox, but has a letter right beside it."""
    square, _, common = overlaps(squares + np.array([-LETTER_GAP, 0, LETTER_GAP, 0]), letters)
    beside = (common[:, 0] < squares[square, 0]) | (common[:, 2] > squares[square, 2])
    return ~marks(square[beside], len(squares))


def _outermost(boxes: Boxes) -> Boxes:
    """An arrow is a part of its dropdown, but a bar that holds several controls is none itself."""
    boxes = boxes[np.argsort(-areas(boxes), kind="stable")]
    part, whole = inside(boxes, boxes, 0.9)
    is_bar = np.bincount(whole[3 * areas(boxes[part]) < areas(boxes[whole])], minlength=len(boxes)) > 2
    return boxes[~marks(part[(whole < part) & ~is_bar[whole]], len(boxes)) & ~is_bar]


def _lines(letters: Boxes, height: int, width: int) -> Boxes:
    reached, ink = _painted(letters, height, width, SPACE), _painted(letters, height, width, 0)
    lines = []
    for contour in cv2.findContours(reached, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, wide, high = cv2.boundingRect(contour)
        inset, _, wide, _ = cv2.boundingRect(ink[top : top + high, left : left + wide])
        if high >= SHORTEST_LINE and wide > 1:
            lines.append((left + inset, top, left + inset + wide, top + high))
    return np.array(lines, np.int64).reshape(-1, 4)


def _painted(letters: Boxes, height: int, width: int, reach: float) -> Pixels:
    mask = np.zeros((height, width), np.uint8)
    for left, top, right, bottom in letters.tolist():
        beside = int(reach * max(bottom - top, SMALLEST_CONTROL))
        mask[top:bottom, max(left - beside, 0) : right + beside] = 1
    return mask
