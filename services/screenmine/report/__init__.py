"""Renders what a job found as the files of a result folder."""

import json
from collections.abc import Callable, Mapping, Sequence

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from screenmine.report import markup, sheets
from screenmine.report.findings import Findings
from screenmine.report.summary import FORMAT, summarise
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Discovery
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.screen_pb2 import Reading
from screenmine.v1.table_pb2 import Table


def render(
    log: Log,
    reading: Reading,
    discovery: Discovery,
    extended: Mapping[str, Table],
    tables: Sequence[Table],
    decisions: Sequence[Decision],
    screenshot: Callable[[str], bytes],
    corrections: Corrections,
    options: ReportOptions,
) -> dict[str, bytes]:
    """The content of each file of a result but the routine, by its relative path.

    `extended` is the extended log, by activity id. `screenshot` gives the file that an event names.
    Whatever holds raw screen text lies under `private/`.
    """
    by_decision = {table.decision: table for table in tables}
    findings = Findings(log, reading, discovery, extended, by_decision, decisions, corrections, options)
    summary = summarise(findings)
    return {
        "report.html": markup.fill("report.html.j2", findings=findings, summary=summary),
        "events.csv": sheets.events(findings),
        "decisions.json": _json({"format": FORMAT, "decisions": [_fields(one) for one in decisions]}),
        "summary.json": _json(_fields(summary)),
        **{f"private/extended-log/{name}.csv": sheets.features(table) for name, table in extended.items()},
        **{f"private/decisions/{name}.csv": sheets.features(table) for name, table in by_decision.items()},
    }


def _fields(message: Message) -> dict[str, object]:
    return MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)


def _json(fields: Mapping[str, object]) -> bytes:
    # The order of a protobuf map differs from run to run.
    return json.dumps(fields, ensure_ascii=False, indent=1, sort_keys=True).encode() + b"\n"
