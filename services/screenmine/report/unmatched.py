"""The corrections that name something which the recording does not have."""

from collections.abc import Iterator

from screenmine.report.findings import Findings


def unmatched(findings: Findings) -> Iterator[str]:
    """Each such entry, by its place in the file and with the cause."""
    yield from _activities(findings)
    yield from _cases(findings)
    for decision in sorted(findings.corrections.decisions):
        yield from _decision(findings, decision)


def _activities(findings: Findings) -> Iterator[str]:
    corrections = findings.corrections
    known = {name for activity in findings.activities.values() for name in activity.found_as}
    named = {
        "rename": sorted(corrections.rename),
        "merge": [name for merge in corrections.merge for name in merge.activities],
        "split": [split.activity for split in corrections.split],
        "ignore": list(corrections.ignore),
        "start": [corrections.start],
        "cover": [region.activity for region in corrections.cover],
    }
    for entry, names in named.items():
        yield from (
            f"{entry}: no activity is called '{name}'." for name in names if name and name not in known
        )
    visited = {name for row in findings.visits for name in findings.activity_at(row).found_as}
    for split in corrections.split:
        if split.activity in known and split.name not in visited | set(corrections.ignore):
            yield f"split: no screenshot of '{split.activity}' shows '{split.text}'."


def _cases(findings: Findings) -> Iterator[str]:
    known = {name for event in findings.log.events for name in (event.screenshot, event.case_id)}
    for name in findings.corrections.drop_cases:
        if name not in known:
            yield f"drop_cases: the log has no screenshot or case id '{name}'."


def _decision(findings: Findings, decision: str) -> Iterator[str]:
    if decision in findings.discovery.process.removed:
        return
    if decision not in findings.points:
        yield f"decisions: there is no decision '{decision}'."
        return
    corrections = findings.corrections.decisions[decision]
    branches = {branch.found_as for branch in findings.points[decision].branches}
    for name in sorted(set(corrections.rename) - branches):
        yield f"decisions: {decision}: rename: no branch is called '{name}'."
    features = [column.feature for column in findings.tables[decision].columns]
    known = {name for feature in features for name in (feature.id, *(one.field for one in feature.sources))}
    for entry, names in ("reject", corrections.reject), ("prefer", corrections.prefer):
        for name in (name for name in names if name not in known):
            yield f"decisions: {decision}: {entry}: no feature or field is called '{name}'."
