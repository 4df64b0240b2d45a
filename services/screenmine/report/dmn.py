"""The rules as DMN 1.3 decision tables in FEEL."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal

from screenmine.report import markup
from screenmine.report.findings import Findings
from screenmine.report.rulebook import BLANK, Input, Rulebook
from screenmine.wording import day
from screenmine.v1.decision_pb2 import Condition, Interval, Rule
from screenmine.v1.table_pb2 import Feature, FeatureKind

TYPES = {
    FeatureKind.FEATURE_KIND_FLAG: "boolean",
    FeatureKind.FEATURE_KIND_CATEGORY: "string",
    FeatureKind.FEATURE_KIND_NUMBER: "number",
    FeatureKind.FEATURE_KIND_DATE: "date",
}


def export(findings: Findings, books: Mapping[str, Rulebook]) -> bytes:
    """One table for each explained decision. A blank input is "", and one that is not known is null."""
    inputs = {name: tested for book in books.values() for name, tested in book.inputs.items()}
    may_be_blank = {name for book in books.values() for name, one in book.inputs.items() if BLANK in one.bins}
    return markup.fill(
        "decisions.dmn.j2",
        findings=findings,
        books=books,
        inputs=inputs,
        types={
            name: "Any" if name in may_be_blank else TYPES[one.feature.kind] for name, one in inputs.items()
        },
        variables=input_variables(books),
        outputs=decision_variables(findings),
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


def _entry(rule: Rule, tested: Input) -> str:
    """The rule's cell in the input's column."""
    conditions = [one for one in rule.conditions if one.feature == tested.feature.id]
    return _unary_tests(conditions[0], tested.feature) if conditions else "-"


def _unary_tests(condition: Condition, feature: Feature) -> str:
    tests = []
    match condition.WhichOneof("values"):
        case "flag":
            tests = ["true" if condition.flag else "false"]
        case "categories":
            tests = [literal(name) for name in condition.categories.names]
        case "interval" if condition.interval.ListFields():
            tests = [_range(condition.interval, feature)]
        case "interval":
            return "not(null)" if condition.blank else 'not(null, "")'
    return ", ".join(['""'] * condition.blank + tests)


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
