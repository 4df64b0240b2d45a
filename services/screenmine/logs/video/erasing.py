"""Takes the pointer out of a still, so that it is not read as an icon or as letters."""

from collections.abc import Sequence
from itertools import islice

import cv2
import numpy as np

from screenmine.logs.video.changes import SHADOW, differs
from screenmine.logs.video.differences import line_height
from screenmine.logs.video.pictures import Picture, Pixels
from screenmine.logs.video.pointers import Pointer

NEIGHBOURS, NEARBY = 8, 10
"""Stills that may show what is under a pointer: before and after, and with a pointer close by."""
REACH = 2 * SHADOW
"""Pixels around a pointer that are taken from another still, where there is one."""
PLAIN_LEVELS = 12
CONTEXT_LINES = 8
"""So far to each side, the other still must be the same, lest it lend another record's digit."""


def without_pointer(at: int, pictures: Sequence[Picture], pointers: Sequence[Pointer | None]) -> Picture:
    picture, pointer = pictures[at], pointers[at]
    if not pointer:
        return picture
    line = line_height(picture.box)
    area = pointer.box.grown(2 * REACH).within(picture.box)
    context = pointer.box.grown(CONTEXT_LINES * line, SHADOW)
    pixels, cover, around = picture.colour(area), pointer.cover(area, REACH), _strokes(picture.grey(context))
    others = sorted(range(len(pictures)), key=lambda other: abs(other - at))[1:]
    # A link looks the same only while the pointer is on it.
    nearby = (other for other in others if (there := pointers[other]) and there.box.touches(context))
    for other in dict.fromkeys([*others[: 2 * NEIGHBOURS], *islice(nearby, NEARBY)]):
        there = pointers[other]
        theirs = there.cover(area, REACH) if there else np.zeros_like(cover)
        if not (lent := cover & ~theirs).any():
            continue
        if not differs(around, _strokes(pictures[other].grey(context)), context, (pointer, there), REACH):
            _copy(pixels, lent, pictures[other].colour(area), cover | theirs)
            if not (cover := cover & theirs).any():
                break
    _blank(pixels, cover & pointer.cover(area, SHADOW - 1))
    return picture.painted(area, pixels)


def _strokes(grey: Pixels) -> Pixels:
    """Without the ground, which differs where a button is lit."""
    return np.asarray(cv2.addWeighted(grey, 1, cv2.medianBlur(grey, 2 * SHADOW + 1), -1, 128), np.uint8)


def _copy(pixels: Pixels, wanted: Pixels, source: Pixels, hidden: Pixels) -> None:
    """Copies the wanted pixels, tinted as the rest of their row is."""
    for row, taken, other, seen in zip(pixels, wanted > 0, source.astype(np.int16), hidden == 0, strict=True):
        if taken.any() and seen.any():
            row[taken] = np.clip(other[taken] + np.median(row[seen] - other[seen], axis=0), 0, 255)


def _blank(pixels: Pixels, cover: Pixels) -> None:
    """Fills in the ground, and carries on a border. That makes up no letter."""
    seen = cover == 0
    for row in np.flatnonzero(cover.any(axis=1) & seen.any(axis=1)).tolist():
        is_plain = pixels[row, seen[row]].std(axis=0).max() < PLAIN_LEVELS
        rows = slice(row, row + 1) if is_plain else slice(max(row - REACH, 0), row + REACH + 1)
        pixels[row, ~seen[row]] = np.median(pixels[rows][seen[rows]], axis=0)
