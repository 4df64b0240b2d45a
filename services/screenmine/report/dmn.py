"""The rules as DMN 1.3 decision tables in FEEL."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from screenmine.report import markup
from screenmine.report.findings import Findings
from screenmine.report.rulebook import BLANK, OTHER, Rulebook
from screenmine.v1.decision_pb2 import Condition, Interval, Rule, Tree
from screenmine.v1.table_pb2 import Feature, FeatureKind, Source, Table
from screenmine.wording import day

TYPES = {
    FeatureKind.FEATURE_KIND_FLAG: "boolean",
    FeatureKind.FEATURE_KIND_CATEGORY: "string",
    FeatureKind.FEATURE_KIND_NUMBER: "number",
    FeatureKind.FEATURE_KIND_DATE: "date",
}

BLANK_SUFFIX = "__is_blank"
SIDES = "__left", "__right"

HISTORY_DAYS = 180
"""How long Camunda keeps a decision's history. It refuses a file that does not say."""


class Datum(NamedTuple):
    """What the caller of a decision must supply."""

    label: str
    type: str
    text: str
    sources: Sequence[Source]


class Cell(NamedTuple):
    """What a column's tests are applied to."""

    expression: str
    type: str


class Objection(NamedTuple):
    """A column that keeps the other branches from answering where the mined cases support this one too."""

    branch: str
    text: str
    expression: str


def export(findings: Findings, books: Mapping[str, Rulebook]) -> bytes:
    """One table for each explained decision.

    An input without a value is null. Where a rule holds for a blank field, a second input tells
    a blank from a field that was not seen. A comparison takes its two values, or else its ready answer.
    """
    variables, cells = input_variables(books), {}
    needs: dict[str, dict[str, Datum]] = {decision: {} for decision in books}
    for decision, book in books.items():
        for name, tested in book.inputs.items():
            datum = Datum(name, TYPES[tested.feature.kind], tested.title, tested.feature.sources)
            needs[decision][variables[name]] = datum
            cells[name] = _cell(variables[name], datum.type)
            if tested.feature.HasField("comparison"):
                operands = dict(zip(SIDES, _operands(tested.feature, findings.tables[decision]), strict=True))
                needs[decision] |= {variables[name] + side: operand for side, operand in operands.items()}
                cells[name] = _compared(tested.feature, variables[name], operands[SIDES[0]].type)
            if BLANK in tested.bins:
                text = f"the field is on screen and empty, so that {variables[name]} is null"
                blank = Datum(name + BLANK_SUFFIX, "boolean", text, datum.sources)
                needs[decision][variables[name] + BLANK_SUFFIX] = blank
    return markup.fill(
        "decisions.dmn.j2",
        findings=findings,
        books=books,
        needs=needs,
        data={variable: datum for need in needs.values() for variable, datum in need.items()},
        variables=variables,
        cells=cells,
        outputs=decision_variables(findings),
        history_days=HISTORY_DAYS,
        objections={
            one.id: list(_objections(one.tree, variables, cells))
            for one in findings.decisions
            if one.id in books
        },
        entry=_entry,
        literal=literal,
    )


def decision_variables(findings: Findings) -> dict[str, str]:
    """The FEEL name of each decision's result, by the decision's id."""
    return _variables("decision", (decision.id for decision in findings.decisions))


def input_variables(books: Mapping[str, Rulebook]) -> dict[str, str]:
    """The FEEL name of each input, by the feature's id."""
    return _variables("input", (name for book in books.values() for name in book.inputs))


def literal(text: str) -> str:
    """A FEEL string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + re.sub(r"[\x00-\x1f]", lambda control: f"\\u{ord(control[0]):04X}", escaped) + '"'


def _variables(prefix: str, ids: Iterable[str]) -> dict[str, str]:
    """Names that serve in FEEL and as XML ids. The prefix keeps them clear of FEEL's own words."""
    names: dict[str, str] = {}
    for one in dict.fromkeys(ids):
        latin = unicodedata.normalize("NFKD", one).encode("ascii", "ignore").decode()
        name = "_".join([prefix, *re.findall(r"[A-Za-z0-9]+", latin)])
        names[one] = f"{name}__{len(names)}" if name in names.values() else name
    return names


