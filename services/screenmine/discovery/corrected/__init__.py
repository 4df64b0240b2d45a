"""Applies an analyst's corrections, each at its step of discovery.

A change is tied to events. The other entries name things as the uncorrected result does, and a change to a
screen or a name becomes such an entry once its event has been looked up.
"""

from collections.abc import Sequence
from copy import deepcopy

from screenmine.changes.events import MISSING, Events, Located
from screenmine.discovery.cases import Run
from screenmine.discovery.corrected import cases, points, screens
from screenmine.discovery.views import View
from screenmine.v1.corrections_pb2 import Corrections
from screenmine.v1.log_pb2 import Log
from screenmine.v1.process_pb2 import Activity, Discovery, Process

type Sessions = Sequence[Sequence[View]]


class Corrector:
    def __init__(self, corrections: Corrections | None, log: Log) -> None:
        self._entries, self._events = deepcopy(corrections) or Corrections(), Events(log)
        self._changes = self._events.locate(self._entries)
        self._screens: list[str] = []
        self._detours: set[int] = set()
        self.start = ""
        """The id of the screen at which cases are to start, if any."""
        self.kept: set[str] = set()
        """The ids of the screens that are no interruption, whatever they look like."""

    def regrouped(self, found: Sequence[Activity], sessions: Sessions) -> list[Activity]:
        """Copies of the activities, merged, split and ignored."""
        activities, log = deepcopy(list(found)), self._events.log
        if regrouping := self._of("merge", "split"):
            screens.add_entries(self._entries, regrouping, activities, sessions, log)
        screens.regroup(activities, self._entries)
        if self._changes or self._entries.drop_cases:
            self._screens = screens.of_events(activities, sessions, log)
        start = screens.named(activities, self._entries.start)
        self.start, by_id = start.id if start else "", {each.id: each for each in activities}
        for _, change, at, _ in self._of("start", "ignore", "keep", "name"):
            if not (activity := by_id.get(self._screens[at])):
                continue
            if change.kind == "start":
                self.start = activity.id
            elif change.kind == "name":
                self._entries.rename.update(dict.fromkeys(activity.found_as, change.name))
            else:
                activity.aside = change.kind == "ignore"
                self.kept = self.kept - {activity.id} if activity.aside else self.kept | {activity.id}
        return activities

    def without_aside(self, sessions: Sessions) -> Sessions:
        aside = {row for one in self._of("set_aside") for row in self._events.rows_of(one)}
        kept = ([view for view in session if view.event.row not in aside] for session in sessions)
        return [session for session in kept if session]

    def recut(self, runs: list[Run]) -> list[Run]:
        changes = [one for one in self._changes if one.change.kind in ("cut", "join", "move", "drop")]
        start = self.start if self._of("start") and not self._events.log.has_cases else ""
        if changes or start:
            runs = cases.changed(
                [part for run in runs for part in cases.cut_at(run, start)], changes, self._events
            )
        return cases.without_dropped(runs, self._entries)

    def decide(self, process: Process, runs: Sequence[Run]) -> None:
        """Adds, removes and renames decisions, and renames screens."""
        for one in self._changes:
            if one.change.kind == "decision":
                points.make_decision(process, runs, one)
            elif one.change.kind == "detour":
                self._detours |= points.make_detour(process, runs, one)
        points.add_entries(self._entries, self._changes, process, runs)
        points.reword(process, self._entries)

    def annotate(self, found: Discovery) -> None:
        """Marks the detours, and hands on what the later stages need."""
        for case in found.cases if self._detours else ():
            points.mark_detours(case, self._detours)
        found.screens.extend(self._screens)
        for _, change, at, _ in self._of("field") if self._screens else ():
            found.drawn_fields.add(activity=self._screens[at], row=at, box=change.box, name=change.name)

    def _of(self, *kinds: str) -> list[Located]:
        return [one for one in self._changes if one.change.kind in kinds and one.at != MISSING]
