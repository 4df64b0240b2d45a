"""What a job read, and what went wrong on the way."""

from collections.abc import Sequence

from screenmine.report.findings import Findings
from screenmine.report.unmatched import unmatched
from screenmine.v1.report_pb2 import Summary

FORMAT = 1

NAMED_SCREENSHOTS = 5
"""How many broken screenshots the warnings name. A wrong folder breaks thousands in the same way."""


def summarise(findings: Findings, warnings: Sequence[str]) -> Summary:
    """The content of `summary.json`. `warnings` are those of the earlier stages."""
    screens = findings.reading.screens
    summary = Summary(
        format=FORMAT,
        log=findings.log.name,
        events=len(findings.log.events),
        interruptions=len(findings.log.events) - len(findings.visits),
        cases=len(findings.cases),
        screenshots=len(screens),
        broken_screenshots={screen.screenshot: screen.problem for screen in screens if screen.problem},
        unread_lines=sum(sum(screen.unread) for screen in screens),
        models=findings.reading.models,
        unmatched_corrections=unmatched(findings),
    )
    broken = sorted(summary.broken_screenshots.items())
    summary.warnings.extend(f"{name} was left out: {why}" for name, why in broken[:NAMED_SCREENSHOTS])
    if more := len(broken[NAMED_SCREENSHOTS:]):
        summary.warnings.append(f"Screenshots left out besides these: {more:,}. summary.json names them all.")
    if summary.unread_lines:
        summary.warnings.append(
            f"Lines of text that could not be read, and that no rule can test: {summary.unread_lines:,}."
        )
    summary.warnings.extend(warnings)
    summary.warnings.extend(f"A correction no longer matches: {one}" for one in summary.unmatched_corrections)
    return summary
