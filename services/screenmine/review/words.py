"""Events, changes and their effects in words."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from screenmine import corrections
from screenmine.changes.events import MISSING
from screenmine.layout.labels import is_shortcut, unique
from screenmine.report.findings import Findings, timestamp_of, type_of
from screenmine.report.steps import ACTIONS
from screenmine.review.mining import Outcome
from screenmine.v1.corrections_pb2 import Change, Corrections, StatedCondition
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.table_pb2 import Feature
from screenmine.wording import counted

SENTENCES = {
    "cut": "A case starts at {time}, on {screen}.",
    "join": "The events at {time} and {other_time} are of one case.",
    "move": "The case at {time} belongs to {routine}.",
    "drop": "The case that starts at {time} is left out.",
    "set_aside": "{events} set aside.",
    "start": "Cases start at {screen}.",
    "ignore": "{screen} is no part of the work.",
    "keep": "{screen} is part of the work.",
    "name": "The screen at {time} is called '{name}'.",
    "merge": "The screens at {time} and {other_time} are one: {screen}.",
    "split": "Where the screen at {time} shows '{text}', it is another: '{name}'.",
    "field": "A region of {screen} is the field '{name}'.",
    "cover": "The region {box} is covered in every picture that is passed on.",
    "decision": "{action} on {screen} is a decision.",
    "detour": "{action} on {screen} is a detour.",
    "no_decision": "Nothing is decided by the choice at {time}, on {screen}.",
    "branch": "The branch that is taken at {time} is called '{name}'.",
    "rule": "On {screen}, it is '{name}' when {when}.",
    "prefer": "The choice on {screen} depends on {feature}.",
    "reject": "The choice on {screen} does not depend on {feature}.",
    "accept": "Left as it is, at {time}: {text}.",
}


@dataclass(frozen=True)
class Words:
    now: Outcome

    def time(self, row: int) -> str:
        return timestamp_of(self.now.miner.log.events[row])[11:19] if row != MISSING else "an unknown time"

    def screen(self, row: int) -> str:
        return screen.name if (screen := self.now.screen_at(row)) else "Unknown screen"

    def action(self, row: int) -> str:
        """Typed text is left out, since it may be a password."""
        if not (view := self.now.miner.views.get(row)):
            return "An action"
        if is_shortcut(view.event.text):
            return f"Press {view.event.text}"
        verb, target = ACTIONS[type_of(view.event)], view.control or view.event.target
        return f"{verb} '{target}'" if target else verb

    def place(self, decision: Decision) -> str:
        found = self.now.learnt
        point = found.points[decision.id]
        where = "after" if any(branch.next for branch in point.branches) else "on"
        field = f"for '{point.field}' " * bool(point.field)
        return f"{field}{where} '{found.activities[point.activity].name}'"

    def of_change(self, change: Change) -> str:
        events = self.now.miner.events
        at, other = events.row(change.at or next(iter(change.events), "")), events.row(change.other)
        stretch = f"The events from {self.time(at)} to {self.time(other)} are"
        return SENTENCES.get(change.kind, "A change of an unknown kind.").format(
            time=self.time(at),
            other_time=self.time(other),
            events=stretch if other not in (at, MISSING) else f"The event at {self.time(at)} is",
            screen=f"'{self.screen(at)}'",
            action=self.action(at),
            routine=f"'{change.name}'" if change.name else f"the routine of that at {self.time(other)}",
            name=change.name,
            text=change.text.removesuffix("."),
            box=list(change.box),
            feature=self._field(change.feature) if change.feature else "",
            when=" and ".join(map(self._condition, change.when)),
        )

    def _features(self) -> Iterator[Feature]:
        return (column.feature for table in self.now.learnt.tables.values() for column in table.columns)

    def _field(self, name: str) -> str:
        found = (each for each in self._features() if name in (each.id, each.sources[0].field))
        if not (feature := next(found, None)):
            return f"'{name}'"
        return f"whether {feature.when_true}" if feature.id == name and feature.when_true else feature.subject

    def _condition(self, stated: StatedCondition) -> str:
        feature = next((each for each in self._features() if each.id == stated.feature), None)
        if feature and feature.when_true:
            return (
                feature.when_true
                if (stated.value == "yes") == (stated.operator == "is")
                else feature.when_false
            )
        operator = stated.operator if stated.operator.startswith("is") else f"is {stated.operator}"
        return f"{feature.subject if feature else stated.feature} {operator} {stated.value}"


def entries(whole: Corrections) -> str:
    """The part of the file that is no change, and so was written by hand or by an earlier release."""
    named = deepcopy(whole)
    named.ClearField("changes")
    return corrections.as_text(named) if named.ByteSize() else ""


def effect_on_process(before: Outcome, after: Outcome) -> str:
    def counts(found: Findings) -> dict[str, int]:
        return {
            "Cases": len(found.cases),
            "Routines": len({found.routine_of(case) for case in found.cases.values()}),
            "Screens": len({visit.activity for _, visit in found.visits.values()}),
            "Events set aside": len(found.log.events) - len(found.visits),
        }

    old, new = counts(before.discovered), counts(after.discovered)
    return " ".join(f"{name}: {old[name]:,} → {new[name]:,}." for name in old if old[name] != new[name])


def effect_on_rules(before: Outcome, after: Outcome) -> list[str]:
    """Where the earlier rules were never asked for, all of the present ones are told."""
    old, new = _rules(before) if before.is_learnt else {}, _rules(after)
    lines = []
    for name, (rules, exceptions) in new.items():
        if name not in old or old[name][0] != rules:
            lines.append(f"{name}: {rules}{f', with {counted(exceptions, "exception")}' * bool(exceptions)}.")
        elif old[name][1] != exceptions:
            lines.append(f"{name} keeps its rules. Exceptions: {old[name][1]} → {exceptions}.")
    lines += [f"{name}: nothing is decided any more." for name in old if name not in new]
    known = before.unmet if before.is_learnt else {}
    broken = [f"Change {n + 1} is not kept: {why}" for n, why in after.unmet.items() if known.get(n) != why]
    return [*(lines or ["The rules stay as they are."]), *broken]


def _rules(outcome: Outcome) -> dict[str, tuple[str, int]]:
    """Each decision's rules, and in how many cases they do not say what was done."""
    told: dict[str, tuple[str, int]] = {}
    for decision in (each for each in outcome.decisions if not each.detour):
        rules = "; ".join(f"'{rule.branch}' when {rule.text}" for rule in decision.rules)
        exceptions = decision.uncovered + sum(len(rule.exceptions) for rule in decision.rules)
        told[unique(f"The way {Words(outcome).place(decision)}", told)] = rules or "no rule", exceptions
    return told
