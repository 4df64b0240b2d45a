"""Finds the frames on which the screen has settled."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from screenmine.logs.video.differences import changed, extent, line_height, spots
from screenmine.logs.video.pictures import Album, Box, Picture, Pixels, halved
from screenmine.logs.video.restlessness import Restlessness

STANDS_SECONDS = 0.25
"""A frame that is shown for so long has settled, though no second one bears it out."""
CARET_PIXELS = 4
"""The widest caret, with its blur."""
OPENS_SHARE = 0.01
"""So much of the frame changes when a menu or a page opens."""


@dataclass(frozen=True)
class Still:
    picture: Picture
    start: float
    seconds: float
    """Of the frame that is kept: the last, which is the sharpest."""
    end: float
    restless: tuple[Box, ...]


@dataclass
class _Shown:
    """What the screen has shown since it last changed."""

    start: float
    seconds: float
    frame: Pixels
    after_one_spot: bool
    """Whether it came by a change in one place. A pointer in flight changes two."""


def stills(frames: Iterable[tuple[float, Pixels]], album: Album, restless: Restlessness) -> Iterator[Still]:
    shown, reference = None, np.zeros(0, np.uint8)
    for seconds, frame in frames:
        small = halved(np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), np.uint8))
        if shown is None:
            shown, reference = _Shown(seconds, seconds, frame, False), small
        mask = changed(reference, small)
        restless.note(seconds, mask)
        # The rest is left as it was, so that a slow fade adds up to a change.
        cv2.copyTo(small, mask, reference)
        for box in restless.now:
            mask[box.scaled(0.5).slices] = 0
        if _is_caret(extent(mask).scaled(2), line_height(Box.of(frame))):
            shown.seconds, shown.frame = seconds, frame
            continue
        settled = shown.seconds > shown.start or seconds - shown.start >= STANDS_SECONDS
        # A quick hand clicks while it still creeps, or while the button lights up.
        if settled or (shown.after_one_spot and cv2.countNonZero(mask) > OPENS_SHARE * mask.size):
            yield Still(album.add(shown.frame), shown.start, shown.seconds, seconds, restless.now)
        shown, reference = _Shown(seconds, seconds, frame, len(spots(mask, 4, 4)) == 1), small
    if shown:
        yield Still(album.add(shown.frame), shown.start, shown.seconds, shown.seconds, restless.now)


def _is_caret(change: Box, line: int) -> bool:
    """No change at all passes for one too."""
    return change.width <= CARET_PIXELS * line / 20 and change.height <= 2 * line
