"""The corrections that name something which the recording does not have, or that it does not bear out."""

from collections.abc import Iterator, Mapping, Sequence

from screenmine.changes.choices import names_in
from screenmine.changes.events import Events
from screenmine.changes.verdicts import Verdicts
from screenmine.report.findings import Findings


def unmatched(findings: Findings) -> Iterator[str]:
    """Each such entry, by its place in the file and with the cause."""
    yield from _activities(findings)
    yield from _cases(findings)
    for decision in sorted(findings.corrections.decisions):
        yield from _decision(findings, decision)
    if changes := findings.corrections.changes:
        verdicts = Verdicts(findings.corrections, Events(findings.log), findings.discovery)
        for number, why in verdicts.of_all(findings.extended, findings.tables, findings.decisions).items():
            yield f"change {number + 1}, {changes[number].kind}: {why}"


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
        elif split.activity in known and split.activity not in visited | set(corrections.ignore):
            yield f"split: every screenshot of '{split.activity}' shows '{split.text}'."
    yield from _names(
        "rename", corrections.rename, {each.name: each.found_as for each in findings.activities.values()}
    )


def _names(entry: str, wanted: Mapping[str, str], given: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """`given` has the old names that each present name stands for."""
    known = {old for olds in given.values() for old in olds}
    for old, new in sorted(item for item in wanted.items() if item[0] in known):
        if not new.strip():
            yield f"{entry}: the new name of '{old}' is blank."
        elif new in given and old not in given[new]:
            yield f"{entry}: the name '{new}' is taken."


def _cases(findings: Findings) -> Iterator[str]:
    known = {name for event in findings.log.events for name in (event.screenshot, event.case_id)}
    for name in findings.corrections.drop_cases:
        if name not in known:
            yield f"drop_cases: the log has no screenshot or case id '{name}'."
    ignored = {each.id for each in findings.activities.values() if each.aside}
    for event, screen in zip(findings.log.events, findings.discovery.screens, strict=False):
        if screen in ignored and event.screenshot in findings.corrections.drop_cases:
            yield f"drop_cases: '{event.screenshot}' is of a screen that is set aside, and so names no case."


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
    given = {branch.name: [branch.found_as] for branch in findings.points[decision].branches}
    yield from _names(f"decisions: {decision}: rename", corrections.rename, given)
    known = names_in(findings.tables[decision])
    for entry, names in ("reject", corrections.reject), ("prefer", corrections.prefer):
        for name in (name for name in names if name not in known):
            yield f"decisions: {decision}: {entry}: no feature or field is called '{name}'."
    tested = [each for one in findings.decisions if one.id == decision for each in one.tree.features]
    used = {name for each in tested for name in (each.id, *(source.field for source in each.sources))}
    for name in (name for name in corrections.prefer if name in known - used):
        yield f"decisions: {decision}: prefer: the cases do not prove that '{name}' decides."
