"""The CSV files of a result."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from screenmine.report.findings import Findings, timestamp_of, type_of
from screenmine.v1.table_pb2 import Column, Feature, FeatureKind, Sight, Table
from screenmine.wording import day

type Cell = str | float

FORMULA = re.compile(r"(?![+-]\d+\Z)(?:\s*[=+\-@]|[\t\r])")
"""The start of a text that a spreadsheet would run. A signed whole number, such as an id, is harmless."""

CONTROL_PICTURES = {code: 0x2400 + code for code in range(32) if code not in b"\t\n\r"} | dict.fromkeys(
    range(0x7F, 0xA0), 0xFFFD
)
"""Signs for the control characters, which would cut a cell short or steer a terminal."""

NO_VALUE = {
    Sight.SIGHT_BLANK: "",
    Sight.SIGHT_UNSEEN: "(not seen)",
    Sight.SIGHT_UNREAD: "(not read)",
    Sight.SIGHT_UNKNOWN: "(unknown)",
}


def events(findings: Findings) -> bytes:
    """The case and activity of each event. Nothing that was typed or shown is in it."""
    filmed = any(event.HasField("seconds") for event in findings.log.events)

    def rows() -> Iterator[Sequence[Cell]]:
        header = "row", "case", "activity", "timestamp", "event_type", "decision", "branch", "routine"
        yield *header, *["seconds"] * filmed
        for row, event in enumerate(findings.log.events):
            case_id = name = decision = branch = routine = ""
            if row in findings.visits:
                case, visit = findings.visits[row]
                case_id, name = case.id, findings.activities[visit.activity].name
                routine = findings.routine_of(case)
                if row == visit.rows[-1]:
                    decision, branch = visit.decision, visit.branch
            texts = case_id, name, timestamp_of(event), type_of(event), decision, branch, routine
            seconds: Cell = event.seconds if event.HasField("seconds") else ""
            yield row, *map(_text, texts), *[seconds] * filmed

    return _csv(rows())


def case_ids(numbers: Mapping[str, str]) -> bytes:
    """The key to the numbers by which cases go in the files that are passed on."""
    return _csv([("case", "id"), *((number, _text(case)) for case, number in numbers.items())])


def features(table: Table) -> bytes:
    """One activity's part of the extended log, or one decision's table."""
    columns: list[Sequence[Cell]] = [
        ["row", *(seen.row for seen in table.observations)],
        ["case", *(_text(seen.case) for seen in table.observations)],
        *([_text(column.feature.id), *_cells(column)] for column in table.columns),
    ]
    if table.decision:
        columns.append(["branch", *(_text(seen.branch) for seen in table.observations)])
    return _csv(zip(*columns, strict=True))


def _cells(column: Column) -> list[Cell]:
    cells = zip(column.texts or column.values, column.sights, strict=True)
    write = _writer(column.feature)
    return [NO_VALUE[sight] if sight in NO_VALUE else write(value) for value, sight in cells]


def _writer(feature: Feature) -> Callable[[Any], Cell]:
    """Chosen once for a column, since a log has hundreds of cells for each screenshot."""
    match feature.kind:
        case FeatureKind.FEATURE_KIND_FLAG:
            return {0: "false", 1: "true"}.__getitem__
        case FeatureKind.FEATURE_KIND_CATEGORY:
            return dict(enumerate(map(_text, feature.categories))).__getitem__
        case FeatureKind.FEATURE_KIND_DATE:
            return day
        case FeatureKind.FEATURE_KIND_TEXT:
            return _text
    return lambda value: int(value) if value.is_integer() else value


def _text(text: str) -> str:
    text = text.translate(CONTROL_PICTURES)
    return f"'{text}" if FORMULA.match(text) else text


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without a byte order mark, Excel takes the file for one in the system's old code page.
    return text.getvalue().encode("utf-8-sig")
