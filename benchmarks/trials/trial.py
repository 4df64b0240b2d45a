"""An office in which the robot takes the operator's place, on records that no recording has."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from unittest.mock import patch

from benchmarks.operator.driver import Driver
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Interruption, Office, Options
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import Programs
from benchmarks.operator.recording import Recording, save
from benchmarks.operator.routine import Record, Routine
from benchmarks.operator.web import Browser
from benchmarks.trials.books import Book
from benchmarks.trials.upsets import OF_A_BROWSER, UPSETS
from screenmine.robot import live, moves, running
from screenmine.runtime import glances

PATIENCE_SECONDS = {"slow": running.PATIENCE_SECONDS, "dialog": 8}
USUAL_PATIENCE_SECONDS = 15
"""Less than the robot's own, since each hand-over takes that long."""
IDLE_STOPS = 3
"""After so many stops in a row with no record taken up, the rest of the cases count as handed over."""


class Trial(Office):
    """`cases` says how many to work under each upset."""

    def __init__(
        self, options: Options, programs: Programs, book: Book, result: Path, cases: Mapping[str, int]
    ) -> None:
        super().__init__(options, programs)
        self._book, self._result, self._cases = book, result, cases
        self._records: list[Record] = []
        self._seconds: list[float] = []
        """Of the processor, for each reading of a screenshot and the move that follows."""
        self.wrong = 0

    def plan(
        self, routine: Routine, inventor: Inventor, *, cases: int = 40, first_id: int = 1
    ) -> list[Record]:
        self._records = super().plan(routine, inventor, first_id=first_id + 500)
        return self._records

    def work(
        self,
        driver: Driver,
        application: str,
        *,
        login: Callable[[Operator, int], object] | None = None,
        interruptions: Sequence[Interruption] = (),
    ) -> None:
        if login:
            login(Operator(driver, Recording(self.options.folder), self._dice), 0)
        with (
            patch.object(live, "glance", self._glance),
            patch.object(running, "next_action", self._next_action),
        ):
            for upset, count in self._cases.items():
                if upset in OF_A_BROWSER and not isinstance(driver, Browser):
                    continue
                with UPSETS[upset](driver):
                    patience = PATIENCE_SECONDS.get(upset, USUAL_PATIENCE_SECONDS)
                    print(f"{application}, {upset}: {self._work(driver, count, patience)}", flush=True)
        middle, p95 = median(self._seconds), quantiles(self._seconds, n=20)[-1]
        print(f"{application}: {len(self._seconds)} moves, median {middle:.2f} s, p95 {p95:.2f} s")

    def _work(self, driver: Driver, count: int, patience: float) -> str:
        """After a hand-over, the person leaves the record, goes back to the list and starts the robot."""
        before, seconds, stops, idle = self._book.read(driver, self.scratch), list[float](), 0, 0
        journal = self.scratch / "journal.jsonl"
        while len(seconds) + stops < count and idle < IDLE_STOPS:
            with live.robot(self._result, act=True, journal=journal, patience=patience, tell=print) as robot:
                begun = time.monotonic()
                for move in robot.work(count - len(seconds) - stops):
                    seconds += [time.monotonic() - begun] * move.done
                    begun, idle = time.monotonic(), 0 if move.state.record else idle + 1
            if not move.done:
                stops += bool(move.state.record)
                print(f"  handed over ({move.state.record}): {move.stop.text}", flush=True)
                save(driver.display.grab(), self.scratch / f"stop-{len(self._seconds)}.png")
                self._book.leave(driver)
        after = self._book.read(driver, self.scratch)
        grades = Counter(
            "left" if now == was else "right" if now == was | self._book.gains(record) else "wrong"
            for record in self._records
            for was, now in [(before[record["id"]], after.get(record["id"]))]
        )
        # A case that the robot calls done and has left unchanged is wrong too.
        wrong = grades["wrong"] + max(len(seconds) - grades["right"] - grades["wrong"], 0)
        self.wrong += wrong
        return (
            f"{count} cases, {grades['right']} right, {count - len(seconds)} handed over, {wrong} wrong, "
            f"{median(seconds or [0]):.1f} s a case"
        )

    def _glance(self, *arguments: Any, **more: Any) -> Any:
        self._begun = time.thread_time()
        return glances.glance(*arguments, **more)

    def _next_action(self, *arguments: Any) -> Any:
        move = moves.next_action(*arguments)
        self._seconds.append(time.thread_time() - self._begun)
        if move.stop.may_pass:
            print(f"    waits: {move.stop.text}")
        return move
