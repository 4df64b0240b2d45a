"""One screenshot of an activity, with its anchors found."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import median

from screenmine.layout import Box, Element, Layout
from screenmine.layout.elements import LINES, WORDED, distance, elements_of
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import Spelling, is_address
from screenmine.v1.fields_pb2 import Anchor, Place
from screenmine.v1.log_pb2 import EVENT_TYPE_KEYSTROKE, Event
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, Screen

TWIN_EMS = 4
"""How far an anchor may stand from its usual place, where only that tells it from its twins."""
TOOLTIP_EMS = 3
"""How far from the pointer a tooltip, or the pointer's own picture, is drawn."""
STATUS_BAR = 0.9
"""Below this share of a screenshot's height, loose text is a hint about what the pointer is on."""

_CAPTIONED = re.compile(r"([^:\d]{2,40}:) +(\S.*)")


class Page:
    def __init__(self, event: Event, screen: Screen) -> None:
        self.event, self.height = event, screen.height
        self.layout = Layout([part for each in elements_of(screen) for part in _parts(each)])
        self.elements = self.layout.elements
        clicked = event.HasField("x") and event.type != EVENT_TYPE_KEYSTROKE
        self.pointer = (event.x, event.y) if clicked else None
        self.em = self.layout.em
        self.found: list[int] = []
        """The element of each anchor."""
        self.anchor_of: dict[int, int] = {}
        self.fixed: set[int] = set()
        """The elements that are anchors in every case."""

    def align(self, anchors: Sequence[Anchor], spelling: Spelling) -> None:
        showing = defaultdict(list)
        for index, key in enumerate(self.layout.labels):
            if key:
                showing[spelling(key)].append(index)
        options = [showing.get(anchor.label, ()) for anchor in anchors]
        self.found = [
            each[0] if len(each) == 1 and not anchor.twin else NONE
            for anchor, each in zip(anchors, options, strict=True)
        ]
        widths = zip((anchor.width for anchor in anchors), self.found, strict=True)
        self.em = median(
            [_width(self.elements[at]) / width for width, at in widths if at != NONE] or [self.em]
        )

        for number, anchor in enumerate(anchors):
            if options[number] and self.found[number] == NONE and (box := self.box_of(anchor.place)):
                away, index = min(
                    (distance(self.elements[at].box, _centre(box)), at) for at in options[number]
                )
                if away <= TWIN_EMS * self.em or not anchor.twin:
                    self.found[number] = index
        self.anchor_of = {index: number for number, index in enumerate(self.found) if index != NONE}
        self.fixed = {index for index, number in self.anchor_of.items() if not anchors[number].optional}

    def box_of(self, place: Place) -> Box | None:
        """Where a place is on this screenshot, unless it is out of sight."""
        if not place.box or (index := self.found[place.anchor]) == NONE:
            return None
        x, y = self.elements[index].box[:2]
        left, top, right, bottom = (round(edge * self.em) for edge in place.box)
        return (x + left, y + top, x + right, y + bottom) if 0 <= y + top < self.height else None

    def offsets(self, anchor: int, box: Box) -> list[float]:
        """A box as a place's: measured from an anchor, in ems."""
        x, y = self.elements[self.found[anchor]].box[:2]
        return [(edge - origin) / self.em for edge, origin in zip(box, (x, y, x, y), strict=True)]

    @cached_property
    def hints(self) -> set[int]:
        """What may be there only because of where the pointer is, and so would give the next click away."""
        hints = {index for index, each in enumerate(self.elements) if each.box[1] > STATUS_BAR * self.height}
        target = self.layout.at(self.pointer)
        if self.pointer is None or target == NONE:
            return hints
        aimed = self.elements[target]
        if aimed.type in LINES and target not in self.fixed:
            return hints
        for index, each in enumerate(self.elements):
            away = distance(each.box, self.pointer) / self.em
            on_its_line = each.box[1] < aimed.box[3] and aimed.box[1] < each.box[3]
            tooltip = each.type in LINES | {ELEMENT_TYPE_BUTTON} and not on_its_line and away <= TOOLTIP_EMS
            if index != target and (tooltip or (each.type not in WORDED and away <= 1)):
                hints.add(index)
        return hints


def _parts(element: Element) -> Iterator[Element]:
    """A line such as `Due: 3 May` is a caption and a value. Addresses are left out."""
    if is_address(element.text):
        return
    if element.type not in LINES or not (match := _CAPTIONED.fullmatch(element.text)):
        yield element
        return
    left, top, right, bottom = element.box
    end, start = (left + (right - left) * at // len(element.text) for at in (match.end(1), match.start(2)))
    yield element._replace(box=(left, top, end, bottom), text=match[1])
    yield element._replace(box=(start, top, right, bottom), text=match[2])


def _width(element: Element) -> int:
    return max(element.box[2] - element.box[0], 1)


def _centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
