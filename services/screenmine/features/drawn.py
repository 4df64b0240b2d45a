"""The fields that an analyst has drawn. Each holds all that stands in its region, captions aside."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from screenmine.changes.choices import drawn_id
from screenmine.features.anchors import remoteness
from screenmine.features.fields import Content, Field, Shape
from screenmine.features.pages import Page, Wording
from screenmine.layout import Box
from screenmine.layout.elements import centre, distance
from screenmine.layout.geometry import NONE
from screenmine.v1.fields_pb2 import Form
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Discovery, DrawnField
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_TEXT, Screen
from screenmine.v1.table_pb2 import Source

INSIDE_SHARE = 0.5
"""An element is in a region if they have this share of the smaller one in common."""


def learn(form: Form, discovery: Discovery, log: Log, screens: Mapping[str, Screen]) -> list[DrawnField]:
    """Ties each region to the nearest caption, so that it moves with its window. Gives those of the form."""
    own = [
        each
        for each in discovery.drawn_fields
        if each.activity == form.activity
        and len(each.box) == 4
        and log.events[each.row].screenshot in screens
    ]
    for each in own:
        event, (left, top, right, bottom) = log.events[each.row], each.box
        page, box = (
            Page(event, screens[event.screenshot], set(form.joined_captions)),
            (left, top, right, bottom),
        )
        page.align(Wording(form.anchors))
        sure = [at for at in sorted(page.fixed) if not form.anchors[page.anchor_of[at]].twin]
        if sure:
            nearest = min(
                range(len(page.elements)), key=lambda at: distance(page.elements[at].box, centre(box))
            )
            anchor = page.anchor_of[sure[remoteness(page, [nearest], sure).argmin()]]
            form.drawn.add(anchor=anchor, box=page.offsets(anchor, box))
        else:
            form.drawn.add(anchor=NONE, box=box)
    return own


def locate(form: Form, page: Page) -> Iterator[tuple[str, Content]]:
    for number, place in enumerate(form.drawn):
        left, top, right, bottom = map(round, place.box)
        if box := (left, top, right, bottom) if place.anchor == NONE else page.box_of(place):
            # What comes up under the pointer would give the click away.
            hidden = page.fixed | (page.hints if page.pointer and not distance(box, page.pointer) else set())
            inside = [
                one for at, one in enumerate(page.elements) if at not in hidden and _is_in(one.box, box)
            ]
            yield f"drawn/{number}", Content(page.event, inside, None if inside else box)


def fields(drawn: Sequence[DrawnField], samples: Mapping[str, Sequence[Content]]) -> Iterator[Field]:
    for number, each in enumerate(drawn):
        if contents := samples.get(key := f"drawn/{number}"):
            types = Counter(one.type for content in contents for one in content.elements[:1])
            usual = max(types, key=types.__getitem__, default=ELEMENT_TYPE_TEXT)
            field = drawn_id(each.activity, each.name)
            source = Source(field=field, activity=each.activity, caption=each.name, type=usual)
            yield Field(key, Shape.VALUE, f"'{each.name}'", source)


def _is_in(element: Box, region: Box) -> bool:
    def area(left: int, top: int, right: int, bottom: int) -> int:
        return max(right - left, 0) * max(bottom - top, 0)

    lefts, tops, rights, bottoms = zip(element, region, strict=True)
    shared = area(max(lefts), max(tops), min(rights), min(bottoms))
    return shared > INSIDE_SHARE * min(area(*element), area(*region))
