"""Conditions in plain words."""

from collections.abc import Iterable

from screenmine.v1 import table_pb2
from screenmine.v1.decision_pb2 import Condition, Interval
from screenmine.v1.table_pb2 import Feature
from screenmine.wording import listed, quantity


def of_rule(conditions: Iterable[Condition]) -> str:
    return " and ".join(condition.text for condition in conditions) or "always"


def of_condition(feature: Feature, condition: Condition) -> str:
    or_blank = " (or blank)" if condition.blank else ""
    match condition.WhichOneof("values"):
        case "flag":
            said = feature.when_true if condition.flag else feature.when_false
            return (said or f"{feature.subject} is {str(condition.flag).lower()}") + or_blank
        case "categories":
            return f"{feature.subject} is {_categories(feature, condition)}{or_blank}"
        case "interval":
            return f"{feature.subject} is {_interval(feature, condition.interval)}{or_blank}"
    return f"{feature.subject} is blank"


def _categories(feature: Feature, condition: Condition) -> str:
    """Names the values that pass, or those that do not where they are fewer."""
    passing = list(condition.categories.names)
    failing = [name for name in feature.categories if name not in passing]
    if condition.HasField("blank") and not condition.blank:
        failing.append("blank")
    if len(passing) <= len(failing) or not failing:
        return listed(passing, "or")
    return f"not {failing[0]}" if len(failing) == 1 else f"neither {listed(failing, 'nor')}"


def _interval(feature: Feature, interval: Interval) -> str:
    dated = feature.kind == table_pb2.FEATURE_KIND_DATE
    ends = []
    if interval.HasField("above"):
        ends.append(f"{'after' if dated else 'above'} {quantity(feature, interval.above)}")
    if interval.HasField("at_most"):
        ends.append(f"{'on or before' if dated else 'at most'} {quantity(feature, interval.at_most)}")
    return " but ".join(ends) or "not blank"
