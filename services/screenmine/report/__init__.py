"""Renders what a job found as the files of a result folder."""

import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from screenmine.report import (
    bpmn,
    dmn,
    graph,
    instructions,
    markup,
    pages,
    redaction,
    robot_task,
    sheets,
    xes,
)
from screenmine.report.findings import Findings
from screenmine.report.rulebook import Rulebook
from screenmine.report.summary import FORMAT, summarise, without_data
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Discovery
from screenmine.v1.report_pb2 import ReportOptions, Summary
from screenmine.v1.screen_pb2 import Reading
from screenmine.v1.steps_pb2 import Procedure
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
    advice: Sequence[str] = (),
    procedures: Sequence[Procedure] = (),
) -> dict[str, bytes]:
    """The content of each file of a result but the routine, by its relative path.

    `extended` is the extended log, by activity id. `screenshot` gives the file that an event names.
    Whatever holds data that no proven rule tests lies under `private/`, and so does the `advice`,
    which is for whoever ran the job.
    """
    by_decision = {table.decision: table for table in tables}
    given = Findings(log, reading, discovery, extended, by_decision, decisions, corrections, options)
    given = replace(given, procedures=instructions.worded(procedures, given))
    whole = replace(given, options=ReportOptions(show_data=True, screenshots_url=options.screenshots_url))
    summary = summarise(whole, warnings)
    shown = deepcopy(summary) if options.show_data else without_data(summary)
    summary.warnings.extend(advice)
    for each in summary, shown:
        each.warnings[:] = [*discovery.doubts, *each.warnings]
    passed_on = _passed_on(whole if options.show_data else _redacted(given), shown, screenshot)
    return passed_on | {
        f"private/{name}": file for name, file in _private(whole, summary, screenshot).items()
    }


def _redacted(findings: Findings) -> Findings:
    shown = redaction.redacted(findings)
    return replace(shown, procedures=instructions.redacted(findings, shown))


def _passed_on(findings: Findings, summary: Summary, screenshot: Callable[[str], bytes]) -> dict[str, bytes]:
    books = _books(findings)
    files = {
        "report.html": pages.report(findings, books, summary, screenshot),
        "events.csv": sheets.events(findings),
        "decisions.json": _decisions(findings),
        "steps.json": _json({"format": FORMAT, **instructions.document(findings.procedures)}),
        "summary.json": _json(markup.fields(summary)),
        **_exports(findings, books),
    }
    for routine in summary.routines:
        if any(step.target.kind for step in instructions.of_routine(findings, routine.name)):
            task = robot_task.export(findings, routine.name, routine.folder)
            files[f"{routine.folder}/task.robot".lstrip("/")] = task
        if routine.folder:
            exports = _exports(findings.routines[routine.name], books)
            files |= {f"{routine.folder}/{name}": file for name, file in exports.items()}
    return files


def _exports(findings: Findings, books: Mapping[str, Rulebook]) -> dict[str, bytes]:
    own = {one.id: books[one.id] for one in findings.decisions if one.explained}
    return {
        "process.bpmn": bpmn.export(findings, *map(graph.build, findings.routines.values() or [findings])),
        "decisions.dmn": dmn.export(findings, own),
        "log.xes": xes.export(findings),
    }


def _private(findings: Findings, summary: Summary, screenshot: Callable[[str], bytes]) -> dict[str, bytes]:
    books, numbers = _books(findings), redaction.case_numbers(findings.cases)
    return {
        "README.txt": markup.fill("private.txt"),
        "report.html": pages.report(findings, books, summary, screenshot, private=True),
        "cases.html": pages.all_cases(findings, books),
        "decisions.json": _decisions(findings),
        "decisions.dmn": dmn.export(findings, books),
        "steps.json": _json({"format": FORMAT, **instructions.document(findings.procedures)}),
        "summary.json": _json(markup.fields(summary)),
        **({"case-ids.csv": sheets.case_ids(numbers)} if numbers else {}),
        **{f"extended-log/{name}.csv": sheets.features(table) for name, table in findings.extended.items()},
        **{f"decisions/{name}.csv": sheets.features(table) for name, table in findings.tables.items()},
    }


def _books(findings: Findings) -> dict[str, Rulebook]:
    return {
        one.id: Rulebook(one.rules, findings.tables[one.id]) for one in findings.decisions if one.explained
    }


def _decisions(findings: Findings) -> bytes:
    return _json({"format": FORMAT, "decisions": [markup.fields(one) for one in findings.decisions]})


def _json(fields: Mapping[str, object]) -> bytes:
    # The order of a protobuf map differs from run to run.
    return json.dumps(fields, ensure_ascii=False, indent=1, sort_keys=True).encode() + b"\n"
