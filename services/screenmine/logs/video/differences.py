"""Where two frames differ by more than a video's noise. Both are grey, and at half their size."""

import cv2
import numpy as np

from screenmine.logs.video.pictures import Box, Pixels

STEP, NOISE_SHARE = 20, 0.25
"""A pixel has changed by so many levels, and by this share of the contrast around it: edges ring."""
TINT, PATCH = 7, 8
"""Levels by which the mean of so many pixels a side changes when a row is selected or a page is dimmed."""


def changed(before: Pixels, after: Pixels) -> Pixels:
    """255 for each pixel that has changed."""
    difference = cv2.absdiff(before, after)
    mask = np.zeros_like(before)
    box = extent(cv2.threshold(difference, TINT, 255, cv2.THRESH_BINARY)[1])
    if box.area:
        part = box.grown(PATCH).slices
        old, new = before[part], after[part]
        ringing = cv2.convertScaleAbs(cv2.min(contrast(old), contrast(new)), alpha=NOISE_SHARE, beta=STEP)
        # Noise is in some pixels of a patch, and a tint in all of them.
        tinted = cv2.morphologyEx(difference[part], cv2.MORPH_OPEN, square(PATCH // 2 + 1))
        mask[part] = cv2.compare(difference[part], ringing, cv2.CMP_GT) | (tinted > TINT) * np.uint8(255)
    return mask


def contrast(grey: Pixels) -> Pixels:
    """Between the darkest and the brightest pixel around each."""
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square(5)), np.uint8)


def extent(mask: cv2.typing.MatLike) -> Box:
    return Box.sized(*cv2.boundingRect(mask))


def spots(mask: Pixels, across: int, down: int) -> list[Box]:
    """The boxes of a mask's parts. Parts are one where no more than twice so many pixels lie between them."""
    if not (whole := extent(mask)).area:
        return []
    padded = cv2.copyMakeBorder(mask[whole.slices], down, down, across, across, cv2.BORDER_CONSTANT)
    joined = cv2.dilate(padded, np.ones((2 * down + 1, 2 * across + 1), np.uint8))
    outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [
        Box.sized(whole.left + left, whole.top + top, width - 2 * across, height - 2 * down)
        for left, top, width, height in map(cv2.boundingRect, outlines)
    ]


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def line_height(frame: Box) -> int:
    """About how high a line of text or a pointer is. Displays beyond 1080p enlarge both."""
    return max(20, frame.height // 54)
