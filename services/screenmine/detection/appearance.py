"""The colours and the look of a crop."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine import crops
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, Crop

LOOK = (8, 8)
SAMPLES = 2000
"""Pixels that are enough to tell a crop's colours."""


class Appearance(NamedTuple):
    fill: int
    ink: int
    look: bytes


def appearance(crop: Crop) -> Appearance:
    left, top, right, bottom = crop.box
    pixels = crops.pixels(crop)
    own = pixels[top:bottom, left:right]
    # Bold letters can fill most of their tight box, but not of its margin too.
    ground = (pixels[max(top - 2, 0) : bottom + 2] if crop.kind == CROP_KIND_TEXT else own).reshape(-1, 3)
    ground = ground[:: len(ground) // SAMPLES | 1]
    fill = _commonest(ground)
    marks = own.reshape(-1, 3)
    marks = marks[:: len(marks) // (4 * SAMPLES) | 1]
    distances = np.abs(marks.astype(np.int16) - fill) @ np.ones(3, np.int16)
    # Antialiasing mixes ink with fill, and tints it, so the ink is the mean of the farthest pixels.
    ink = marks[distances >= 0.8 * distances.max()].mean(0)
    return Appearance(_rgb(fill), _rgb(ink), cv2.resize(own, LOOK, interpolation=cv2.INTER_AREA).tobytes())


def _commonest(colours: NDArray[Any]) -> NDArray[Any]:
    """The median of the fullest of a few coarse bins, so that a gradient or noise counts as one colour."""
    bins = (colours >> 5) @ np.array([64, 8, 1], np.int16)
    fullest = colours[bins == np.bincount(bins).argmax()]
    return np.sort(fullest, axis=0, kind="stable")[len(fullest) // 2]


def _rgb(colour: NDArray[Any]) -> int:
    return int.from_bytes(np.rint(colour).astype(np.uint8).tobytes())
