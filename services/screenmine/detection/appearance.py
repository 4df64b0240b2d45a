"""The colours and the look of a crop."""

from typing import NamedTuple

import cv2
import numpy as np

from screenmine import crops
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, Crop

LOOK = (8, 8)
SAMPLES = 600
"""Pixels that are enough to tell a crop's fill."""
WIDEST_SYMBOL = 4
"""Heights. A wider line of text is not going to be classified as an icon, and needs no look."""
INK = 0.8
"""The share of the greatest distance from the fill from which a pixel is ink that no fill is mixed into."""


class Appearance(NamedTuple):
    fill: int
    ink: int
    look: bytes


def appearance(crop: Crop) -> Appearance:
    left, top, right, bottom = crop.box
    pixels, is_text = crops.pixels(crop), crop.kind == CROP_KIND_TEXT
    own = pixels[top:bottom, left:right]
    # Bold letters can fill most of their tight box, so a line's fill is taken just above and below it.
    rows = [top - 2, top - 1, bottom, bottom + 1]
    ground = (pixels[rows, left:right] if is_text else own).reshape(-1, 3)
    ground = ground[:: len(ground) // SAMPLES | 1]
    fill = np.sort(ground, axis=0, kind="stable")[len(ground) // 2].tolist()
    distances = cv2.cvtColor(cv2.absdiff(own, np.array([*fill, 0], float)), cv2.COLOR_RGB2GRAY)
    ink = cv2.mean(own, (distances >= int(INK * distances.max())).view(np.uint8))[:3]
    is_line = is_text and own.shape[1] > WIDEST_SYMBOL * own.shape[0]
    look = b"" if is_line else cv2.resize(own, LOOK, interpolation=cv2.INTER_AREA).tobytes()
    return Appearance(int.from_bytes(bytes(fill)), int.from_bytes(bytes(map(round, ink))), look)
