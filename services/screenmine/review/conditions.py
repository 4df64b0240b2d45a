"""The conditions that an analyst can state about a decision, field by field."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from screenmine.layout.elements import noun
from screenmine.review.mining import Outcome
from screenmine.v1.decision_pb2 import Condition, Rule
from screenmine.v1.screen_pb2 import Mark
from screenmine.v1.table_pb2 import FEATURE_KIND_DATE, FEATURE_KIND_FLAG, SIGHT_SEEN, Column, Feature, Table
from screenmine.wording import day

type Stated = dict[str, str]
"""A condition as a change has it."""


@dataclass
class Field:
    id: str
    name: str
    screen: str
    seen_at: str
    row: int | None
    """The screenshot that shows the most of its screen's fields."""
    box: list[int]
    tests: list[Stated] = field(default_factory=list)
    """Each has its `text`, and the type of `input` if its value is to be typed."""

    @property
    def area(self) -> int:
        left, top, right, bottom = self.box
        return (right - left) * (bottom - top)


def fields(now: Outcome, table: Table) -> list[Field]:
    """Those of the decision's own screen first."""
    marks: dict[str, dict[int, Mark]] = defaultdict(dict)
    for column in table.columns:
        for cell in column.marks:
            for source, mark in zip(column.feature.sources, cell.marks, strict=False):
                marks[source.field].setdefault(mark.row, mark)
    shown: dict[str, Counter[int]] = defaultdict(Counter)
    for name, own in marks.items():
        shown[name.partition("/")[0]].update(own.keys())

    found: dict[str, Field] = {}
    for column in table.columns:
        source = column.feature.sources[0]
        if source.field not in found:
            row = next((row for row, _ in shown[source.activity].most_common(1)), None)
            at = now.screenshots[source.activity][0] if row is None else row
            name = f"{source.caption} ({noun(source.type)})" if source.caption and source.type else ""
            found[source.field] = Field(
                source.field,
                name or source.caption or column.feature.subject,
                now.learnt.activities[source.activity].name,
                now.miner.events.name(at),
                row,
                list(marks[source.field].get(at, Mark()).box),
            )
        found[source.field].tests += _tests(column)
    order = [each.name for each in reversed(now.learnt.activities.values())]
    here = now.learnt.activities[now.learnt.points[table.decision].activity].name
    return sorted(found.values(), key=lambda one: (one.screen != here, order.index(one.screen)))


def _tests(column: Column) -> Iterator[Stated]:
    feature = column.feature

    def test(text: str, operator: str, value: str, typed: str = "") -> Stated:
        return {"feature": feature.id, "operator": operator, "value": value, "text": text, "input": typed}

    if feature.kind == FEATURE_KIND_FLAG:
        yield from (test(feature.when_true, "is", "yes"), test(feature.when_false, "is", "no"))
    elif feature.categories:
        for operator in "is", "is not":
            yield from (
                test(f"{feature.subject} {operator} {one}", operator, one) for one in feature.categories
            )
    else:
        seen = [
            value for value, sight in zip(column.values, column.sights, strict=True) if sight == SIGHT_SEEN
        ]
        dated, usual = feature.kind == FEATURE_KIND_DATE, _value(feature, median(seen or [0]))
        for operator, of_dates in ("above", "after"), ("at most", "on or before"):
            text = f"{feature.subject} is {of_dates if dated else operator} …"
            yield test(text, operator, usual, "date" if dated else "number")


def stated(now: Outcome, rule: Rule, features: Sequence[Feature]) -> list[Stated]:
    """A rule's conditions as an analyst would state them. None where one is only about being blank."""
    by_id = {each.id: each for each in features}
    parts = [
        [each | _seen_at(now, by_id[one.feature]) for each in _stated(one, by_id[one.feature])]
        for one in rule.conditions
    ]
    return [each for part in parts for each in part] if all(parts) else []


def seen_at(now: Outcome, feature: Feature) -> str:
    """An event on the screen that shows a feature."""
    return now.miner.events.name(now.screenshots[feature.sources[0].activity][0])


def _seen_at(now: Outcome, feature: Feature) -> Stated:
    return {"feature": feature.id, "seen_at": seen_at(now, feature)}


def _stated(condition: Condition, feature: Feature) -> Iterator[Stated]:
    names = condition.categories.names
    if condition.HasField("flag"):
        yield {"operator": "is", "value": "yes" if condition.flag else "no"}
    elif len(names) == 1:
        yield {"operator": "is", "value": names[0]}
    elif names:
        yield from ({"operator": "is not", "value": one} for one in feature.categories if one not in names)
    for end, value in condition.interval.ListFields():
        yield {"operator": end.name.replace("_", " "), "value": _value(feature, value)}


def _value(feature: Feature, value: float) -> str:
    return day(value) if feature.kind == FEATURE_KIND_DATE else f"{value:.15g}"
