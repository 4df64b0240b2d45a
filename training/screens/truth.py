"""From what a toolkit reports to what can be seen: clipping, covering, and boxes tight round the ink."""

from collections.abc import Iterable

import cv2
import numpy as np
from pydantic import BaseModel, TypeAdapter

from training.dataset import Box, Element, Pixels
from training.pointer import draw_pointer
from training.screens.batch import SCREEN
from training.screens.dice import Dice

LINES = frozenset({"text", "link"})
LEAST_VISIBLE = 0.45
"""The share of an element's height, or of a short one's width, below which it is left out."""
LEAST_TEXT_CONTRAST = 28
"""In levels of 255: fainter text is not legible."""
LEAST_INK = 7
"""In levels of 255: the track of a disabled toggle is above it, and most shadows are below."""


class Report(BaseModel):
    """What a toolkit says of an element."""

    element: Element
    by_ink: bool
    """Whether the box only says where to look for the element's ink."""
    clip: Box = SCREEN
    covers: list[Box] = []


REPORTS = TypeAdapter(list[Report])


def seen(reports: Iterable[Report], screen: Pixels, blank: Pixels) -> list[Element]:
    """The elements that show. `blank` is the same screen without its text, icons and ticks."""
    ink = np.asarray(cv2.cvtColor(cv2.absdiff(screen, blank), cv2.COLOR_RGB2GRAY), np.uint8)
    found = []
    for report in reports:
        element = visible(report.element, report.clip, report.covers)
        found.append(_tightened(element, ink) if element and report.by_ink else element)
    return list(filter(None, found))


def area(box: Box) -> int:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def overlap(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def visible(element: Element, clip: Box, covers: Iterable[Box]) -> Element | None:
    """The largest rectangle of the element that lies inside the clip and under none of the covers."""
    box = overlap(element.box, clip)
    for cover in covers:
        if area(overlap(box, cover)):
            left, top, right, bottom = box
            sides = (
                (left, top, cover[0], bottom),
                (cover[2], top, right, bottom),
                (left, top, right, cover[1]),
                (left, cover[3], right, bottom),
            )
            box = max(sides, key=area)
    width, height = element.box[2] - element.box[0], element.box[3] - element.box[1]
    if box[3] - box[1] <= LEAST_VISIBLE * height or box[2] - box[0] <= min(LEAST_VISIBLE * width, height):
        return None
    # A reported box has a pixel to spare on each side.
    lost = max(abs(seen - whole) for seen, whole in zip(box, element.box, strict=True))
    return element.model_copy(update={"box": box, "cut": element.cut or lost > 1})


def point_at(target: Box, pixels: Pixels, elements: list[Element], scale: float, dice: Dice) -> None:
    """Draws the mouse pointer, and marks the lines that it touches as cut."""
    covered = draw_pointer(pixels, target, scale, np.random.default_rng(dice.getrandbits(32)))
    for element in elements:
        if element.type in LINES and area(overlap(element.box, covered)):
            element.cut = True


def _tightened(element: Element, ink: Pixels) -> Element | None:
    """The element boxed round its ink, or nothing where it leaves no mark."""
    left, top, right, bottom = element.box
    patch = ink[top:bottom, left:right]
    strongest, is_line = int(patch.max()), element.type in LINES
    if strongest < (LEAST_TEXT_CONTRAST if is_line else 2 * LEAST_INK):
        return None
    x, y, width, height = cv2.boundingRect(
        (patch >= (strongest / 5 if is_line else LEAST_INK)).astype(np.uint8)
    )
    return element.model_copy(update={"box": (left + x, top + y, left + x + width, top + y + height)})
