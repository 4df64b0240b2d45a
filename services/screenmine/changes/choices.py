"""Finds the decision, the branch and the features that a change is about."""

from collections.abc import Iterable

from screenmine.changes.events import MISSING, Events, Located
from screenmine.layout.labels import slug
from screenmine.v1.corrections_pb2 import Corrections, DecisionCorrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Case, Discovery
from screenmine.v1.table_pb2 import Table


def choice_of(one: Located, cases: Iterable[Case]) -> tuple[str, str]:
    """The decision and the branch that the change's event enacts. With none, the decision that it names."""
    made = {
        visit.decision: visit.branch
        for case in cases
        for visit in case.visits
        if visit.decision and visit.rows[-1] == one.at
    }
    named = one.change.decision
    decision = named if named in made else next(iter(made), named)
    return decision, made.get(decision, "")


def names_in(table: Table) -> set[str]:
    """The ids of a table's features and fields."""
    features = [column.feature for column in table.columns]
    return {name for feature in features for name in (feature.id, *(one.field for one in feature.sources))}


def current_id(name: str, seen_at: int, found: Discovery, table: Table) -> str:
    """An id starts with that of its screen, which a merge or a split changes."""
    if seen_at == MISSING or name in names_in(table):
        return name
    old, new = f"{name.partition('/')[0]}/", f"{found.screens[seen_at]}/"
    return f"/{name}".replace(f"/{old}", f"/{new}")[1:]


def for_decision(corrections: Corrections, log: Log, found: Discovery, table: Table) -> DecisionCorrections:
    """All that the corrections ask of one decision's rules. Of two that disagree, the later wins."""
    wanted, events = DecisionCorrections(), Events(log)
    if table.decision in corrections.decisions:
        wanted.CopyFrom(corrections.decisions[table.decision])
    for one in events.locate(corrections):
        change, (decision, branch) = one.change, choice_of(one, found.cases)
        if decision != table.decision:
            continue
        feature = current_id(change.feature, one.other, found, table)
        if change.kind == "reject":
            wanted.reject.append(feature)
        elif change.kind == "prefer":
            _allow(wanted, feature)
            wanted.prefer.append(feature)
            wanted.reject.extend(filter(None, [change.instead_of]))
        elif change.kind == "rule":
            rule = wanted.stated.add(branch=branch or change.name, when=change.when, change=one.number)
            for test in rule.when:
                test.feature = current_id(test.feature, events.row(test.seen_at), found, table)
                _allow(wanted, test.feature)
    return wanted


def _allow(wanted: DecisionCorrections, feature: str) -> None:
    """Takes back the rejection of a feature, or of its field."""
    wanted.reject[:] = [each for each in wanted.reject if not f"{feature}/".startswith(f"{each}/")]


def drawn_id(activity: str, name: str) -> str:
    """The id of a field that an analyst has drawn."""
    return f"{activity}/drawn-{slug(name)}"
