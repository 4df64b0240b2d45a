"""Whether an element is there, checked and enabled."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from screenmine.features.extractors.probes import BLANK, UNREAD, Cell, Reader, flag
from screenmine.features.fields import Content, Field, Shape
from screenmine.layout.elements import CONTROLS, SWITCHES, WORDED, contrast
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_UNSPECIFIED

FAINT_SHARE, FAINT_BITS = 0.8, 5
"""Greyed-out text has less than this share of its usual contrast."""
SHOWN_SHARE = 0.9
"""A control that is found this often is always there, and was overlooked on the other screenshots."""
GREYED_BITS = 2
"""A control is mostly greyed out because of some value, which is then the plainer reason."""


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
        yield flag(field, "checked", "is checked", "is not checked", "checked", missing, "0")
    faint = str(_faint_below(samples) if field.shape is Shape.WORDING else 0)
    if kind in CONTROLS:
        yield flag(
            field, "enabled", "is enabled", "is greyed out", "enabled", missing, faint, bits=GREYED_BITS
        )
    if faint != "0":  # Seen both ways, wording shows when it is greyed out in any look, even a link or a tab.
        yield flag(
            field,
            "vivid",
            "is enabled",
            "is greyed out",
            "vivid",
            missing,
            faint,
            bits=GREYED_BITS + FAINT_BITS,
        )


def _faint_below(samples: Sequence[Content]) -> int:
    """The contrast below which this wording is greyed out, or 0 if it has not two clear levels."""
    contrasts = sorted(_contrast(each) for each in samples if each.elements and not each.hovered)
    rim = len(contrasts) // 12 + 1
    steps = pairwise(contrasts[rim : len(contrasts) - rim])
    low, high = max(steps, key=lambda step: step[1] - step[0], default=(0, 0))
    return (low + high + 1) // 2 if low < FAINT_SHARE * high else 0


def _contrast(content: Content) -> int:
    return contrast(content.elements[0].ink, content.elements[0].fill)


def reader(probe: Probe) -> Reader:
    match list(probe.arguments):
        case ["shown"]:
            return lambda content: Cell(bool(content.elements))
        case ["filled"]:
            return lambda content: Cell(bool(content.text) or content.unread)
    state, missing, faint = probe.arguments
    stateful = {"checked": SWITCHES, "enabled": CONTROLS}.get(state, ())

    def read(content: Content) -> Cell:
        if control := next((each for each in content.elements if each.type in stateful), None):
            return Cell(getattr(control, state))
        if int(faint) and content.elements:  # A button's frame may be too pale to be found.
            return Cell(_contrast(content) >= int(faint))
        return BLANK if missing == "absent" and not content.elements else UNREAD

    return read
