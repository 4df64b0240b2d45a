"""One screenshot of an activity, with its anchors found."""

from collections.abc import Container, Sequence
from functools import cached_property
from statistics import median

from screenmine.features.parts import parts
from screenmine.layout import Box, Element, Layout
from screenmine.layout.elements import INPUTS, LABELLED, LINES, WORDED, centre, distance, elements_of, pointer
from screenmine.layout.geometry import NONE
from screenmine.layout.heads import head_lines
from screenmine.layout.labels import Spelling, is_address, is_garbled, label
from screenmine.v1.fields_pb2 import Anchor, Place
from screenmine.v1.log_pb2 import Event
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, Screen

TWIN_EMS = 4
"""How far an anchor may stand from its usual place, where only that tells it from its twins."""
TOOLTIP_EMS = 3
"""How far from the pointer a tooltip, or the pointer's own picture, is drawn."""
STATUS_BAR = 0.9
"""Below this share of a screenshot's height, loose text is a hint about what the pointer is on."""


class Wording:
    """A form's anchors, ready to be looked for on many pages."""

    def __init__(self, anchors: Sequence[Anchor]) -> None:
        self.anchors = anchors
        self.labels = [each.label for each in anchors]
        self.widths = [each.width for each in anchors]
        self.twins = [each.twin for each in anchors]
        self.optional = [each.optional for each in anchors]
        self.spelling = Spelling(self.labels)


class Page:
    def __init__(self, event: Event, screen: Screen, joined: Container[int] = ()) -> None:
        self.event, self.height = event, screen.height
        self.pointer = pointer(event)
        self.layout = Layout(list(parts(elements_of(screen), joined)), self.pointer, screen.height)
        self.elements = self.layout.elements
        self.em = self.layout.em
        self.found: list[int] = []
        """The element of each anchor."""
        self.anchor_of: dict[int, int] = {}
        self.fixed: set[int] = set()
        """The elements that are anchors in every case."""
        self.beside: dict[int, dict[tuple[str, bool, int], int]] = {}
        """The neighbours of those captions that have been asked for."""

    def align(self, wording: Wording) -> None:
        showing: dict[str, list[int]] = {}
        for index, key in enumerate(self.layout.labels):
            if key:
                showing.setdefault(wording.spelling(key), []).append(index)
        options = [showing.get(key, ()) for key in wording.labels]
        found = self.found = [
            each[0] if len(each) == 1 and not twin else NONE
            for twin, each in zip(wording.twins, options, strict=True)
        ]
        widths = zip(wording.widths, found, strict=True)
        self.em = median(
            [_width(self.elements[at]) / width for width, at in widths if at != NONE] or [self.em]
        )

        for number, each in enumerate(options):
            if each and found[number] == NONE and (box := self.box_of(wording.anchors[number].place)):
                away, index = min((distance(self.elements[at].box, centre(box)), at) for at in each)
                if away <= TWIN_EMS * self.em or not wording.twins[number]:
                    found[number] = index
        claimed = set(found)
        for number in [number for number, index in enumerate(found) if index == NONE]:
            found[number] = self._garbled(wording.anchors[number], claimed)
        self.anchor_of = {index: number for number, index in enumerate(found) if index != NONE}
        self.fixed = {index for index, number in self.anchor_of.items() if not wording.optional[number]}

    def _garbled(self, anchor: Anchor, claimed: set[int]) -> int:
        """Greyed-out wording may be misread, unread or mistyped, but stands in its usual place."""
        if box := self.box_of(anchor.place):
            for _, index in self.layout.between(box[1], box[3]):
                each = self.elements[index]
                there = max(abs(a - b) for a, b in zip(each.box, box, strict=True)) <= self.em
                lost = each.unread or (each.type == ELEMENT_TYPE_BUTTON and not each.text)
                alike = (key := label(each.text)) == anchor.label or is_garbled(key, anchor.label)
                if there and index not in claimed and (lost or alike):
                    return index
        return NONE

    def box_of(self, place: Place) -> Box | None:
        """Where a place is on this screenshot, unless it is out of sight."""
        if not (edges := place.box[:]) or (index := self.found[place.anchor]) == NONE:
            return None
        x, y = self.elements[index].box[:2]
        left, top, right, bottom = [round(edge * self.em) for edge in edges]
        return (x + left, y + top, x + right, y + bottom) if 0 <= y + top < self.height else None

    def offsets(self, anchor: int, box: Box) -> list[float]:
        """A box as a place's: measured from an anchor, in ems."""
        x, y = self.elements[self.found[anchor]].box[:2]
        return [(edge - origin) / self.em for edge, origin in zip(box, (x, y, x, y), strict=True)]

    @cached_property
    def filled_inputs(self) -> list[int]:
        return [
            at for at, each in enumerate(self.elements) if each.type in INPUTS and (each.text or each.unread)
        ]

    @cached_property
    def heads(self) -> list[set[int]]:
        """The heads of each table."""
        return list(head_lines(self.layout))

    @cached_property
    def hints(self) -> set[int]:
        """What may be there only because of where the pointer is, and so would give the next click away."""
        hints = {index for index, each in enumerate(self.elements) if each.box[1] > STATUS_BAR * self.height}
        hints |= self.layout.furniture
        # The preview of a link is an address with no caption.
        lines = (at for at, each in enumerate(self.elements) if each.type in LINES and is_address(each.text))
        hints |= {at for at in lines if self.layout.left[at] == NONE}
        target = self.layout.target
        if self.pointer is None or target == NONE:
            return hints
        aimed = self.elements[target]
        if aimed.type in LINES and target not in self.fixed:
            return hints
        for index in self.layout.near(self.pointer, TOOLTIP_EMS * self.em):
            each = self.elements[index]
            on_its_line = each.box[1] < aimed.box[3] and aimed.box[1] < each.box[3]
            drawn_pointer = each.type not in WORDED and distance(each.box, self.pointer) <= self.em
            if index != target and (drawn_pointer or (each.type in LABELLED and not on_its_line)):
                hints.add(index)
        return hints


def _width(element: Element) -> int:
    return max(element.box[2] - element.box[0], 1)
