"""Makes the findings that are passed on: what they do not hold, no file can give away."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from math import isnan

from screenmine.layout.elements import INPUTS, SWITCHES, WORDED, elements_of, noun
from screenmine.report.findings import Findings
from screenmine.report.privacy import is_sensitive, may_name_someone
from screenmine.report.rulebook import OTHER, is_quantity
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import BranchScore, Candidate, Condition, Decision, Evidence, Rule
from screenmine.v1.process_pb2 import Discovery
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_RADIO, ELEMENT_TYPE_UNSPECIFIED
from screenmine.v1.table_pb2 import Column, Feature, FeatureKind, Observation, Source, Table
from screenmine.wording import listed

_SERIAL = re.compile(r"(?P<prefix>[^\W\d_]*)[ _#-]?\d{1,6}|(?i:n/?a|nan|none|null)")
"""A running number, such as `007` or `INV-12`, or a word for none. More digits may be a person's number."""

ABBREVIATION = 3
"""Letters in a prefix that tells kinds of case apart, as in `INV-12` and `REQ-7`."""

_TEXTUAL = WORDED | {ELEMENT_TYPE_RADIO, ELEMENT_TYPE_UNSPECIFIED}
"""The types whose categories are words of the screen or the log, and not our names for colours or looks."""


def redacted(findings: Findings) -> Findings:
    """With the values that proven rules test or choose, and no others."""
    found, numbers = deepcopy(findings.discovery), case_numbers(findings.cases)
    decisions = [_decision(findings, one) for one in findings.decisions]
    tables = {one.id: _table(findings.tables[one.id], one.tree.features) for one in decisions}
    choices = {one.id: _choice_numbers(findings, one) for one in findings.decisions}
    _renumber(found, numbers, choices)
    for decision in decisions:
        for part in _parts(decision, tables[decision.id]):
            if isinstance(part, Observation | Evidence):
                part.case = numbers.get(part.case, part.case)
            if not isinstance(part, Evidence):
                part.branch = choices[decision.id].get(part.branch, part.branch)
    covers = Corrections(cover=findings.corrections.cover)
    covers.changes.extend(one for one in findings.corrections.changes if one.kind == "cover")
    return replace(
        findings, discovery=found, extended={}, tables=tables, decisions=decisions, corrections=covers
    )


def case_numbers(ids: Collection[str]) -> dict[str, str]:
    """A number for each case, unless their ids are running numbers already."""
    serials = [match for one in ids if (match := _SERIAL.fullmatch(one))]
    prefixes = {match["prefix"] for match in serials if match["prefix"] is not None}
    if len(serials) == len(ids) and (len(prefixes) < 2 or max(map(len, prefixes)) <= ABBREVIATION):
        return {}
    return {one: str(number) for number, one in enumerate(ids, 1)}


def tested_values(rules: Sequence[Rule], feature: Feature) -> list[str]:
    """The categories that the rules name. `is not Blocked` names one, however many others pass."""
    if not any(source.type in _TEXTUAL for source in feature.sources) and feature.sources:
        return list(feature.categories)
    conditions = (one for rule in rules for one in rule.conditions if one.feature == feature.id)
    rest = "\n".join(one.text.removeprefix(feature.subject) for one in conditions)
    named = set()
    for name in sorted(feature.categories, key=len, reverse=True):  # So that `Ann Lee` does not name `Ann`.
        rest, times = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", rest)
        named.update([name] * times)
    return [name for name in feature.categories if name in named]


def _choice_numbers(findings: Findings, decision: Decision) -> dict[str, str]:
    """Another name for each branch that is a value, such as an assignee, and that no proven rule chooses."""
    branches = findings.points[decision.id].branches
    screens = (findings.screens[seen.row] for seen in decision.observations if seen.row in findings.screens)
    wording = {
        *(rule.branch for rule in decision.rules),
        *(one.name for one in findings.activities.values() if not one.aside),
        *(one.name for one in branches if one.found_as and one.name != one.found_as),
        *(one.text for screen in screens for one in elements_of(screen) if one.type == ELEMENT_TYPE_BUTTON),
    }
    entered = [one.name for one in branches if findings.points[decision.id].field and one.actions]
    return {
        one.name: f"Choice {number}"
        for number, one in enumerate(branches, 1)
        if one.name not in wording
        if may_name_someone(one.name) or is_sensitive(one.name) or one.name in entered
    }


