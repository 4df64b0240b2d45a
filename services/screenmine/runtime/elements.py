"""A screen's parallel columns, as the list of elements that `parse` gives."""

from screenmine.classification.classes import CHECKABLE, CONTROLS
from screenmine.errors import InputError
from screenmine.v1.element_pb2 import Element, ElementState, ParsedScreenshot
from screenmine.v1.screen_pb2 import ElementType, Screen


def list_elements(screen: Screen) -> ParsedScreenshot:
    if screen.problem:
        raise InputError(f"{screen.screenshot}: {screen.problem}")
    elements = [_element(screen, index) for index in range(len(screen.types))]
    return ParsedScreenshot(
        image=screen.screenshot, elements=elements, width=screen.width, height=screen.height
    )


def _element(screen: Screen, index: int) -> Element:
    kind = ElementType.Name(screen.types[index]).removeprefix("ELEMENT_TYPE_").lower()
    left, top, right, bottom = box = screen.boxes[4 * index : 4 * index + 4]
    state = ElementState(
        checked=screen.checked[index] if screen.types[index] in CHECKABLE else None,
        enabled=screen.enabled[index] if screen.types[index] in CONTROLS else None,
    )
    return Element(
        id=f"{kind}-{(left + right) // 2}-{(top + bottom) // 2}",
        type=kind,
        box=box,
        text=screen.texts[index],
        state=state,
        unread=screen.unread[index],
    )
