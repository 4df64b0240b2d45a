"""Mines one recording again and again, and does anew only what the corrections have changed."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from threading import Lock

from screenmine import decisions, discovery, features
from screenmine.changes.choices import for_decision
from screenmine.changes.events import Events
from screenmine.changes.verdicts import Verdicts
from screenmine.discovery.corrected import screens as placing
from screenmine.report.findings import Findings
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.decision_pb2 import Decision
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Activity, Discovery, Visit
from screenmine.v1.report_pb2 import ReportOptions
from screenmine.v1.routine_pb2 import Methods
from screenmine.v1.screen_pb2 import Reading
from screenmine.v1.table_pb2 import Table

REMEMBERED = 64
"""How many screens' fields, and as many decisions, are kept for an undo."""


class Miner:
    def __init__(
        self, log: Log, reading: Reading, methods: Methods, screenshot: Callable[[str], bytes]
    ) -> None:
        self.log, self.reading, self.screenshot, self._methods = log, reading, screenshot, methods
        self.events = Events(log)
        self._screens = {screen.screenshot: screen for screen in reading.screens}
        self.survey = discovery.survey(log, self._screens)
        self.views = {view.event.row: view for session in self.survey.sessions for view in session}
        self._tables: dict[Hashable, Table] = {}
        self._decisions: dict[Hashable, Decision] = {}

    def discover(self, corrections: Corrections) -> Findings:
        """With no fields or rules yet."""
        found = discovery.conclude(self.survey, corrections)
        if not found.screens:
            found.screens.extend(placing.of_events(found.process.activities, self.survey.sessions, self.log))
        return Findings(self.log, self.reading, found, {}, {}, [], corrections, ReportOptions(show_data=True))

    def learn(self, discovered: Findings) -> Findings:
        found = discovered.discovery
        extended = {
            each.id: self._extract(each, found) for each in found.process.activities if not each.aside
        }
        tables = {name: features.tabulate(name, found, extended) for name in discovered.points}
        learnt = [self._decide(table, found, discovered.corrections) for table in tables.values()]
        found, settled = discovery.settle(found, learnt)
        return replace(discovered, discovery=found, extended=extended, tables=tables, decisions=settled)

    def _extract(self, activity: Activity, found: Discovery) -> Table:
        """A remembered table may have old names of cases and branches, which no later step reads."""
        method = self._methods.features or "fields"
        return _remembered(
            self._tables,
            _as_seen(activity, found, self.log),
            lambda: features.extract(activity.id, found, self.log, self._screens, method).table,
        )

    def _decide(self, table: Table, found: Discovery, corrections: Corrections) -> Decision:
        wanted = for_decision(corrections, self.log, found, table)
        key = table.SerializeToString(), wanted.SerializeToString(deterministic=True)
        learner = self._methods.learner or "rules"
        return _remembered(self._decisions, key, lambda: decisions.fit(table, learner, wanted))


class Outcome:
    """What some corrections give. The rules take the longest, and are learnt when they are first wanted."""

    def __init__(self, miner: Miner, corrections: Corrections, learning: Lock) -> None:
        self.miner, self.corrections, self._learning = miner, corrections, learning
        self.discovered = miner.discover(corrections)
        self.verdicts = Verdicts(corrections, miner.events, self.discovered.discovery)
        self.version = sha256(corrections.SerializeToString(deterministic=True)).hexdigest()
        self._learnt: Findings | None = None

    @property
    def is_learnt(self) -> bool:
        return self._learnt is not None

    @property
    def learnt(self) -> Findings:
        with self._learning:
            self._learnt = self._learnt or self.miner.learn(self.discovered)
            return self._learnt

    @property
    def decisions(self) -> list[Decision]:
        """Less any that no case takes since the corrections."""
        return [each for each in self.learnt.decisions if each.observations]

    @cached_property
    def unmet(self) -> dict[int, str]:
        """By the number of each change that is not kept, why not."""
        return self.verdicts.of_all(self.learnt.extended, self.learnt.tables, self.learnt.decisions)

    def screen_at(self, row: int) -> Activity | None:
        """Also of an event that belongs to no case."""
        screens = self.discovered.discovery.screens
        return self.discovered.activities.get(screens[row]) if 0 <= row < len(screens) else None

    @cached_property
    def screenshots(self) -> dict[str, list[int]]:
        """By the id of each screen, the rows that show it."""
        rows: dict[str, list[int]] = {name: [] for name in self.discovered.activities}
        for row in self.miner.events.in_order:
            if screen := self.screen_at(row):
                rows[screen.id].append(row)
        pictured = self.discovered.screens
        return {name: [row for row in own if row in pictured] or own for name, own in rows.items() if own}


def _as_seen(activity: Activity, found: Discovery, log: Log) -> Hashable:
    """All of a discovery on which a screen's fields depend.

    Whether a column of the log is known in time depends on the rest of each case too.
    """
    repeating = {point.id for point in found.process.decision_points if point.repeats}
    visits = tuple(
        (
            *map(tuple, (visit.rows, visit.under_menu)),
            (before.activity, before.record) == (visit.activity, visit.record),
            before.decision in repeating,
            bool(visit.decision),
            visit.HasField("picked") and visit.picked + 1,
        )
        for case in found.cases
        for before, visit in pairwise([Visit(), *case.visits])
        if visit.activity == activity.id
    )
    drawn = [each.SerializeToString() for each in found.drawn_fields if each.activity == activity.id]
    has_columns = any(event.attributes for event in log.events)
    cases = [each.SerializeToString() for each in found.cases if has_columns]
    return activity.id, activity.name, *activity.controls, visits, *drawn, *cases


def _remembered[Value](memory: dict[Hashable, Value], key: Hashable, make: Callable[[], Value]) -> Value:
    memory[key] = memory.pop(key) if key in memory else make()
    if len(memory) > REMEMBERED:
        del memory[next(iter(memory))]
    return memory[key]
