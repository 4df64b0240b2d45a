"""What a click lands on."""

import re
from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from screenmine.layout import Element, Layout
from screenmine.layout.elements import INPUTS, LINES, SWITCHES, centre, distance
from screenmine.layout.geometry import NONE, ROW_GAP_EMS
from screenmine.layout.heads import head_lines
from screenmine.layout.labels import fold

CAPTION_EMS = 20
"""The farthest that a caption stands from its control, or a cell from the next in its row."""
JOINED_EMS = 2
"""An icon or a tick box this close to a text is one control with it."""
LEVEL_EMS = 0.6
"""The middles of a row's cells are this close. A pane beside the list has other lines."""
GARBLED_PERCENT = 45
"""Text with a pointer over it is still this much like itself."""
TYPED_PERCENT = 80
"""Text with a caret beside it is still this much like itself."""
LANDMARKS = 6
"""So many labels near a click tell its place, of which some will be data."""

_LINK = re.compile(r"[^|·•»›]+")
"""One of several links in a line, as in `Approve | Reply | Trash`."""

type Point = tuple[float, float]


class Target(NamedTuple):
    element: Element
    hit: bool
    """Whether the click is on the element. Otherwise the pointer may hide what it is really on."""
    caption: str
    """Of an input or a switch."""
    listed: bool
    around: tuple[str, str]
    """The labels above and below it. They stay the same in a menu, and change in a list of records."""
    row: tuple[str, ...]
    """The texts in its row of a table."""
    rank: int
    """Its place in a row of controls without words, from 1."""
    furniture: bool
    """Whether it belongs to the task bar or to the browser, rather than to the application."""
    landmarks: dict[str, Point]
    """The corner of each label nearby."""
    on_menu: bool = False

    @property
    def in_table(self) -> bool:
        """Whether it is listed in a row of several cells, as a record is and an entry of a menu is not."""
        return self.listed and len(self.row) > 2


def target_of(layout: Layout, point: Point) -> Target | None:
    if (under := layout.at(point)) == NONE and (under := _in_line(layout, point)) == NONE:
        return None
    index = _control(layout, under)
    element, row = _link_at(layout.elements[index], point), _row(layout, index)
    above, below = (
        layout.labels[each] if each != NONE and layout.gap(each, index) <= ROW_GAP_EMS else ""
        for each in (layout.above[index], layout.below[index])
    )
    return Target(
        element,
        hit=distance(layout.elements[under].box, point) <= 0
        and (under == index or bool(layout.labels[under])),
        caption=_caption(layout, index),
        listed=layout.listed[index] or 2 * sum(layout.listed[each] for each in row) > len(row) > 2,
        around=(above, below),
        row=tuple(text for each in row if (text := layout.elements[each].text)),
        rank=_rank(layout, index),
        furniture=not layout.workspace[0] <= point[1] <= layout.workspace[1],
        landmarks=_landmarks(layout, point),
    )


def uncovered(target: Target | None, layout: Layout, other: Layout, point: Point) -> Target | None:
    """The target as another screenshot shows it, if the page stands there as it does here."""
    near = _landmarks(layout, point)
    there = {key: each.box[:2] for key, each in zip(other.labels, other.elements, strict=True) if key in near}
    if 2 * sum(dist(near[key], corner) <= 2 for key, corner in there.items()) <= len(near):
        return None
    if not (clear := target_of(other, point)) or distance(other.elements[other.at(point)].box, point) > 2:
        return None
    read = target.element.text if target and target.hit else ""
    if target and len(target.row) > 2 and len({*target.row} - {*clear.row}) > 1:
        return None  # Another record has moved into the row.
    return clear if len(read) <= 2 or fuzz.ratio(read, clear.element.text) >= GARBLED_PERCENT else None


def field_showing(typed: str, before: Sequence[Element], after: Sequence[Element]) -> str:
    """The head of the column, or the caption of the input, in which a typed text has come to stand."""
    old = {(each.box[:2], each.text) for each in before}
    showing = [
        at
        for at, each in enumerate(after)
        if fuzz.ratio(fold(each.text), fold(typed)) >= TYPED_PERCENT and (each.box[:2], each.text) not in old
    ]
    if not (showing and fold(typed)):
        return ""
    layout = Layout(list(after))
    heads = [after[at] for line in head_lines(layout) for at in line]
    for cell in (after[at].box for at in showing):
        above = [
            (max(each.box[0] - cell[2], cell[0] - each.box[2]), each.text)
            for each in heads
            if each.box[3] <= cell[1]
        ]
        if above and min(above)[0] <= CAPTION_EMS / 4 * layout.em:
            return min(above)[1]
    return next((caption for at in showing if (caption := _caption(layout, at))), "")


