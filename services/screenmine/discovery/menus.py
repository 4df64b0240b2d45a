"""Tells a click on an open menu or dropdown, and reads which value it or some typing leaves in a field."""

from collections import Counter
from collections.abc import Sequence
from math import dist

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from screenmine.discovery.controls import RESTORED_PERCENT
from screenmine.discovery.targets import CAPTION_EMS, GARBLED_PERCENT, JOINED_EMS, Point
from screenmine.layout import Element, Layout
from screenmine.layout.elements import INPUTS, LINES, WORDED, centre, distance
from screenmine.layout.geometry import NONE, ROW_GAP_EMS
from screenmine.layout.labels import is_shortcut, label

MENU_SHARE = 0.6
"""This share of what comes up with a menu is its entries.

The rest is a hint, or was hidden by the pointer.
"""
TITLE_EMS = 1.4
"""No entry of a menu is this large."""
STRAY_SHARE = 0.04
"""This share of the elements may differ between two screenshots of one page, by a hint or a misreading."""


def is_on_menu(layout: Layout, point: Point, before: Layout) -> bool:
    """Whether a column of entries has come up under the pointer, and little has gone but what it covers."""
    em, fresh = layout.em, [each for each in _missing(layout, before) if not is_shortcut(each.text)]
    near = [each for each in fresh if -JOINED_EMS <= (point[0] - each.box[0]) / em <= CAPTION_EMS]
    left = Counter(round(each.box[0] / em) for each in near).most_common(1)[0][0] if near else 0
    entries = [each for each in near if abs(each.box[0] / em - left) <= JOINED_EMS]
    if len(entries) < max(2, MENU_SHARE * len(fresh)):
        return False
    if _changes_heading(before, layout):
        return False
    middles = sorted([point[1], *(centre(each.box)[1] for each in entries)])
    if min(abs(centre(each.box)[1] - point[1]) for each in entries) > ROW_GAP_EMS * em:
        return False
    top, bottom = middles[0] - 2 * ROW_GAP_EMS * em, middles[-1] + 2 * ROW_GAP_EMS * em
    gone = (each.box for each in _missing(before, layout))
    lost = sum(not top <= box[1] <= bottom or box[2] < (left - CAPTION_EMS) * em for box in gone)
    return lost <= STRAY_SHARE * len(layout.elements) and middles[-1] - middles[0] <= ROW_GAP_EMS * em * len(
        middles
    )


def was_there(layout: Layout, before: Layout, point: Point) -> bool:
    """Whether what is clicked stood in the same place on the screenshot before, and so is on no menu."""
    if NONE in (now := layout.at(point), then := before.at(point)):
        return False
    clicked, earlier = layout.elements[now], before.elements[then]
    return (
        dist(clicked.box, earlier.box) <= layout.em
        and fuzz.ratio(clicked.text, earlier.text) >= GARBLED_PERCENT
    )


def _changes_heading(before: Layout, after: Layout) -> bool:
    known = {before.labels[at] for at in before.headings}
    titles = (after.labels[at] for at in after.headings if after.sizes[at] > TITLE_EMS * after.em)
    return any(key and not any(fuzz.ratio(key, each) >= RESTORED_PERCENT for each in known) for key in titles)


def _missing(layout: Layout, other: Layout) -> list[Element]:
    """The worded elements of the one that the other does not show."""
    shown = {label(each.text) for each in other.elements}
    return [each for each in layout.elements if len(key := label(each.text)) > 1 and key not in shown]


def chosen(before: Layout, during: Layout, after: Layout, opened: Point) -> str:
    """The value that a field has taken on, if a list came up between two screenshots of an unchanged page."""
    value = new_value(before.elements, after.elements, opened, before.em)
    if not value or len(_missing(before, after)) > STRAY_SHARE * len(before.elements) + 2:
        return ""
    if _changes_heading(before, during):
        return ""
    entries = {label(each.text) for each in _missing(during, before)}
    return (
        value if len(entries - {label(each.text) for each in after.elements}) > 0 < len(entries) - 1 else ""
    )


def new_value(before: Sequence[Element], after: Sequence[Element], point: Point, em: float) -> str:
    """What has come to stand in the field that was clicked at a point, which may be on its arrow."""

    def in_field(elements: Sequence[Element]) -> dict[str, float]:
        level = (
            each for each in elements if each.type in WORDED and abs(centre(each.box)[1] - point[1]) <= em
        )
        return {
            each.text: distance(each.box, point)
            for each in level
            if each.text and each.box[0] <= point[0] + em
        }

    old, new = in_field(before), in_field(after)
    nearest = min(new, key=new.__getitem__, default="")
    # A caption that is boxed together with its field stands before the old value and the new.
    start = max(
        (nearest[: Prefix.similarity(nearest, each)].rpartition(" ")[0] for each in old), key=len, default=""
    )
    value = nearest.removeprefix(start)
    garbled = any(fuzz.ratio(value, each.removeprefix(start)) >= RESTORED_PERCENT for each in old)
    # The edge of a field may be read as a bracket.
    return "" if garbled else value.strip(" .…[]|" + "(" * (")" not in value))


def typed_value(before: Sequence[Element], after: Sequence[Element]) -> str:
    """The one text that has come up in an input, or else anywhere, between two screenshots of a page."""
    same = {(each.box[:2], each.text) for each in before} & {(each.box[:2], each.text) for each in after}
    gone = [each for each in before if each.text and (each.box[:2], each.text) not in same]
    fresh = [
        each
        for each in after
        if each.text and each.type in INPUTS | LINES and (each.box[:2], each.text) not in same
        if not any(_is_reread(each, other) for other in gone)
    ]
    texts = {each.text for each in fresh if each.type in INPUTS} or {each.text for each in fresh}
    return texts.pop().strip(" .…|") if len(texts) == 1 else ""


def _is_reread(element: Element, earlier: Element) -> bool:
    """Whether only the pointer, the clock or a scroll has changed it."""
    return element.text == earlier.text or (
        distance(earlier.box, centre(element.box)) <= 0
        and element.type not in INPUTS
        and fuzz.ratio(element.text, earlier.text) >= GARBLED_PERCENT
    )
