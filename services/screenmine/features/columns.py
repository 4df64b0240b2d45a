"""Fills the columns of the extended log, one visit at a time."""

from collections.abc import Mapping, Sequence

from screenmine.features import extractors
from screenmine.features.extractors.probes import UNSEEN
from screenmine.features.fields import Content
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_TEXT, Column


class ColumnBuilder:
    def __init__(self, probes: Sequence[Probe]) -> None:
        self._readers = [(probe.field, extractors.reader(probe)) for probe in probes]
        self._columns = [Column(feature=probe.feature) for probe in probes]
        self._worded = [probe.feature.kind == FEATURE_KIND_TEXT for probe in probes]

    def add(self, contents: Mapping[str, Content]) -> None:
        for (key, read), column, worded in zip(self._readers, self._columns, self._worded, strict=True):
            content = contents.get(key)
            cell = read(content) if content else UNSEEN
            column.values.append(cell.value)
            column.sights.append(cell.sight)
            marks = column.marks.add()
            if content and (box := content.box if cell.box is None else cell.box) and any(box):
                marks.marks.add(row=content.event.row, box=box)
            if worded:
                column.texts.append(content.text if content else "")

    def built(self) -> list[Column]:
        return self._columns
