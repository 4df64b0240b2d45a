"""Checks a result's report and exports with tools that are not ours, and prints the findings as JSON.

    python -m benchmarks.exports RESULT [NEW-CASES.csv ...]

It needs Chromium on the PATH, and `npm ci --prefix tests/system/exports`.
"""

import json
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from lxml import etree
from playwright.sync_api import Browser, Page, sync_playwright

from screenmine import api, discovery, features, logs
from screenmine.runtime import routines, sealing
from screenmine.runtime.local import LocalHost
from screenmine.v1 import table_pb2 as pb
from screenmine.v1.job_pb2 import JobOptions
from screenmine.v1.routine_pb2 import Routine
from screenmine.wording import day

TOOLS = Path(__file__).parents[1] / "tests/system/exports"
PACKAGES = TOOLS / "node_modules"
SCHEMAS = {
    ".bpmn": "bpmn-moddle/resources/bpmn/xsd/BPMN20.xsd",
    ".dmn": "dmn-moddle/resources/dmn/xsd/DMN13.xsd",
}

DRAW_BPMN = """async (xml) => {
    const { warnings } = await new BpmnJS({ container: document.body }).importXML(xml);
    return warnings.map((warning) => warning.message);
}"""
DRAW_DMN = """async (xml) => {
    const viewer = new DmnJS({ container: document.body });
    const { warnings } = await viewer.importXML(xml);
    for (const view of viewer.getViews().slice(1)) warnings.push(...(await viewer.open(view)).warnings);
    return warnings.map((warning) => warning.message);
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


def schema_faults(file: Path) -> list[str]:
    """Where a BPMN or DMN file departs from the OMG's schema."""
    schema = etree.XMLSchema(file=str(PACKAGES / SCHEMAS[file.suffix]))
    schema.validate(etree.parse(file))
    return [str(fault) for fault in schema.error_log]


def read(command: str, file: Path, given: object = None) -> Any:
    """What bpmnlint (`lint`), feelin (`decide`) or PM4JS (`traces`) makes of a file."""
    arguments = ["node", str(TOOLS / "read.mjs"), command, str(file)]
    return json.loads(subprocess.check_output(arguments, input=json.dumps(given).encode()))


def draw(page: Page, file: Path) -> list[str]:
    """Opens a BPMN file in bpmn-js, or each view of a DMN file in dmn-js, and gives the warnings."""
    kind = file.suffix[1:]
    page.set_content("<body style='height: 100vh; margin: 0'>")
    for style in sorted((PACKAGES / f"{kind}-js/dist/assets").glob("*.css")):
        page.add_style_tag(path=style)
    page.add_script_tag(path=PACKAGES / f"{kind}-js/dist/{kind}-viewer.production.min.js")
    return list(page.evaluate(DRAW_BPMN if kind == "bpmn" else DRAW_DMN, file.read_text("utf-8")))


def decide(dmn: Path, table: pb.Table) -> list[str | None]:
    """The branch that the DMN file gives for each row of a table of its inputs."""
    cases = [
        {
            "decision": table.decision,
            "inputs": {one.feature.id: _input(one, row) for one in table.columns}
            | {f"{one.feature.id}__is_blank": one.sights[row] == pb.SIGHT_BLANK for one in table.columns}
            | _sides(table, row),
        }
        for row in range(len(table.observations))
    ]
    return list(read("decide", dmn, cases))


def _sides(table: pb.Table, row: int) -> dict[str, object]:
    """For each comparison, its two values in place of its answer, where the table has them."""
    columns, given = {one.feature.id: one for one in table.columns}, dict[str, object]()
    for name, column in columns.items():
        if column.feature.HasField("comparison"):
            left, right = (
                columns.get(getattr(column.feature.comparison, side)) for side in ("left", "right")
            )
            given |= {f"{name}__left": None, f"{name}__right": None}
            if left and right:
                given |= {
                    name: None,
                    f"{name}__left": _input(left, row),
                    f"{name}__right": _input(right, row),
                }
    return given


def _input(column: pb.Column, row: int) -> object:
    if column.sights[row] != pb.SIGHT_SEEN:
        return None
    value = column.values[row]
    match column.feature.kind:
        case pb.FEATURE_KIND_FLAG:
            return bool(value)
        case pb.FEATURE_KIND_CATEGORY:
            return column.feature.categories[int(value)]
        case pb.FEATURE_KIND_DATE:
            return {"date": day(value)}
        case pb.FEATURE_KIND_TEXT:
            return column.texts[row]
    return value


def _inputs(routine: Routine, log: Path) -> Sequence[pb.Table]:
    """The inputs of each explained decision, as they are read from the screens of new cases."""
    recording = logs.read([log], logs.Options())
    with LocalHost().read(recording, JobOptions(methods=routine.methods), None) as work:
        routine = sealing.unsealed(routine, recording.log, work.screens.values())
        found = discovery.apply(routine.process, recording.log, work.screens)
        read = {
            one.activity: features.apply(one, found, recording.log, work.screens) for one in routine.forms
        }
    trees = routine.trees.items()
    return [features.tabulate(point, found, read, tree.features) for point, tree in trees if tree.rules]


def _agreement(result: Path, log: Path) -> Mapping[str, int]:
    answers = {
        (seen.case, table.decision): branch
        for table in _inputs(routines.load(result), log)
        for seen, branch in zip(table.observations, decide(result / "decisions.dmn", table), strict=True)
    }
    predictions = api.predict(result, log)
    return {
        "cases": len(predictions),
        "answered": sum(bool(one.branch) for one in predictions),
        "dmn_agrees": sum(
            answers.get((one.case, one.decision)) == (one.branch or None) for one in predictions
        ),
    }


def main(result: Path, new_cases: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    bpmn, dmn, report = result / "process.bpmn", result / "decisions.dmn", result.resolve() / "report.html"
    found: dict[str, object] = {"report_megabytes": round(report.stat().st_size / 1e6, 2)}
    with chromium() as browser:
        page = browser.new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(report.as_uri())
        found["report_opens_in_seconds"] = round(
            page.evaluate("performance.getEntries()[0].domComplete") / 1000, 2
        )
        metrics = {one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]}
        found["report_opens_in_cpu_seconds"] = round(metrics["ProcessTime"], 2)
        found["drawing_warnings"] = draw(browser.new_page(), bpmn) + draw(browser.new_page(), dmn)
    found["schema_faults"] = schema_faults(bpmn) + schema_faults(dmn)
    found["bpmnlint"] = read("lint", bpmn)
    found["xes_traces"] = len(read("traces", result / "log.xes"))
    print(json.dumps(found | {log.name: _agreement(result, log) for log in new_cases or []}))


if __name__ == "__main__":
    typer.run(main)
