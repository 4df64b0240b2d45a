"""Learns what the pointer looks like: it is small, is seen in ever other places, and never twice at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.logs.video.differences import extent, line_height, spots, square
from screenmine.logs.video.pictures import Box, Pixels, Point
from screenmine.logs.video.pointers import WORST_ERROR, Shape, find

type Frame = Callable[[], Pixels]
"""Gives a frame in grey. A video's frames do not fit into memory all at once."""

RUNS, RUN_FRAMES = 8, 20
"""Shapes are learnt from so many runs of consecutive frames."""
THUMBNAIL, UNLIKE_SHARE = (96, 54), 0.4
"""Frames whose thumbnails differ in a larger share of their pixels are not compared."""
DARK, BRIGHT = 90, 200
ROUNDS = 2
"""How often a shape is looked for among the sightings, and drawn anew from them."""
STANDS_OUT = 60
"""Levels by which a pointer differs from what it covers. A button lights up by less."""
SMALLEST_LINES, LARGEST_LINES = 0.5, 2.5
"""A pointer's height, in lines of text."""
SPOTS_A_FRAME = 3
FEWEST_PLACES = 3
"""In as many rows and as many columns. Text and icons keep to a column or to a row."""
MOST_SIGHTINGS, MOST_TRIALS, MOST_SHAPES = 500, 80, 8
LEARNING_ERROR = 0.45
"""Sightings that are less alike would blur the shape."""
CHECKED_FRAMES = 6
MARGIN = 3
"""Pixels around a spot."""


class _Sighting(NamedTuple):
    """A spot in which a frame differs from the one that is most like it."""

    frame: Frame
    box: Box
    shown: Pixels
    behind: Pixels
    """The same place on the other frame."""


def learn(frames: Sequence[Frame]) -> list[Shape]:
    """The most frequent first. None where the frames show no pointer."""
    bold = {
        (each.frame, each.box): each
        for each in _sightings(_sample(frames))
        if each.shown.std() > STANDS_OUT / 3
    }
    # Those on a plain ground go first.
    sightings = sorted(bold.values(), key=lambda each: float(each.behind.std() - each.shown.std()))[
        :MOST_SIGHTINGS
    ]
    shapes: list[Shape] = []
    for shape, members in sorted(_recurring(sightings), key=lambda each: -_places(each[1])):
        if len(shapes) < MOST_SHAPES and (checked := _checked(shape, members, shapes)):
            shapes.append(checked)
    return shapes


