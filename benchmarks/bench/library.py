"""Python, in a process that is already running."""

import subprocess
import sys

from benchmarks.bench.workload import Figures, Workload, seconds
from screenmine import decisions, logs
from screenmine.report import bpmn, dmn, graph, markup, sheets
from screenmine.report.findings import Findings
from screenmine.report.rulebook import Rulebook
from screenmine.runtime.local import LocalHost
from screenmine.runtime.runner import run
from screenmine.runtime.settings import Settings
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.job_pb2 import TASK_KIND_DECIDE, JobOptions
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.table_pb2 import Table


def measure(work: Workload) -> Figures:
    yield "start", seconds(subprocess.run, [sys.executable, "-c", "import screenmine.api"], check=True)
    for reader, path in work.formats():
        yield reader, seconds(logs.read, [path])
    host = LocalHost(Settings(cache_dir=work.scratch))
    yield from work.jobs(host)
    findings = _findings(host, work)
    for learner in decisions.LEARNERS:
        yield (
            f"learn with {learner}",
            sum(seconds(decisions.fit, each, learner) for each in findings.tables.values()),
        )
    books = {one.id: Rulebook(one.rules, findings.tables[one.id]) for one in findings.decisions}
    yield "export BPMN", seconds(lambda: bpmn.export(findings, graph.build(findings)))
    yield "export DMN", seconds(dmn.export, findings, books)
    yield "export XES", seconds(markup.fill, "log.xes.j2", findings=findings)
    yield "export events", seconds(sheets.events, findings)
    yield "export extended log", sum(seconds(sheets.features, each) for each in findings.extended.values())


def _findings(host: LocalHost, work: Workload) -> Findings:
    with host.read(logs.read([work.log]), JobOptions(), None) as job:
        run(job, TASK_KIND_DECIDE)
        points = job.listed(job.keys.points)
        tables = {point: job.load(job.keys.table(point), Table) for point in points}
        learnt = [job.load(job.keys.decision(point), Decision) for point in points]
        found = job.job.log, job.reading, job.discovery, job.extended_log, tables, learnt
        return Findings(*found, Corrections(), ReportOptions())
