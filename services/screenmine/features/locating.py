"""Finds every field of a form on one screenshot."""

from collections.abc import Iterator, Sequence

from screenmine.features import drawn, families, grids, slots, spots
from screenmine.features.fields import Content
from screenmine.features.pages import Page
from screenmine.layout import Box, Element
from screenmine.layout.elements import INPUTS, LINES, WORDED, centre, distance, enclosing
from screenmine.layout.geometry import NONE
from screenmine.v1.fields_pb2 import Form, Slot
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_RADIO

NUMBERED_ROWS = 3
"""So many of a table's first rows are fields of their own."""
EMPTY_VALUE_EMS = 8
"""The width of the mark for a value that is not there."""

type Found = Iterator[tuple[str, Content]]


def locate(form: Form, page: Page) -> dict[str, Content]:
    filling = [slots.find(page, slot) for slot in form.slots]
    bodies = [grids.rows(page, grid) for grid in form.grids]
    contents = {
        **dict(_anchors(form, page)),
        **dict(_slots(form, page, filling)),
        **dict(_choices(form, page, filling)),
        **dict(_spots(form, page)),
        **dict(_families(form, page)),
        **dict(drawn.locate(form, page)),
        "screen": Content(page.event, page.elements),
    }
    cells: set[int] = set()
    for number, body in enumerate(bodies):
        if body is not None:
            contents.update(_table(form, page, number, body))
            cells.update(index for row in body if len(row) > 1 for cell in row for index in cell)
        elif row := grids.pointed_row(page, form.grids[number]):
            contents.update(
                (f"cell/{number}/{column}/clicked", _content(page, cell)) for column, cell in enumerate(row)
            )
    brief = {
        index
        for index in filling
        if index != NONE and page.elements[index].text.count(" ") < spots.MOST_WORDS
    }
    others = page.fixed | page.hints | cells | brief
    prose = [index for index, each in enumerate(page.elements) if each.type in WORDED and index not in others]
    contents["prose"] = _content(page, [at for at in prose if _is_prose(page.elements[at])])
    contents["heading"] = _content(page, [index for index in prose if index in page.layout.headings])
    return contents


def _is_prose(element: Element) -> bool:
    """A plain button may pass for an input until the pointer is on it, which would give the click away."""
    return element.type in LINES or (element.type in INPUTS and element.text.count(" ") >= spots.MOST_WORDS)


def _content(page: Page, indices: Sequence[int], place: Box | None = None) -> Content:
    return Content(page.event, [page.elements[index] for index in indices], place)


def _optional(page: Page, index: int, place: Box | None) -> Content | None:
    """Something that may be absent, unless the pointer is why it shows or why it is hidden."""
    if index != NONE:
        return None if index in page.hints else _content(page, [index])
    if place is None or (page.pointer and distance(place, page.pointer) <= page.em):
        return None
    middle = centre(place)
    hidden = any(
        at in page.hints and at not in page.fixed and distance(page.elements[at].box, middle) <= page.em
        for _, at in page.layout.between(middle[1] - 2 * page.em, middle[1] + 2 * page.em)
    )
    return None if hidden else _content(page, [], place)


def _anchors(form: Form, page: Page) -> Found:
    for number, (anchor, index) in enumerate(zip(form.anchors, page.found, strict=True)):
        if anchor.optional:
            if content := _optional(page, index, page.box_of(anchor.place)):
                yield f"anchor/{number}", content
        elif index != NONE:
            yield f"anchor/{number}", _content(page, [index])


def _slots(form: Form, page: Page, filling: Sequence[int]) -> Found:
    for number, (slot, index) in enumerate(zip(form.slots, filling, strict=True)):
        anchor = form.anchors[slot.anchor]
        if page.found[slot.anchor] == page.layout.target != NONE and slot.worded:
            continue  # A menu unfolds beside what the pointer rests on.
        if index != NONE:
            yield f"slot/{number}", _content(page, [index])
        elif slot.worded and (mistaken := _mistaken(page, slot, filling)):
            yield f"slot/{number}", Content(page.event, [mistaken])
        elif (caption := page.found[slot.anchor]) != NONE:
            left, top, right, bottom = page.elements[caption].box
            yield (
                f"slot/{number}",
                _content(page, [], (left, top, right + round(EMPTY_VALUE_EMS * page.em), bottom)),
            )
        elif anchor.optional and (place := page.box_of(anchor.place)):
            yield f"slot/{number}", _content(page, [], place)


def _mistaken(page: Page, slot: Slot, filling: Sequence[int]) -> Element | None:
    """A badge that was taken for a picture is a value that could not be read, and not a missing one."""
    index = slots.find(page, Slot(anchor=slot.anchor, side=slot.side, rank=slot.rank))
    return None if index == NONE or index in filling else page.elements[index]._replace(unread=True)


def _choices(form: Form, page: Page, filling: Sequence[int]) -> Found:
    for number, choice in enumerate(form.choices):
        shown = [
            (name, at) for name, at in zip(choice.names, choice.slots, strict=True) if filling[at] != NONE
        ]
        chosen = [name for name, at in shown if page.elements[filling[at]].checked]
        if len(shown) == len(choice.slots) or chosen:
            parts = (index for _, at in shown for index in (filling[at], page.found[form.slots[at].anchor]))
            box = enclosing(page.elements[index].box for index in parts)
            element = Element(box, ELEMENT_TYPE_RADIO, " ".join(chosen), unread=len(chosen) > 1)
            yield f"choice/{number}", Content(page.event, (element,))


def _spots(form: Form, page: Page) -> Found:
    for number, spot in enumerate(form.spots):
        place, index = spots.find(page, spot)
        if content := _optional(page, index, place):
            yield f"spot/{number}", content


def _families(form: Form, page: Page) -> Found:
    """An amount with none of the known captions may stand under another. An identifier can be missing."""
    for number, family in enumerate(form.families):
        if (index := families.find(page, family)) != NONE or family.prefix:
            yield f"family/{number}", _content(page, [index] * (index != NONE))


def _table(form: Form, page: Page, number: int, body: Sequence[grids.Row]) -> Found:
    columns = form.grids[number].columns
    heads = [page.elements[index].box for each in columns if (index := page.found[each.anchor]) != NONE]
    lines = [enclosing(page.elements[index].box for cell in row for index in cell) for row in body]
    firsts = [next(cell[0] for cell in row if cell) for row in body]
    yield f"rows/{number}", _content(page, firsts, enclosing(lines or heads))

    picked = {str(rank): row for rank, row in enumerate(body[:NUMBERED_ROWS], 1)}
    if page.pointer and lines:
        (x, y), (left, _, right, _) = page.pointer, enclosing([*heads, *lines])
        aways = [max(top - y, y - bottom) for _, top, _, bottom in lines]
        if min(aways) <= page.em and left - page.em <= x <= right + grids.HEAD_REACH_EMS * page.em:
            picked["clicked"] = body[aways.index(min(aways))]
    for column in range(len(columns)):
        yield f"column/{number}/{column}", _content(page, [index for row in body for index in row[column]])
        for name, row in picked.items():
            yield f"cell/{number}/{column}/{name}", _content(page, row[column])
