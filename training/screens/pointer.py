"""The mouse pointer, which many recorders draw into the screenshot. It is no element."""

import cv2
import numpy as np

from training.dataset import Element, Pixels
from training.screens.dice import Dice
from training.screens.truth import LINES, area, overlap

ARROW = ((0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 12), (11, 11))
HAND = ((-1, 0), (2, 0), (2, 6), (11, 8), (11, 14), (9, 20), (0, 20), (-6, 11), (-4, 9), (-1, 12))
BEAM = ((-3, -8), (3, -8), (0, -7), (0, 7), (3, 8), (-3, 8), (0, 7), (0, -7))


def draw_pointer(
    pixels: Pixels, elements: list[Element], at: tuple[int, int], scale: float, dice: Dice
) -> None:
    """Draws it, and marks the lines that it touches as cut."""
    shape = dice.pick(ARROW, ARROW, ARROW, HAND, BEAM)
    outline = (np.array(shape) * scale + at).astype(np.int32)
    fill, edge = (255, 0) if shape is BEAM or dice.chance(0.7) else (0, 255)
    cv2.fillPoly(pixels, [outline], (fill,) * 3)
    cv2.polylines(pixels, [outline], True, (edge,) * 3, 1, dice.pick(cv2.LINE_AA, cv2.LINE_8))
    x, y, width, height = cv2.boundingRect(outline)
    for element in elements:
        if element.type in LINES and area(overlap(element.box, (x, y, x + width, y + height))):
            element.cut = True
