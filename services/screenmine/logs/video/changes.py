"""What has changed from one frame to the next, apart from the pointer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import cv2
import numpy as np

from screenmine.logs.video import pointers
from screenmine.logs.video.differences import changed, contrast, extent, line_height, spots
from screenmine.logs.video.pictures import Box, Pixels, halved
from screenmine.logs.video.pointers import Pointer, Shape

SHADOW = 3
"""Pixels around a pointer that its shadow and a video's blur reach."""
INK_LEVELS = 50
"""The contrast of text or of an icon."""
TEXT_LINES = 1.5
"""The height of a line of text with its caret."""
FIELD_LINES = 3
"""Nothing taller changes while text is typed."""
CONTROL_LINES, FEW_SPOTS = 4, 5
"""A taller change, or one in more places, is more than a control that lights up."""
BLANK_SHARE = 0.25
"""An area with less than this share of the ink that it gets was still empty."""
PROBES, PROBE, PROBE_LIKENESS = 12, 24, 0.9
"""So many patches, so many halved pixels high, are looked for above and below, and must correlate so."""
HEAD_LINES = 2
"""A page that scrolls also moves this far above the pointer. What a click unfolds or removes does not."""


@dataclass(frozen=True)
class Change:
    """A frame's pointer, and how the next frame differs."""

    pointer: Pointer | None
    next_pointer: Pointer | None
    line: int
    on_something: bool
    """Whether there is text, an icon or a border at the pointer."""
    spots: tuple[Box, ...] = ()
    written: tuple[Box, ...] = ()
    """Those of the spots that are one line high, and have gained ink."""
    is_large: bool = False
    """Whether a page, a window or a menu has come or gone."""
    fills: bool = False
    """Whether the large change only fills what was empty, as on a page that is loading."""
    scrolls: bool = False

    @property
    def moves(self) -> bool:
        return pointers.has_moved(self.pointer, self.next_pointer)


def follow(frames: Iterable[tuple[Pixels, Sequence[Box]]], shapes: Sequence[Shape]) -> Iterator[Change]:
    """One change for each grey frame, which comes with its restless areas. The last changes nothing."""
    if not (first := next(frames := iter(frames), None)):
        return
    before, restless = first
    pointer = pointers.find(shapes, before, Box.of(before))
    for after, still_restless in chain(frames, [(None, ())]):
        if after is None or after.shape != before.shape:
            following = pointer if after is None else pointers.find(shapes, after, Box.of(after))
            line = _line(before, shapes)
            yield Change(pointer, following, line, _on_something(before, pointer), is_large=after is not None)
        else:
            change = _between(before, after, pointer, shapes, [*restless, *still_restless])
            following = change.next_pointer
            yield change
        before, restless, pointer = before if after is None else after, still_restless, following


def differs(
    one: Pixels, other: Pixels, area: Box, hidden: Iterable[Pointer | None], margin: int = SHADOW
) -> bool:
    """Whether two views of an area differ, other than under the pointers."""
    other = other.copy()
    for pointer in filter(None, hidden):
        cv2.copyTo(one, pointer.cover(area, margin), other)
    return bool(changed(halved(one), halved(other)).any())


