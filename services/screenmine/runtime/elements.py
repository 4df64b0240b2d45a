"""A screen's parallel columns, as the list of elements that `parse` gives."""

from screenmine.errors import InputError
from screenmine.layout import elements
from screenmine.v1.element_pb2 import Element, ElementState, ParsedScreenshot
from screenmine.v1.screen_pb2 import Screen


def list_elements(screen: Screen) -> ParsedScreenshot:
    if screen.problem:
        raise InputError(f"{screen.screenshot}: {screen.problem}")
    listed = map(_element, elements.elements_of(screen))
    return ParsedScreenshot(
        image=screen.screenshot, elements=listed, width=screen.width, height=screen.height
    )


def _element(element: elements.Element) -> Element:
    state = ElementState(
        checked=element.checked if element.type in elements.SWITCHES else None,
        enabled=element.enabled if element.type in elements.CONTROLS or not element.enabled else None,
    )
    name = elements.identifier(element)
    return Element(
        id=name,
        type=name.partition("-")[0],
        box=element.box,
        text=element.text,
        state=state,
        unread=element.unread,
    )
