"""Boxes that a detector may give and that hold no element."""

from collections.abc import Iterator

import cv2
import numpy as np

from training.dataset import Box, Element, Pixels
from training.screens.truth import LINES, area, overlap

NONE = "unspecified"
SAME_COLOUR = (4, 4, 4)
"""Levels by which neighbouring pixels of one surface may differ, as in a gradient."""
REACH = (400, 60)
"""Pixels across and down, each way, within which a surface must end."""
BADGE_REACH = (22, 10)
"""The same for a badge, which hugs its text more closely than a button does."""


def decoys(pixels: Pixels, elements: list[Element], rng: np.random.Generator) -> Iterator[Element]:
    """Tabs, cells and panels, which look like buttons and inputs, and boxes at random."""
    lines = [element for element in elements if element.type in LINES]
    surfaces = (_surface(pixels, lines[index].box, REACH) for index in rng.permutation(len(lines))[:12])
    for box in (*filter(None, surfaces), *(_anywhere(pixels, rng) for _ in range(3))):
        if not any(_resembles(box, element) for element in elements):
            yield Element(type=NONE, box=box)


def badges(pixels: Pixels, elements: list[Element]) -> Iterator[Element]:
    """The decoys that look most like buttons."""
    for line in elements:
        box = _surface(pixels, line.box, BADGE_REACH) if line.type == "text" else None
        if (
            box
            and _is_rounded(pixels, box)
            and not any(_resembles(box, e) for e in elements if e is not line)
        ):
            yield Element(type=NONE, box=box)


def _surface(pixels: Pixels, line: Box, reach: tuple[int, int]) -> Box | None:
    """The patch of even colour on which a line of text stands."""
    left, top = max(line[0] - reach[0], 0), max(line[1] - reach[1], 0)
    around = pixels[top : line[3] + reach[1], left : line[2] + reach[0]].copy()
    seed = max(line[0] - left - 2, 0), (line[1] + line[3]) // 2 - top
    *_, (x, y, width, height) = cv2.floodFill(around, None, seed, (0, 0, 0), SAME_COLOUR, SAME_COLOUR)
    box = left + x, top + y, left + x + width, top + y + height
    return box if overlap(box, line) == line and 0 < y < len(around) - height else None


def _is_rounded(pixels: Pixels, box: Box) -> bool:
    left, top, right, bottom = box
    corners = pixels[bottom - 1, [left, right - 1]].astype(int)
    return bool(np.abs(corners - pixels[(top + bottom) // 2, left]).max(axis=1).min() > SAME_COLOUR[0])


def _anywhere(pixels: Pixels, rng: np.random.Generator) -> Box:
    width, height = (int(2 ** rng.uniform(2, most)) for most in (9, 7.5))
    left, top = int(rng.integers(pixels.shape[1] - width)), int(rng.integers(pixels.shape[0] - height))
    return left, top, left + width, top + height


def _resembles(box: Box, element: Element) -> bool:
    shared = area(overlap(box, element.box))
    return shared > (0.6 if element.type in LINES else 0.4) * area(box)