def _between(
    before: Pixels, after: Pixels, pointer: Pointer | None, shapes: Sequence[Shape], restless: Sequence[Box]
) -> Change:
    line, old, new = _line(before, shapes), halved(before), halved(after)
    mask = changed(old, new)
    searched = [box for box in (extent(mask).scaled(2), pointer and pointer.box) if box and box.area]
    following = pointers.find(shapes, after, Box.around(*searched).grown(2 * line)) if searched else None
    if (
        following
        and pointers.has_moved(pointer, following)
        and not mask[following.box.scaled(0.5).slices].any()
    ):
        following = None  # It was there all along, so it is an icon.
    if pointer and not following:
        following = pointers.find_again(shapes, after, pointer)
    if following and not pointer and pointers.find_again(shapes, before, following):
        pointer = following  # Text under it has spoilt the match until now.
    for each in filter(None, (pointer, following)):
        area = each.box.grown(2 * SHADOW).scaled(0.5).within(Box.of(mask))
        covered = halved(each.cover(area.scaled(2), SHADOW)) > 0
        mask[area.slices][covered] = 0
        new[area.slices][covered] = old[area.slices][covered]
    for box in restless:
        mask[box.scaled(0.5).slices] = 0
    found = [
        box
        for box in spots(mask, line // 4, 1)
        if max(box.width, box.height) >= line / 6
        and not any(box.scaled(2).grown(2).touches(each) and box.area < each.area / 4 for each in restless)
    ]
    is_large = len(found) > FEW_SPOTS or any(2 * box.height > CONTROL_LINES * line for box in found)
    is_text = not is_large and all(2 * box.height <= FIELD_LINES * line for box in found)
    lines = (box for box in found if is_text and _fits_letters(box.scaled(2), line))
    return Change(
        pointer,
        following,
        line,
        _on_something(before, pointer),
        spots=tuple(box.scaled(2) for box in found),
        written=tuple(box.scaled(2) for box in lines if _is_written(old, new, box.grown(1))),
        is_large=is_large,
        fills=is_large and _fills(old, new, mask),
        scrolls=is_large and _scrolls(old, new, mask, pointer, line),
    )


def _line(frame: Pixels, shapes: Sequence[Shape]) -> int:
    """The height of a line of text. On a screen that was shrunk, so was the pointer."""
    usual = line_height(Box.of(frame))
    return min(usual, max([usual * 2 // 3, *(len(shape.grey) + 1 for shape in shapes)])) if shapes else usual


def _fits_letters(box: Box, line: int) -> bool:
    """A border is lower, and a caret narrower."""
    return box.width > line / 5 and line / 3 < box.height <= TEXT_LINES * line


def _is_written(old: Pixels, new: Pixels, box: Box) -> bool:
    """A selection or a focus frame also adds edges, but around ink that was there."""
    had, has = (np.count_nonzero(contrast(each[box.slices]) > INK_LEVELS) for each in (old, new))
    ground = abs(np.median(new[box.slices]) - np.median(old[box.slices]))
    return bool(has > 2 * had and ground < 2 * INK_LEVELS)


def _on_something(frame: Pixels, pointer: Pointer | None) -> bool:
    if not pointer:
        return False
    line = line_height(Box.of(frame))
    area = Box(*pointer.tip, *pointer.tip).grown(3 * line, line).within(Box.of(frame))
    free = pointer.cover(area, 2 * SHADOW) == 0
    return bool((contrast(frame[area.slices])[free] > INK_LEVELS / 2).any())


def _fills(old: Pixels, new: Pixels, mask: Pixels) -> bool:
    had, has = (np.count_nonzero((contrast(each) > INK_LEVELS) & (mask > 0)) for each in (old, new))
    return bool(had < BLANK_SHARE * has)


def _scrolls(old: Pixels, new: Pixels, mask: Pixels, pointer: Pointer | None, line: int) -> bool:
    """Whether most patches of what has changed are found again, all as far up or down."""
    area = extent(mask)
    if pointer and pointer.tip[1] < 2 * area.top + HEAD_LINES * line:
        return False
    inked = np.argwhere(
        ((contrast(new) > INK_LEVELS) & (mask > 0))[: -PROBE : PROBE // 3, : -PROBE : PROBE // 3]
    )
    votes: Counter[int] = Counter()
    places = inked[np.linspace(0, len(inked) - 1, min(PROBES, len(inked)), dtype=int)] * (PROBE // 3)
    for top, left in places.tolist():
        # Two patches wide, since the rows of a table are much alike.
        column = slice(left, left + 2 * PROBE)
        # Halving leaves half a pixel in doubt, which a blur and a second vote make up for.
        was, now = (cv2.GaussianBlur(each[:, column], (1, 5), 0) for each in (old, new))
        likeness = cv2.matchTemplate(was, now[top : top + PROBE], cv2.TM_CCOEFF_NORMED)
        shifts = np.flatnonzero(likeness > PROBE_LIKENESS) - top
        votes.update({*shifts.tolist(), *(shifts + 1).tolist()})
    unmoved = votes[0]
    shift, count = max(votes.items(), key=lambda vote: vote[1], default=(0, 0))
    return abs(shift) > 1 and count > unmoved + max(2, len(places) / 3)
