"""The classifier's input: a crop of any shape as one row of bytes."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.v1.crops_pb2 import Crop

HEIGHT, WIDTH = 32, 64
"""Of the picture, in pixels."""
PICTURE = HEIGHT * WIDTH * 3
FACTS = 4
"""After the picture: the crop's width and height, and its darkest and lightest level inside the border."""
HALVED_FROM = 58
"""Pixels. A crop this large both ways is mostly a control on a dense display."""
KEPT_ROWS, KEPT_COLUMNS = 48, 120
"""Below twice the picture's size, so that resizing skips no border of one pixel."""


def view(crop: Crop, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The crop's ends and middle, where an arrow or a caption stands, and facts that resizing loses."""
    inset = min(crop.box[0] + 3, (min(crop.width, crop.height) - 1) // 2)
    inside = cv2.cvtColor(pixels[inset : crop.height - inset, inset : crop.width - inset], cv2.COLOR_RGB2GRAY)
    darkest, lightest, _, _ = cv2.minMaxLoc(inside)
    if min(crop.width, crop.height) >= HALVED_FROM:
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5), np.uint8)
    pixels = _ends_and_middle(_ends_and_middle(pixels, KEPT_ROWS, axis=0), KEPT_COLUMNS, axis=1)
    row = np.empty(PICTURE + FACTS, np.uint8)
    row[:PICTURE] = cv2.resize(pixels, (WIDTH, HEIGHT)).ravel()
    row[PICTURE:] = _size(crop.width), _size(crop.height), darkest, lightest
    return row


def _ends_and_middle(pixels: NDArray[np.uint8], kept: int, axis: int) -> NDArray[np.uint8]:
    spare, piece = pixels.shape[axis] - kept, kept // 3
    if spare <= 0:
        return pixels
    pieces = (slice(start, start + piece) for start in (0, piece + spare // 2, 2 * piece + spare))
    return np.concatenate([pixels[:, part] if axis else pixels[part] for part in pieces], axis)


def _size(length: int) -> int:
    """A length from 8 to about 500 pixels, on a logarithmic scale from 0 to 255."""
    return min(max(round(42 * math.log2(length / 8)), 0), 255)
