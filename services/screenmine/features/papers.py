"""The papers' features: how many elements there are of each type (2022), and each by its position (2024)."""

from collections.abc import Collection

from screenmine.features.fields import Content
from screenmine.layout.elements import elements_of, identifier
from screenmine.v1.log_pb2 import Event
from screenmine.v1.screen_pb2 import Screen

EXTRACTORS = {"counts": ["occurrences"], "positions": ["occurrences", "states"]}


def locate(event: Event, screen: Screen, method: str, known: Collection[str] = ()) -> dict[str, Content]:
    """A known position at which no element stands is empty."""
    elements = elements_of(screen)
    contents = {key: Content(event, ()) for key in known if key.startswith("at/")}
    if method == "positions":
        contents |= {f"at/{identifier(each)}": Content(event, (each,)) for each in elements}
    return {**contents, "screen": Content(event, tuple(elements))}