def _cell(variable: str, kind: str) -> Cell:
    """Camunda 7 turns a column of the type `date` into a date and time, which no date is above or below."""
    if kind == "date":
        return Cell(f"(if {variable} = null then null else date({variable}))", "")
    return Cell(variable, kind)


def _operands(feature: Feature, table: Table) -> Iterator[Datum]:
    """A text that is compared has no column of its own."""
    kinds = {column.feature.id: column.feature.kind for column in table.columns}
    kind = TYPES[kinds.get(feature.comparison.left, FeatureKind.FEATURE_KIND_CATEGORY)]
    for side, which, source in zip(SIDES, ("first", "second"), feature.sources, strict=True):
        yield Datum(feature.id + side, kind, f"the {which} value of {feature.subject}", [source])


def _compared(feature: Feature, variable: str, kind: str) -> Cell:
    left, right = (variable + side for side in SIDES)
    spell = {"string": 'lower case(replace({}, " ", ""))', "date": "date({})"}.get(kind, "{}").format
    test = f"{spell(left)} {'>' if feature.comparison.greater else '='} {spell(right)}"
    return Cell(f"(if {left} = null or {right} = null then {variable} else {test})", "boolean")


def _objections(tree: Tree, variables: Mapping[str, str], cells: Mapping[str, Cell]) -> Iterator[Objection]:
    features = {feature.id: feature for feature in tree.features}
    for wider in tree.wider_rules:
        rule, clauses = tree.rules[wider.rule], []
        kept = [one for one in rule.conditions if one.feature not in wider.without]
        for one in kept:
            value = cells[one.feature].expression
            tests = _tests(one, features[one.feature], variables[one.feature], subject=value)
            clauses.append(
                " or ".join(
                    f"({test})" if test.startswith(value) else f"({value} in {test})" for test in tests
                )
            )
        text = f"Could mean {rule.branch}, as {' and '.join(one.text for one in kept)}"
        yield Objection(rule.branch, text, f"(({') and ('.join(clauses)})) = true")


def _entry(rule: Rule, feature: Feature, variable: str) -> str:
    """The rule's cell in the feature's column."""
    condition = next((one for one in rule.conditions if one.feature == feature.id), None)
    return "-" if condition is None else ", ".join(_tests(condition, feature, variable, subject="?"))


def _tests(condition: Condition, feature: Feature, variable: str, subject: str) -> list[str]:
    """The tests of which a value must pass one. Those that are whole comparisons start with the `subject`."""
    tests = []
    match condition.WhichOneof("values"):
        case "flag":
            tests = ["true" if condition.flag else "false"]
        case "categories" if OTHER in condition.categories.names:
            failing = (name for name in feature.categories if name not in condition.categories.names)
            tests = [" and ".join(f"{subject} != {value}" for value in ["null", *map(literal, failing)])]
        case "categories":
            tests = [literal(name) for name in condition.categories.names]
        case "interval":
            tests = [
                _range(condition.interval, feature)
                if condition.interval.ListFields()
                else f"{subject} != null"
            ]
    return [f"{subject} = null and {variable}{BLANK_SUFFIX}"] * condition.blank + tests


def _range(interval: Interval, feature: Feature) -> str:
    def end(value: float) -> str:
        is_date = feature.kind == FeatureKind.FEATURE_KIND_DATE
        # FEEL has no exponents.
        return f'date("{day(value)}")' if is_date else f"{Decimal(repr(value)).normalize():f}"

    if not interval.HasField("at_most"):
        return f"> {end(interval.above)}"
    if not interval.HasField("above"):
        return f"<= {end(interval.at_most)}"
    return f"({end(interval.above)}..{end(interval.at_most)}]"
