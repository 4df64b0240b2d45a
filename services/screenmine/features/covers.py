"""Notices where a dialog or a window lies over a screen, or where it has not loaded yet.

A field there is not seen. Without this it would be taken for absent, or be read in part.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap

from screenmine.features.fields import Content
from screenmine.features.pages import Page
from screenmine.features.slots import SAME_FILL
from screenmine.layout import Box, Element
from screenmine.layout.elements import LABELLED, contrast, enclosing
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import label
from screenmine.layout.templates import checksum
from screenmine.v1.fields_pb2 import Backdrop, Form
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

COVER_EMS = 8
"""A cover reaches this far beyond the last thing that shows it."""
DIALOG_EMS = 30
"""A dialog reaches this far beyond its buttons, which stand in one corner."""
EMPTY_EMS = 2
"""A place with nothing this near has been left empty."""


def learn(form: Form, pages: Sequence[Page], samples: Mapping[str, Sequence[Content]]) -> None:
    by_row = {page.event.row: page for page in pages}
    form.backdrop.SetInParent()
    for fill in sorted({each.fill for page in pages for each in page.elements if each.type in LABELLED}):
        if not _is_known(fill, form.backdrop):
            form.backdrop.fills.append(fill)
    buttons = {
        label(each.text) for page in pages for each in page.elements if each.type == ELEMENT_TYPE_BUTTON
    }
    form.backdrop.buttons.extend(sorted(map(checksum, buttons)))
    for key in {probe.field for probe in form.probes}:
        missing = (
            each for each in samples[key] if each.place and not each.elements and each.event.row in by_row
        )
        if places := [(by_row[each.event.row], each.place) for each in missing if each.place]:
            form.backdrop.left_empty[key] = any(starmap(_is_empty, places))


def in_view(form: Form, page: Page, contents: Mapping[str, Content]) -> dict[str, Content]:
    signs = list(_signs(form, page)) if form.HasField("backdrop") else []

    def is_hidden(key: str, content: Content) -> bool:
        if len(content.elements) > 1 or not (box := content.place or _box_of(content)):
            return bool(signs) and not content.elements
        if not content.elements and form.backdrop.left_empty.get(key) is False and _is_empty(page, box):
            return True
        whole = content.elements and not any(map(str.isdigit, content.text))
        return not whole and any(_gap(box, sign) <= ems * page.em for sign, ems in signs)

    return {key: content for key, content in contents.items() if not is_hidden(key, content)}


def _box_of(content: Content) -> Box | None:
    return enclosing(each.box for each in content.elements) if content.elements else None


def _signs(form: Form, page: Page) -> Iterator[tuple[Box, int]]:
    """Where wording is missing that should be in view, and where foreign buttons and backgrounds are.

    Each comes with the reach of its cover.
    """
    top, bottom = page.layout.workspace
    lost = [
        (box, COVER_EMS)
        for anchor, index in zip(form.anchors, page.found, strict=True)
        if index == NONE
        and not anchor.optional
        and (box := page.box_of(anchor.place))
        and top < box[1]
        and box[3] < bottom
    ]
    foreign = [
        (each.box, DIALOG_EMS if _is_new_button(each, form.backdrop) else COVER_EMS)
        for index, each in enumerate(page.elements)
        if each.text
        and each.type in LABELLED
        and not (index in page.anchor_of or index in page.hints or index == page.layout.target)
        and (_is_new_button(each, form.backdrop) or not _is_known(each.fill, form.backdrop))
    ]
    # One sign alone may be a misreading, or a badge of a new colour.
    signs = [*lost, *foreign]
    near = 2 * COVER_EMS * page.em
    return (
        (box, ems)
        for box, ems in signs
        if any(box is not other and _gap(box, other) <= near for other, _ in foreign)
    )


def _is_new_button(element: Element, backdrop: Backdrop) -> bool:
    return element.type == ELEMENT_TYPE_BUTTON and checksum(label(element.text)) not in backdrop.buttons


def _is_known(fill: int, backdrop: Backdrop) -> bool:
    return any(contrast(fill, known) < SAME_FILL / 2 for known in backdrop.fills)


def _is_empty(page: Page, place: Box) -> bool:
    """What stands above the place or before it, such as a side bar, did not move into it."""
    (left, top, right, bottom), reach = page.layout.boxes.T, EMPTY_EMS * page.em
    after = (bottom > place[1] + page.em / 2) & (right > place[0])
    return not (after & (left <= place[2] + reach) & (top <= place[3] + reach)).any()


def _gap(a: Box, b: Box) -> int:
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])
