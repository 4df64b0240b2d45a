"""Gives crops that show the same thing the same number, and crops that do not, never."""

from collections import defaultdict
from dataclasses import dataclass, field

import cv2
import numpy as np
import xxhash
from numpy.typing import NDArray

from screenmine import crops
from screenmine.detection.boxes import Pixels
from screenmine.v1.crops_pb2 import Crop

PIXEL_NOISE = 0.3
"""The share of a crop's contrast by which JPEG may change one pixel. A stroke of a digit changes it by more."""
PATCH_NOISE = 0.07
"""The share by which it may change the mean of 3 by 3 pixels. Ringing cancels out there; a faint mark does not."""
COLOUR_NOISE = 14
"""Levels by which it may change a channel of a thumbnail's pixel."""
THUMBNAIL = (8, 2)
RECENT = 64
"""Lossy crops of each size that are remembered, which bounds the time of a look-up and the memory of a job."""
TRIES = 2


@dataclass
class _Shelf:
    """The latest lossy crops of one kind and size."""

    thumbnails: NDArray[np.int16] = field(
        default_factory=lambda: np.empty((0, 3 * THUMBNAIL[0] * THUMBNAIL[1]), np.int16)
    )
    entries: list[tuple[int, Crop]] = field(default_factory=list)


class Catalogue:
    """Lossless crops must be equal. A lossy one is compared with the first of its likes, so errors do not add up."""

    def __init__(self) -> None:
        self.size = 0
        self._equal: dict[tuple[int, int, int], int] = {}
        self._shelves: dict[tuple[int, int, int], _Shelf] = defaultdict(_Shelf)

    def number(self, crop: Crop) -> tuple[int, bool]:
        """The crop's number, and whether it is the first to get it."""
        key = crop.kind, crop.width, xxhash.xxh3_128_intdigest(crop.pixels)
        if key not in self._equal:
            self._equal[key] = self._like(crop) if crop.lossy else self.size
        is_first = self._equal[key] == self.size
        self.size += is_first
        return self._equal[key], is_first

    def _like(self, crop: Crop) -> int:
        pixels, shelf = crops.pixels(crop), self._shelves[crop.kind, crop.width, crop.height]
        thumbnail = (
            cv2.resize(pixels, THUMBNAIL, interpolation=cv2.INTER_AREA).reshape(1, -1).astype(np.int16)
        )
        gaps = np.abs(shelf.thumbnails - thumbnail).max(1)
        for index in np.argsort(gaps, kind="stable")[:TRIES].tolist():
            number, earlier = shelf.entries[index]
            if gaps[index] <= COLOUR_NOISE and differ_by_noise(pixels, crops.pixels(earlier)):
                return number
        shelf.thumbnails = np.vstack([thumbnail, shelf.thumbnails[: RECENT - 1]])
        # A copy, since a part of a message keeps the whole message in memory.
        shelf.entries = [(self.size, Crop.FromString(crop.SerializeToString())), *shelf.entries[: RECENT - 1]]
        return self.size


def differ_by_noise(one: Pixels, other: Pixels) -> bool:
    first, second = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (one, other))
    darkest, brightest = cv2.minMaxLoc(first)[:2]
    difference = cv2.subtract(first, second, dtype=cv2.CV_32F)
    return cv2.norm(difference, cv2.NORM_INF) <= PIXEL_NOISE * (brightest - darkest) and cv2.norm(
        cv2.blur(difference, (3, 3)), cv2.NORM_INF
    ) <= PATCH_NOISE * (brightest - darkest)
