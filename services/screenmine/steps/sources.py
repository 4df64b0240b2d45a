"""The fields that a case has shown so far, from which a value may be carried."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from screenmine.discovery.actions import Verb
from screenmine.layout import Box, Element
from screenmine.layout.elements import WORDED, centre, distance, pointer
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import label
from screenmine.layout.templates import checksum
from screenmine.steps.deeds import Moment
from screenmine.steps.listings import is_under
from screenmine.steps.sights import Point, Sight
from screenmine.v1.log_pb2 import EVENT_TYPE_KEYSTROKE

AFTER_EMS, UNDER_EMS = 60, 2.5
"""The farthest that a value stands from its caption."""
_CODE = re.compile(r"([^\W\d_]{1,4}[-/ ]?)\d{3,}")
"""An identifier, known by its prefix."""
SIDES = ("log", "after", "with", "row", "under", "alone")
"""Where a field may stand, the surest first."""


class Field(NamedTuple):
    activity: str
    side: str
    label: int


class Shown(NamedTuple):
    """What a field holds in one case."""

    text: str
    caption: str
    row: int
    box: Box | None = None


def fields(moments: Sequence[Moment], wanted: Callable[[str], bool]) -> Iterator[Field]:
    """Each way to name a field that holds a `wanted` text."""
    for moment, picked, _ in _with_pointers(moments):
        activity, sight = moment.action.activity, moment.sight
        for name, text in _logged(moment):
            if wanted(text):
                yield Field(activity, "log", checksum(name))
        for at, element in enumerate(sight.layout.elements if sight else ()):
            if sight and element.text and at not in sight.layout.furniture and wanted(element.text):
                for side, caption in _captions(sight, at, picked):
                    if len(key := label(caption.text)) > 1:
                        yield Field(activity, side, checksum(key))
                if code := _CODE.fullmatch(element.text):
                    yield Field(activity, "alone", checksum(code[1]))


def read(field: Field, moments: Sequence[Moment]) -> Shown | None:
    """As it was last seen clear of the pointer. A row is read as it was when it was picked."""
    clear: list[Shown] = []
    covered: list[Shown] = []
    for moment, picked, resting in _with_pointers(moments):
        if moment.action.activity != field.activity:
            continue
        row, sight = moment.action.view.event.row, moment.sight
        if field.side == "log":
            clear += [
                Shown(text, name, row) for name, text in _logged(moment) if checksum(name) == field.label
            ]
        elif sight and (field.side == "row" or moment is not moments[0] or not picked):
            pairs = [
                (caption, value)
                for caption in sight.labelled.get(field.label, ())
                if (value := _value(sight, caption, field.side, picked))
            ]
            pairs = _lone_codes(sight, field.label) if field.side == "alone" else pairs
            if len({value.text for _, value in pairs}) == 1:
                caption, value = pairs[0]
                hidden = resting and distance(value.box, resting) <= sight.em and not moment.click
                (covered if hidden else clear).append(Shown(value.text, caption.text, row, value.box))
    return [None, *covered, *clear][-1]


def _lone_codes(sight: Sight, prefix: int) -> list[tuple[Element, Element]]:
    """An identifier outside the list of its kind, as in a formula bar. The list's head is its caption."""
    layout = sight.layout
    codes = [
        at
        for at, each in enumerate(layout.elements)
        if (code := _CODE.match(each.text)) and checksum(code[1]) == prefix
    ]
    stacked = [at for at in codes if layout.above[at] in codes or layout.below[at] in codes]
    above = (layout.elements[up] for at in stacked if (up := layout.above[at]) != NONE and up not in codes)
    head = next((each for each in above if each.text.isalpha()), None)
    lone = (layout.elements[at] for at in codes if at not in stacked and not layout.listed[at])
    return [(head or each, each) for each in lone if _CODE.fullmatch(each.text)]


def _with_pointers(moments: Sequence[Moment]) -> Iterator[tuple[Moment, Point | None, Point | None]]:
    """Each moment, with the click that picks a row there, and with where the pointer rests."""
    resting = None
    for moment in moments:
        resting = pointer(moment.action.view.event) or resting
        picks = moment is moments[0] or moment.action.verb is Verb.PICK
        yield moment, moment.click if picks else None, resting


def _logged(moment: Moment) -> Iterator[tuple[str, str]]:
    """The log's own columns, and the cells that it says were read."""
    event = moment.action.view.event
    yield from event.attributes.items()
    if event.target and event.text and event.type != EVENT_TYPE_KEYSTROKE:
        yield event.target, event.text


def _captions(sight: Sight, index: int, picked: Point | None) -> Iterator[tuple[str, Element]]:
    layout, element = sight.layout, sight.layout.elements[index]
    yield "with", element
    before = [
        each for each in sight.line(centre(element.box)[1]) if each.text and each.box[0] < element.box[0]
    ]
    if before:
        yield "after", before[-1]
    if (above := layout.above[index]) != NONE:
        yield "under", layout.elements[above]
    if picked and element in sight.line(picked[1]):
        for head in reversed(sight.elements):  # The nearest head names the column.
            if head.text and is_under(element, head, sight.em):
                yield "row", head


def _value(sight: Sight, caption: Element, side: str, picked: Point | None) -> Element | None:
    layout = sight.layout
    match side:
        case "with":
            return caption
        case "after":
            line = sight.line(centre(caption.box)[1])
            after = (each for each in line if each.type in WORDED and each.box[0] > caption.box[0])
            value = next(after, None)
            return value if value and value.box[0] - caption.box[2] <= AFTER_EMS * sight.em else None
        case "under":
            below = layout.below[index := layout.elements.index(caption)]
            return layout.elements[below] if below != NONE and layout.gap(index, below) <= UNDER_EMS else None
    cells = (
        [each for each in sight.line(picked[1]) if each.text and is_under(each, caption, sight.em)]
        if picked
        else []
    )
    return min(
        cells, key=lambda each: distance(each.box, (centre(caption.box)[0], each.box[1])), default=None
    )
