"""How many rows a table has, and how many elements of a type there are."""

from collections.abc import Iterator, Sequence

from screenmine.features.extractors.probes import Cell, Reader, probe
from screenmine.features.fields import NOWHERE, Content, Field, Shape
from screenmine.layout.elements import LINES, SWITCHES, enclosing, noun
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.screen_pb2 import ElementType
from screenmine.v1.table_pb2 import FEATURE_KIND_NUMBER

SCREEN_BITS = 6
"""A count over the whole screen mirrors many a plainer feature, which is then the better explanation."""


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    if field.shape is Shape.ROWS:
        yield probe(field, "rows", FEATURE_KIND_NUMBER, subject="the number of {}")
    elif field.shape is Shape.COLUMN or (field.shape is Shape.SCREEN and not field.deciding):
        bits = SCREEN_BITS if field.shape is Shape.SCREEN else 1
        for kind in sorted(_types(samples) - LINES):
            yield _counter(field, kind, bits)
            if kind in SWITCHES:
                yield _counter(field, kind, bits, "checked")


def _types(samples: Sequence[Content]) -> set[ElementType]:
    return {each.type for content in samples for each in content.elements}


def _counter(field: Field, kind: ElementType, bits: float, *state: str) -> Probe:
    what = " ".join([*state, noun(kind)])
    subject = f"the number of {what} elements in {{}}"
    made = probe(
        field, f"{what.replace(' ', '-')}-count", FEATURE_KIND_NUMBER, *state, subject=subject, bits=bits
    )
    made.counted = kind
    return made


def reader(probe: Probe) -> Reader:
    kind, checked = probe.counted, bool(probe.arguments)
    if not kind:
        return lambda content: Cell(len(content.elements))

    def read(content: Content) -> Cell:
        boxes = [each.box for each in content.elements if each.type == kind and (each.checked or not checked)]
        return Cell(len(boxes), box=enclosing(boxes) if boxes else NOWHERE)

    return read


class Occurrences:
    """The 2022 paper's features: the number of elements of every type on the screenshot."""

    reader = staticmethod(reader)

    def fit(self, field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
        if field.shape is Shape.SCREEN:
            yield from (_counter(field, kind, 0) for kind in sorted(_types(samples)))
