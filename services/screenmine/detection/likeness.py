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

# JPEG's ringing mostly cancels out in a slight blur, and a stroke does not. What is left of it stays below
# all three bounds at quality 60. In rendered text of 10 px, one other digit was over 0.12 of the contrast.
NOISE_SHARE = 0.075
"""Of the crop's contrast."""
NOISE_LEVELS = 14
"""For a faint mark beside a dark one."""
NOISE_PEAK = 6.0
"""Times the root mean square: noise is spread out, and a mark stands alone."""
COLOUR_NOISE = 14
"""Levels by which JPEG may change a channel of a thumbnail's pixel."""
THUMBNAIL = (8, 2)
RECENT = 64
"""Lossy crops of each size that are remembered, which bounds the time of a look-up."""
MOST_BYTES = 2**27
"""Of lossy crops, after which they are forgotten: that bounds the memory of a long job."""
TRIES = 2
"""Crops with the nearest thumbnails that are compared in full."""


@dataclass
class _Shelf:
    """The latest lossy crops of one kind and size."""

    thumbnails: NDArray[np.int16] = field(
        default_factory=lambda: np.empty((0, 3 * THUMBNAIL[0] * THUMBNAIL[1]), np.int16)
    )
    entries: list[tuple[int, bytes]] = field(default_factory=list)


class Catalogue:
    """Lossless crops must be equal. A lossy one is held against the first of its likes: no error adds up."""

    def __init__(self) -> None:
        self.size = self._shelved = 0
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
            number, earlier = shelf.entries[int(index)]
            if gaps[index] <= COLOUR_NOISE and differ_by_noise(
                pixels, crops.pixels(Crop.FromString(earlier))
            ):
                return number
        shelf.thumbnails = np.vstack([thumbnail, shelf.thumbnails[: RECENT - 1]])
        shelf.entries = [(self.size, crop.SerializeToString()), *shelf.entries[: RECENT - 1]]
        self._shelved += len(crop.pixels)
        if self._shelved > MOST_BYTES:
            self._shelves.clear()
            self._shelved = 0
        return self.size


def differ_by_noise(one: Pixels, other: Pixels) -> bool:
    first, second = (cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (one, other))
    darkest, brightest = cv2.minMaxLoc(first)[:2]
    difference = cv2.GaussianBlur(cv2.subtract(first, second, dtype=cv2.CV_32F), (3, 3), 0)
    spread = cv2.norm(difference) / difference.size**0.5
    noise = min(NOISE_SHARE * (brightest - darkest), NOISE_LEVELS, NOISE_PEAK * spread)
    return bool(cv2.norm(difference, cv2.NORM_INF) <= noise)
