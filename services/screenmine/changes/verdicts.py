"""Looks in a result for what each change asks, so that none fails unnoticed."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property

from screenmine.changes.choices import choice_of, current_id, drawn_id, names_in
from screenmine.changes.events import MISSING, Events, Located
from screenmine.changes.kinds import FIELDS
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.process_pb2 import Activity, DecisionPoint, Discovery
from screenmine.v1.table_pb2 import FEATURE_KIND_TEXT, Table

OF_RULES = frozenset({"field", "rule", "prefer", "reject"})
"""The kinds whose effect shows only once the fields are read and the rules learnt."""
OF_SCREENS = frozenset({"start", "ignore", "keep", "name", "merge", "split", "field"})

NO_CASE = "its event belongs to no case."
NO_DECISION = "nothing is decided at its event."


class Verdicts:
    """Each verdict says why a change is not kept, and is empty if it is."""

    def __init__(self, corrections: Corrections, events: Events, found: Discovery) -> None:
        self._events, self._found, self.changes = events, found, events.locate(corrections)
        self._cases = {row: case for case in found.cases for visit in case.visits for row in visit.rows}
        self._points = {point.id: point for point in found.process.decision_points}
        self._activities = {each.id: each for each in found.process.activities}

    @cached_property
    def replaced(self) -> set[int]:
        """The numbers of the changes about which a later one says something else."""
        latest = {self._topic(one): one.number for one in self.changes}
        return {one.number for one in self.changes} - {*latest.values()}

    def of_process(self) -> dict[int, str]:
        """By the number of each change that discovery has not kept."""
        current = (one for one in self.changes if one.number not in self.replaced)
        verdicts = {one.number: self._of_events(one) or self._of_process(one) for one in current}
        return {number: why for number, why in verdicts.items() if why}

    def of_all(
        self, extended: Mapping[str, Table], tables: Mapping[str, Table], decisions: Sequence[Decision]
    ) -> dict[int, str]:
        verdicts, learnt = self.of_process(), {each.id: each for each in decisions}
        for one in self.changes:
            if one.change.kind not in OF_RULES or one.number in self.replaced or one.number in verdicts:
                continue
            if one.change.kind == "field":
                why = self._of_field(one, extended)
            elif (decision := self._choice(one)[0]) in learnt:
                why = self._of_rules(one, tables[decision], learnt[decision])
            else:
                why = NO_DECISION * (one.change.kind != "reject")
            verdicts |= {one.number: why} if why else {}
        return dict(sorted(verdicts.items()))

    def _topic(self, one: Located) -> Hashable:
        change, screen = one.change, self._screen(one.at).id
        match change.kind if one.at != MISSING else "":
            case "cut":
                return "boundary", one.at
            case "join" if one.other != MISSING:
                return "boundary", max(one.at, one.other, key=self._events.order)
            case "move" if one.at in self._cases:
                return "move", self._cases[one.at].id
            case "start":
                return "start"
            case "ignore" | "keep" if screen:
                return "ignore", screen
            case "name" if screen:
                return "name", screen
            case "decision" | "detour" | "no_decision":
                return "decision", one.at
            case "branch" if all(choice := self._choice(one)):
                return "branch", choice
            case "prefer" | "reject":
                return "feature", self._choice(one)[0], change.feature
        return one.number

    def _screen(self, row: int) -> Activity:
        known = 0 <= row < len(self._found.screens)
        return self._activities.get(self._found.screens[row] if known else "", Activity())

    def _choice(self, one: Located) -> tuple[str, str]:
        return choice_of(one, [self._cases[one.at]] if one.at in self._cases else [])

    def _enacted(self, row: int) -> list[DecisionPoint]:
        visits = self._cases[row].visits if row in self._cases else ()
        return [self._points[each.decision] for each in visits if each.branch and each.rows[-1] == row]

    def _later(self, one: Located, *kinds: str) -> list[Located]:
        return [each for each in self.changes[one.number + 1 :] if each.change.kind in kinds]

    def _of_events(self, one: Located) -> str:
        change = one.change
        if change.kind not in FIELDS:
            return f"there is no change of the kind '{change.kind}'."
        if change.kind == "cover":
            return "" if len(change.box) == 4 else "a box has four numbers."
        if change.kind == "drop":
            return "" if self._events.rows_of(one) else "the recording has none of its events."
        for name, row in (change.at, one.at), (change.other, one.other):
            if row == MISSING and (name or one.at == MISSING):
                return f"the recording has no event at '{name}'."
        if change.kind in OF_SCREENS and not self._screen(one.at).id:
            return "its screenshot is of no known screen."
        return ""

    def _of_process(self, one: Located) -> str:
        match one.change.kind:
            case "cut" | "join" | "move":
                return "" if self._is_dropped(one) else self._of_case(one)
            case "decision" | "detour" | "no_decision" | "branch":
                return "" if self._is_dropped(one) else self._of_decision(one)
        return self._of_screen(one)

    def _is_dropped(self, one: Located) -> bool:
        return any({one.at, one.other} & self._events.rows_of(each) for each in self._later(one, "drop"))

    def _of_case(self, one: Located) -> str:
        events, cases, change = self._events, self._cases, one.change
        at, other = events.nearest(one.at, cases), events.nearest(one.other, cases)
        if change.kind == "join":
            at, other = events.ends_of_join(one, cases)
        if at == MISSING or (other == MISSING and change.kind != "cut" and not change.name):
            return NO_CASE
        if change.kind == "cut":
            return "a later change has joined the two cases again." * (cases[at].visits[0].rows[0] != at)
        if change.kind == "join":
            return "a later change has parted the two cases again." * (cases[at].id != cases[other].id)
        wanted = change.name or cases[other].routine
        return "a later change has put the case into another routine." * (cases[at].routine != wanted)

    def _of_screen(self, one: Located) -> str:
        change, screen, other = one.change, self._screen(one.at), self._screen(one.other)
        match change.kind:
            case "start" if self._events.log.has_cases:
                return "the log names its cases itself. Cut or join them one by one."
            case "start" if screen.id not in {each.activity for each in self._found.process.openings}:
                return f"'{screen.name}' is set aside."
            case "name" if screen.name != change.name:
                return f"another screen is called '{change.name}'."
            case "merge" if not other.id:
                return "the other screenshot is of no known screen."
            case "merge" if screen.id != other.id and not (
                screen.templates == other.templates and self._later(one, "split")
            ):
                return "a part that was split off cannot be merged. Take that split back first."
            case "split":
                return self._of_split(one, screen)
        return ""

    def _of_split(self, one: Located, screen: Activity) -> str:
        change, used = one.change, set(self._found.screens)
        if self._events.log.has_activities:
            return "the log names its activities itself."
        if not screen.shows:
            return f"its screenshot does not show '{change.text}'."
        if screen.shows != change.text:
            return f"its screenshot is split off already, by '{screen.shows}'."
        kin = (each for each in self._activities.values() if each.templates == screen.templates)
        if not any(each.id in used and each.id != screen.id for each in kin):
            return f"every screenshot of that screen shows '{change.text}'."
        renamed = any(self._screen(each.at).id == screen.id for each in self._later(one, "name"))
        return f"another screen is called '{change.name}'." * (screen.name != change.name and not renamed)

    def _of_decision(self, one: Located) -> str:
        change, (decision, branch) = one.change, self._choice(one)
        lasting = [each.id for each in self._enacted(one.at) if not each.detour]
        if one.at not in self._cases:
            return NO_CASE
        match change.kind:
            case "decision" if not lasting:
                return "the action only looks, or no two cases do anything else in its place."
            case "detour" if lasting:
                return "a later change has made the action a decision."
            case "no_decision" if change.decision in lasting:
                return "a later change has made it a decision again."
            case "branch" if not branch:
                return NO_DECISION * (decision not in self._found.process.removed)
            case "branch" if branch != change.name:
                return f"another branch is called '{change.name}'."
        return ""

    def _of_field(self, one: Located, extended: Mapping[str, Table]) -> str:
        screen, name = self._screen(one.at), one.change.name
        field = drawn_id(screen.id, name)
        earlier = (each for each in self.changes[: one.number] if each.change.kind == "field")
        if any(drawn_id(self._screen(each.at).id, each.change.name) == field for each in earlier):
            return f"another field is called '{name}'."
        columns = extended.get(screen.id, Table()).columns
        kinds = {each.feature.kind for each in columns if each.feature.sources[0].field == field}
        if kinds == {FEATURE_KIND_TEXT}:
            return "the region says something else in each case, as a name does, so no rule can test it."
        return "nothing that was read in the region differs from case to case." * (not kinds)

    def _of_rules(self, one: Located, table: Table, decision: Decision) -> str:
        change, feature = one.change, current_id(one.change.feature, one.other, self._found, table)
        tested = any(
            feature in (each.id, *(source.field for source in each.sources))
            for each in decision.tree.features
        )
        if change.kind == "rule":
            rejected = ", or a later change rejects its field" * bool(self._later(one, "reject"))
            return f"the cases do not bear the rule out{rejected}." * (one.number not in decision.stated)
        if feature not in names_in(table):
            return "no rule can test this field here."
        if change.kind == "reject":
            return "a later change uses the field again." * tested
        return "the cases do not prove that this field decides. State the rule instead." * (not tested)
