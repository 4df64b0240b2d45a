"""The colours and the look of a crop."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.layout.elements import LINES
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, Crop
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_TEXT_INPUT, ELEMENT_TYPE_UNSPECIFIED

LOOK = (8, 8)
SAMPLES = 600
"""Pixels that are enough to tell a crop's fill."""
LOOKLESS = {*LINES, ELEMENT_TYPE_TEXT_INPUT, ELEMENT_TYPE_UNSPECIFIED}
INK = 0.8
"""The share of the greatest distance from the fill from which a pixel is ink that no fill is mixed into."""
COLOURED_INK = 0.55
"""The same for a line of which a part is in colour."""
HUE = 36
"""The spread between the channels of a colour that no smoothing of grey letters gives."""


class Appearance(NamedTuple):
    fill: int
    ink: int
    look: bytes


def appearance(crop: Crop, pixels: NDArray[np.uint8], kind: int) -> Appearance:
    left, top, right, bottom = crop.box
    own = pixels[top:bottom, left:right]
    # Bold letters can fill most of their tight box, so a line's fill is taken just above and below it.
    rows = [top - 2, top - 1, bottom, bottom + 1]
    ground = (pixels[rows, left:right] if crop.kind == CROP_KIND_TEXT else own).reshape(-1, 3)
    ground = ground[:: len(ground) // SAMPLES | 1]
    fill = np.sort(ground, axis=0, kind="stable")[len(ground) // 2].tolist()
    distances = cv2.cvtColor(cv2.absdiff(own, np.array([*fill, 0], float)), cv2.COLOR_RGB2GRAY)
    ink = cv2.mean(own, (distances >= int(INK * distances.max())).view(np.uint8))[:3]
    if crop.kind == CROP_KIND_TEXT and max(ink) - min(ink) < HUE:
        # A red word is lighter than the black ones beside it, and so is not among the strongest ink.
        wider = cv2.mean(own, (distances >= int(COLOURED_INK * distances.max())).view(np.uint8))[:3]
        ink = wider if max(wider) - min(wider) >= HUE + max(fill) - min(fill) else ink
    look = b"" if kind in LOOKLESS else cv2.resize(own, LOOK, interpolation=cv2.INTER_AREA).tobytes()
    return Appearance(int.from_bytes(bytes(fill)), int.from_bytes(bytes(map(round, ink))), look)
