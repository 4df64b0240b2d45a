"""Renders what a job found as the files of a result folder."""

import json
from collections.abc import Callable, Mapping, Sequence

from screenmine.report import bpmn, dmn, graph, markup, pages, sheets
from screenmine.report.findings import Findings
from screenmine.report.rulebook import Rulebook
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
    warnings: Sequence[str] = (),
) -> dict[str, bytes]:
    """The content of each file of a result but the routine, by its relative path.

    `extended` is the extended log, by activity id. `screenshot` gives the file that an event names.
    Whatever holds raw screen text lies under `private/`.
    """
    by_decision = {table.decision: table for table in tables}
    findings = Findings(log, reading, discovery, extended, by_decision, decisions, corrections, options)
    summary = summarise(findings, warnings)
    books = {one.id: Rulebook(one.rules, by_decision[one.id]) for one in decisions if one.explained}
    process = graph.build(findings)
    return {
        "report.html": pages.report(findings, books, process, summary, screenshot),
        "events.csv": sheets.events(findings),
        "decisions.json": _json({"format": FORMAT, "decisions": [markup.fields(one) for one in decisions]}),
        "summary.json": _json(markup.fields(summary)),
        "process.bpmn": bpmn.export(findings, process),
        "decisions.dmn": dmn.export(findings, books),
        "log.xes": markup.fill("log.xes.j2", findings=findings),
        "private/README.txt": markup.fill("private.txt"),
        "private/cases.html": pages.all_cases(findings, books),
        **{f"private/extended-log/{name}.csv": sheets.features(table) for name, table in extended.items()},
        **{f"private/decisions/{name}.csv": sheets.features(table) for name, table in by_decision.items()},
    }


def _json(fields: Mapping[str, object]) -> bytes:
    # The order of a protobuf map differs from run to run.
    return json.dumps(fields, ensure_ascii=False, indent=1, sort_keys=True).encode() + b"\n"