def _sample(frames: Sequence[Frame]) -> list[Frame]:
    stride = max(RUN_FRAMES, len(frames) // RUNS + 1)
    return [frame for start in range(0, len(frames), stride) for frame in frames[start : start + RUN_FRAMES]]


def _sightings(frames: Sequence[Frame]) -> Iterator[_Sighting]:
    """Holds each frame against the one before it, and against the one that is most like it."""
    thumbnails = np.array(
        [cv2.resize(each(), THUMBNAIL, interpolation=cv2.INTER_AREA) for each in frames], np.int16
    )
    for number, thumbnail in enumerate(thumbnails):
        unlike = (abs(thumbnails - thumbnail) > 2).mean(axis=(1, 2))
        for other in {max(number - 1, 0), int(np.where(unlike, unlike, np.inf).argmin())} - {number}:
            if unlike[other] < UNLIKE_SHARE:
                yield from _spotted(frames[number], frames[other])


def _spotted(one: Frame, other: Frame) -> Iterator[_Sighting]:
    first, second = one(), other()
    if first.shape != second.shape:
        return
    whole, mask = Box.of(first), _standing_out(first, second)
    fitting = [
        box.grown(MARGIN)
        for box in spots(mask, 2, 2)
        if SMALLEST_LINES <= box.height / line_height(whole) <= LARGEST_LINES
        and box.height / 5 <= box.width <= 1.2 * box.height
        and box.grown(MARGIN).within(whole) == box.grown(MARGIN)
    ]
    for box in sorted(fitting, key=lambda box: -cv2.countNonZero(mask[box.slices]))[:SPOTS_A_FRAME]:
        patches = first[box.slices].copy(), second[box.slices].copy()
        yield _Sighting(one, box, *patches)
        yield _Sighting(other, box, *patches[::-1])


def _recurring(sightings: Sequence[_Sighting]) -> Iterator[tuple[Shape, list[_Sighting]]]:
    """Tries each sighting on the others, which are laid one below another. What they share is the shape."""
    side = max((max(each.shown.shape) for each in sightings), default=0) + 2 * MARGIN
    shown = _stacked([each.shown for each in sightings], side)
    behind = _stacked([each.behind for each in sightings], side)
    explained: set[int] = set()
    seeds = (each for number, each in enumerate(sightings) if number not in explained)
    for seed in islice(seeds, MOST_TRIALS):
        shape = _shape(seed.shown[None], seed.behind[None])
        for _ in range(ROUNDS):
            found = (
                {(box.top + box.bottom) // 2 // side: box for _, box in shape.matches(shown, len(sightings))}
                if shape
                else {}
            )
            # One of each place, or a pointer that rests would outvote the others.
            apart = {_place(sightings[number]): number for number in sorted(found, reverse=True)}.values()
            members = [sightings[number] for number in apart]
            if _places(members) < FEWEST_PLACES:
                shape = None
                break
            padded = [found[number].grown(MARGIN).slices for number in apart if _fits(found[number], shown)]
            shape = (
                _shape(*(np.array([each[box] for box in padded]) for each in (shown, behind)))
                if padded
                else None
            )
        if shape:
            explained.update(found)
            yield shape, members


def _fits(box: Box, pixels: Pixels) -> bool:
    return box.grown(MARGIN).within(Box.of(pixels)) == box.grown(MARGIN)


def _stacked(patches: Sequence[Pixels], side: int) -> Pixels:
    stack = np.zeros((len(patches), side, side), np.uint8)
    for number, patch in enumerate(patches):
        stack[number] = np.pad(patch, [(MARGIN, side - MARGIN - each) for each in patch.shape], mode="edge")
    return stack.reshape(len(patches) * side, side)


def _shape(shown: Pixels, behind: Pixels) -> Shape | None:
    """What is the same in a stack of sightings, and differs from what is behind them."""
    grey = np.median(shown, axis=0).astype(np.uint8)
    steady = np.mean([_standing_out(grey, each) for each in shown], axis=0) < 255 / 4
    seen = np.mean([_standing_out(grey, each) for each in behind], axis=0) > 255 / 2
    closed = cv2.morphologyEx(seen.view(np.uint8), cv2.MORPH_CLOSE, square(3))
    outlines, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    mask = cv2.drawContours(np.zeros_like(grey), [max(outlines, key=len)], 0, (1,), cv2.FILLED)
    # Every pointer is dark and bright, so as to show on any ground. One of the two may be unseen on this one.
    dark, bright = np.percentile(grey[mask > 0], (15, 85))
    if dark > DARK or bright < BRIGHT:
        mask = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    mask = np.asarray(mask & steady, np.uint8)
    box = extent(mask)
    shape = Shape(grey[box.slices], mask[box.slices].view(np.bool_), LEARNING_ERROR)
    return shape if box.height >= 2 * MARGIN and shape.spread >= STANDS_OUT / 3 else None


def _checked(shape: Shape, members: Sequence[_Sighting], known: Sequence[Shape]) -> Shape | None:
    """The shape, made so strict that it fits no letter or icon. None if it is one, or is known."""
    own, others, explained = [], [], 0
    for each in members[:: len(members) // CHECKED_FRAMES + 1]:
        frame = each.frame()
        matches = replace(shape, tolerance=1).matches(frame, 2)
        own.append(min((error for error, box in matches if box.touches(each.box)), default=WORST_ERROR))
        others.append(min((error for error, box in matches if not box.touches(each.box)), default=np.inf))
        explained += find(known, frame, Box.of(frame)) is not None
    tolerance = min(WORST_ERROR, 0.8 * float(np.percentile(others, 25, method="lower")))
    return (
        replace(shape, tolerance=tolerance)
        if np.median(own) < tolerance and 2 * explained <= len(own)
        else None
    )


def _place(sighting: _Sighting) -> Point:
    return sighting.box.left // MARGIN, sighting.box.top // MARGIN


def _places(sightings: Sequence[_Sighting]) -> int:
    return min(len({_place(each)[axis] for each in sightings}) for axis in (0, 1))


def _standing_out(shown: Pixels, behind: Pixels) -> NDArray[np.uint8]:
    return np.asarray(
        cv2.threshold(cv2.absdiff(shown, behind), STANDS_OUT, 255, cv2.THRESH_BINARY)[1], np.uint8
    )
