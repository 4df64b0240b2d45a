"""Fills the columns of the extended log."""

from collections.abc import Mapping, Sequence

from screenmine.features import extractors
from screenmine.features.extractors.probes import UNSEEN
from screenmine.features.fields import UNMARKED, Content
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_TEXT, Column


def extend(column: Column, probe: Probe, visits: Sequence[Mapping[str, Content]]) -> None:
    """Adds a cell for each visit."""
    read, key = extractors.reader(probe), probe.field
    contents = [each.get(key) for each in visits]
    cells = [read(content) if content else UNSEEN for content in contents]
    column.values.extend([cell.value for cell in cells])
    column.sights.extend([cell.sight for cell in cells])
    column.marks.extend(
        UNMARKED if not content else content.marks if cell.box is None else content.marks_at(cell.box)
        for content, cell in zip(contents, cells, strict=True)
    )
    if probe.feature.kind == FEATURE_KIND_TEXT:
        column.texts.extend(content.text if content else "" for content in contents)
