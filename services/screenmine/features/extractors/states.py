"""Whether an element is there, checked and enabled."""

from collections.abc import Iterator, Sequence

from screenmine.features.extractors.probes import BLANK, UNREAD, Cell, Reader, flag
from screenmine.features.fields import Content, Field, Shape
from screenmine.layout.elements import INPUTS, SWITCHES, WORDED
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_UNSPECIFIED

CONTROLS = INPUTS | SWITCHES | {ELEMENT_TYPE_BUTTON}
SHOWN_SHARE = 0.9
"""A control that is found this often is always there, and was overlooked on the other screenshots."""


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    if field.shape not in (Shape.VALUE, Shape.WORDING):
        return
    kind = field.source.type
    missing = (
        "overlooked"
        if sum(bool(each.elements) for each in samples) >= SHOWN_SHARE * len(samples)
        else "absent"
    )
    if field.shape is Shape.VALUE and (kind in WORDED or kind == ELEMENT_TYPE_UNSPECIFIED):
        presence = flag(field, "filled", "is filled in", "is empty", "filled", bits=0.5)
    else:
        presence = flag(field, "shown", "is shown", "is not shown", "shown")
    presence.feature.presence = True
    yield presence
    if kind in SWITCHES and not any(each.text for each in samples):
        yield flag(field, "checked", "is checked", "is not checked", "checked", missing)
    if kind in CONTROLS:
        yield flag(field, "enabled", "is enabled", "is greyed out", "enabled", missing)


def reader(probe: Probe) -> Reader:
    match list(probe.arguments):
        case ["shown"]:
            return lambda content: Cell(bool(content.elements))
        case ["filled"]:
            return lambda content: Cell(bool(content.text) or content.unread)
    state, missing = probe.arguments
    stateful = SWITCHES if state == "checked" else CONTROLS

    def read(content: Content) -> Cell:
        if control := next((each for each in content.elements if each.type in stateful), None):
            return Cell(getattr(control, state))
        return BLANK if missing == "absent" and not content.elements else UNREAD

    return read
