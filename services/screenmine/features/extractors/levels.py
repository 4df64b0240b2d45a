"""How full a progress bar, a slider or a row of stars is."""

from collections.abc import Iterator, Sequence

import numpy as np

from screenmine.features.extractors.probes import UNREAD, Cell, Reader, probe
from screenmine.features.fields import Content, Field, Shape
from screenmine.v1 import screen_pb2 as pb
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_NUMBER

GAUGES = {pb.ELEMENT_TYPE_PROGRESS_BAR, pb.ELEMENT_TYPE_RATING, pb.ELEMENT_TYPE_SLIDER}
STEP_PERCENT = 5
"""A box that is a pixel off changes the level by less."""


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    if field.shape is Shape.VALUE and field.source.type in GAUGES:
        amounts = sorted(amount for each in samples if (amount := _colour(each)) is not None)
        if amounts and amounts[-1]:
            subject = "the fill of {}, in percent of the fullest seen,"
            yield probe(field, "level", FEATURE_KIND_NUMBER, str(amounts[-1]), subject=subject)


def _colour(content: Content) -> float | None:
    """The filled part is coloured, and the track is grey."""
    if not content.elements or not (look := content.elements[0].look):
        return None
    return float(np.ptp(np.frombuffer(look, np.uint8).reshape(-1, 3), axis=1).mean())


def reader(probe: Probe) -> Reader:
    step = float(probe.arguments[0]) * STEP_PERCENT / 100
    return lambda content: (
        UNREAD if (amount := _colour(content)) is None else Cell(STEP_PERCENT * round(amount / step))
    )