def _renumber(found: Discovery, cases: Mapping[str, str], choices: Mapping[str, Mapping[str, str]]) -> None:
    for point in found.process.decision_points:
        for branch in point.branches:
            branch.name = choices[point.id].get(branch.name, branch.name)
        point.parent_branches[:] = [choices[point.parent].get(name, name) for name in point.parent_branches]
    for case in found.cases:
        case.id = cases.get(case.id, case.id)
        for visit in case.visits:
            visit.branch = choices.get(visit.decision, {}).get(visit.branch, visit.branch)
    for variant in found.variants:
        variant.cases[:] = [cases.get(case, case) for case in variant.cases]
        variant.ClearField("branches")


def _parts(decision: Decision, table: Table) -> Iterator[Observation | Evidence | Rule | BranchScore]:
    """Whatever names a case or a branch."""
    yield from (*table.observations, *decision.observations)
    yield from decision.validation.branches
    yield from (mark for rival in decision.rivals for mark in rival.condition.evidence)
    for rule in (*decision.rules, *(rule for lead in decision.candidates for rule in lead.rules)):
        yield rule
        yield from rule.exceptions
        yield from (mark for one in rule.conditions for mark in one.evidence)


def _decision(findings: Findings, mined: Decision) -> Decision:
    decision = deepcopy(mined)
    for feature in decision.tree.features:
        tested = tested_values(mined.rules, feature)
        for rule in (*decision.rules, *decision.tree.rules):
            for one in rule.conditions:
                if one.feature == feature.id and one.categories.names:
                    one.categories.names[:] = _only(tested, one.categories.names)
        feature.categories[:] = _only(tested, feature.categories)

    columns = findings.tables[mined.id].columns
    unproven = {one.feature.id: (number, one.feature) for number, one in enumerate(columns, 1)}

    def withheld(condition: Condition) -> Feature:
        feature = _without_values(findings, *unproven[condition.feature])
        if feature.id != condition.feature:
            condition.CopyFrom(
                Condition(feature=feature.id, text=feature.subject, evidence=condition.evidence)
            )
        return feature

    for rival in decision.rivals:
        withheld(rival.condition)
        rival.ClearField("telling_case")
    for lead in decision.candidates:
        features = {each.id: each for rule in lead.rules for each in map(withheld, rule.conditions)}
        for rule in lead.rules:
            rule.text = " and ".join(one.text for one in rule.conditions)
        lead.CopyFrom(
            Candidate(
                rules=lead.rules,
                features=features.values(),
                cases_needed=lead.cases_needed,
                bits_saved=lead.bits_saved,
            )
        )
    return decision


def _only(tested: Collection[str], names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name if name in tested else OTHER for name in names))


def _without_values(findings: Findings, number: int, feature: Feature) -> Feature:
    """What may be said of a feature that no proven rule tests. Its id may hold a value too."""
    is_state = feature.kind == FeatureKind.FEATURE_KIND_FLAG and len(feature.sources) == 1
    if is_state and feature.sources[0].type in SWITCHES and _has_wording(feature.sources[0]):
        return feature

    def words(source: Source) -> str:
        thing, screen = noun(source.type) if source.type else "value", findings.activities[source.activity]
        return f"'{source.caption}'" if _has_wording(source) else f"some {thing} on {screen.name}"

    fields = list(map(words, feature.sources))
    return Feature(id=f"unproven/{number}", kind=feature.kind, subject=listed(fields) or "some value")


def _has_wording(source: Source) -> bool:
    """A log's column has a header, and a control a caption. What stands beside plain text may be data."""
    is_labelled = source.type in INPUTS | SWITCHES and not may_name_someone(source.caption)
    return bool(source.caption) and not is_sensitive(source.caption) and (is_labelled or not source.type)


def _table(table: Table, features: Sequence[Feature]) -> Table:
    """The columns of these features and the numbers that they compare."""
    columns = {column.feature.id: column for column in table.columns}
    compared = {name for one in features for name in (one.comparison.left, one.comparison.right)}
    operands = [one for name, one in columns.items() if name in compared and is_quantity(one.feature)]
    return Table(
        decision=table.decision,
        observations=table.observations,
        columns=[*operands, *(_column(columns[feature.id], feature) for feature in features)],
    )


def _column(column: Column, feature: Feature) -> Column:
    values = list(column.values)
    if names := list(feature.categories):
        places = [names.index(name if name in names else OTHER) for name in column.feature.categories]
        values = [value if isnan(value) else places[int(value)] for value in values]
    return Column(feature=feature, values=values, sights=column.sights, marks=column.marks)