def _in_line(layout: Layout, point: Point) -> int:
    """An entry of a menu or a list is as wide as the list, and may be clicked beside its text."""
    x, y = point
    line = [(at, layout.elements[at].box) for _, at in layout.between(y - layout.em, y + layout.em)]
    away = {at: (x - box[2] if box[2] <= x else 3 * (box[0] - x)) / layout.em for at, box in line}
    return min((at for at in away if away[at] <= 4 * CAPTION_EMS), key=away.__getitem__, default=NONE)


def _control(layout: Layout, index: int) -> int:
    """The words of an icon stand for it, a switch for its words, and an input for its arrow."""
    elements, before, after = layout.elements, layout.left[index], layout.right[index]
    near = [each for each in (before, after) if each != NONE and layout.gap(each, index) <= JOINED_EMS]
    if elements[index].type in LINES:
        start = index
        while (before := layout.left[start]) != NONE and layout.gap(before, start) <= JOINED_EMS:
            if elements[start := before].type in SWITCHES and not layout.listed[start]:
                return start
            if elements[start].type not in LINES:
                break
        return index
    if elements[index].text or elements[index].type in INPUTS | SWITCHES:
        return index
    if before in near and elements[before].type in INPUTS and layout.gap(before, index) <= 1:
        return before
    beside = (each for each in (after, layout.below[index]) if each != NONE and elements[each].type in LINES)
    return next((each for each in beside if layout.labels[each] and layout.gap(index, each) <= 1), index)


def _link_at(element: Element, point: Point) -> Element:
    left, top, right, bottom = element.box
    letter = (right - left) / max(len(element.text), 1)
    for link in _LINK.finditer(element.text if element.type in LINES else ""):
        if point[0] <= left + letter * (link.end() + 0.5) and link[0].strip():
            box = round(left + letter * link.start()), top, round(left + letter * link.end()), bottom
            return element._replace(box=box, text=link[0].strip())
    return element


def _caption(layout: Layout, index: int) -> str:
    kind = layout.elements[index].type
    sides = [(layout.left, CAPTION_EMS), (layout.above, JOINED_EMS)] if kind in INPUTS | SWITCHES else []
    for neighbours, reach in [(layout.right, JOINED_EMS)] * (kind in SWITCHES) + sides:
        beside = neighbours[index]
        if beside != NONE and not layout.labels[beside] and layout.elements[beside].type not in INPUTS:
            beside = neighbours[beside]  # Such as the star of a required field.
        if beside != NONE and layout.labels[beside] and layout.gap(beside, index) <= reach:
            return layout.elements[beside].text.strip(" :*")
    return ""


def _row(layout: Layout, index: int) -> list[int]:
    row, middle = [index], centre(layout.elements[index].box)[1]
    line = [at for _, at in layout.between(middle - LEVEL_EMS * layout.em, middle + LEVEL_EMS * layout.em)]
    line.sort(key=lambda at: layout.elements[at].box[0])
    for side in reversed(line[: line.index(index)]), line[line.index(index) + 1 :]:
        last = index
        for cell in side:
            if layout.gap(last, cell) > CAPTION_EMS:
                break
            row.append(last := cell)
    return row


def _rank(layout: Layout, index: int) -> int:
    rank = 1
    while (before := layout.left[index]) != NONE and not layout.elements[before].text:
        if layout.gap(before, index) > 2 * JOINED_EMS:
            break
        index, rank = before, rank + 1
    return rank


def _landmarks(layout: Layout, point: Point) -> dict[str, Point]:
    counts = Counter(layout.labels)
    away = np.maximum(layout.boxes[:, :2] - point, point - layout.boxes[:, 2:]).clip(0).sum(1)
    nearest = (
        at for at in away.argsort(kind="stable").tolist() if away[at] and counts[layout.labels[at]] == 1
    )
    return {
        layout.labels[at]: layout.elements[at].box[:2]
        for at, _ in zip(nearest, range(LANDMARKS), strict=False)
    }
