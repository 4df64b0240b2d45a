"""The CSV files of a result."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from screenmine.report.findings import Findings, timestamp_of, type_of
from screenmine.v1.table_pb2 import Column, Feature, FeatureKind, Sight, Table
from screenmine.wording import day

Cell = str | float

FORMULA = re.compile(r"(?![+-]\d+\Z)(?:\s*[=+\-@]|[\t\r])")
"""The start of a text that a spreadsheet would run. A signed whole number, such as an id, is harmless."""

NO_VALUE = {
    Sight.SIGHT_BLANK: "",
    Sight.SIGHT_UNSEEN: "(not seen)",
    Sight.SIGHT_UNREAD: "(not read)",
    Sight.SIGHT_UNKNOWN: "(unknown)",
}


def events(findings: Findings) -> bytes:
    """The case and activity of each event. Nothing that was typed or shown is in it."""

    def rows() -> Iterator[Sequence[Cell]]:
        yield "row", "case", "activity", "timestamp", "event_type", "decision", "branch"
        for row, event in enumerate(findings.log.events):
            case_id = name = decision = branch = ""
            if row in findings.visits:
                case, visit = findings.visits[row]
                case_id, name = case.id, findings.activities[visit.activity].name
                if row == visit.rows[-1]:
                    decision, branch = visit.decision, visit.branch
            yield row, case_id, name, timestamp_of(event), type_of(event), decision, branch

    return _csv(rows())


def features(table: Table) -> bytes:
    """One activity's part of the extended log, or one decision's table."""
    columns: list[Sequence[Cell]] = [
        ["row", *(seen.row for seen in table.observations)],
        ["case", *(seen.case for seen in table.observations)],
        *([column.feature.id, *_cells(column)] for column in table.columns),
    ]
    if table.decision:
        columns.append(["branch", *(seen.branch for seen in table.observations)])
    return _csv(zip(*columns, strict=True))


def _value(feature: Feature, value: float) -> Cell:
    """What a number in a feature's column stands for."""
    match feature.kind:
        case FeatureKind.FEATURE_KIND_FLAG:
            return "true" if value else "false"
        case FeatureKind.FEATURE_KIND_CATEGORY:
            return feature.categories[int(value)]
        case FeatureKind.FEATURE_KIND_DATE:
            return day(value)
    return int(value) if value.is_integer() else value


def _cells(column: Column) -> list[Cell]:
    feature, texts = column.feature, column.texts
    return [
        NO_VALUE[sight] if sight in NO_VALUE else texts[index] if texts else _value(feature, value)
        for index, (value, sight) in enumerate(zip(column.values, column.sights, strict=True))
    ]


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row])
    return text.getvalue().encode()
