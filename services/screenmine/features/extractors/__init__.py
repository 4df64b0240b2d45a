"""Turns what fields hold into features. Plug-ins add to the built-in extractors."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from importlib.metadata import entry_points

from screenmine.errors import InputError
from screenmine.features.extractors import appearance, counts, dates, levels, numbers, states, texts
from screenmine.features.extractors.probes import Extractor, Reader
from screenmine.features.fields import Content, Field
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import SIGHT_SEEN

ENTRY_POINTS = "screenmine.extractors"

BUILT_IN: dict[str, Extractor] = {
    "states": states,
    "numbers": numbers,
    "dates": dates,
    "texts": texts,
    "appearance": appearance,
    "levels": levels,
    "counts": counts,
}
BY_REQUEST: dict[str, Extractor] = {"occurrences": counts.Occurrences()}


@cache
def installed() -> dict[str, Extractor]:
    return BUILT_IN | {
        point.name: point.load() for point in sorted(entry_points(group=ENTRY_POINTS), key=str)
    }


def fit(field: Field, samples: Sequence[Content], only: Collection[str] | None = None) -> Iterator[Probe]:
    """The features of one field. One that never varies can explain nothing, and is left out."""
    first = [each[1:] for each in samples[0].elements]
    if all([each[1:] for each in content.elements] == first for content in samples):
        return
    for name in only or installed():
        for probe in _named(name).fit(field, samples):
            probe.extractor = name
            values = (cell.value for cell in map(reader(probe), samples) if cell.sight == SIGHT_SEEN)
            one = next(values, None)
            if any(value != one for value in values):
                yield probe


def reader(probe: Probe) -> Reader:
    return _named(probe.extractor).reader(probe)


def _named(name: str) -> Extractor:
    if extractor := BY_REQUEST.get(name) or installed().get(name):
        return extractor
    raise InputError(f"the routine was mined with the extractor plug-in {name!r}, which is not installed")
