"""One review: the corrections so far, their file, and the way back and forth through them."""

import os
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from threading import Lock, RLock

from screenmine import corrections as files
from screenmine.changes.verdicts import OF_RULES
from screenmine.errors import InputError
from screenmine.review.mining import Miner, Outcome
from screenmine.v1.corrections_pb2 import Change, Corrections


class Session:
    """A change is on the disk before anyone is told that it is made."""

    def __init__(
        self,
        miner: Miner,
        file: Path,
        mined_with: Corrections,
        write: Callable[[], None],
        video: Path | None = None,
    ) -> None:
        """`write` mines the result folder anew, with the corrections of the file."""
        self.video = video
        """The file that the events were read from, if that is a video."""
        if not os.access(file.absolute().parent, os.W_OK):
            raise InputError(f"{file}: cannot be written; name another file with --corrections")
        self.miner, self.file, self._write, self.mined_with = miner, file, write, mined_with
        self._changing, self._learning = RLock(), Lock()
        self._stored = self._read()
        opened = mined_with if self._stored is None else files.read(file)
        self._undoable = [_first(opened, count) for count in range(len(opened.changes))]
        self._redoable: list[Corrections] = []
        self.now = self.before = Outcome(miner, opened, self._learning)

    @property
    def overrides_result(self) -> bool:
        """Whether the result has corrections that the file lacks."""
        start = _first(self.now.corrections, len(self.mined_with.changes))
        return self.mined_with not in (Corrections(), start)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    def add(self, change: Change) -> None:
        """Raises InputError, and leaves all as it is, if the change would not do what it says."""
        with self._changing:
            self.catch_up()
            wanted = deepcopy(self.now.corrections)
            wanted.changes.append(change)
            outcome = Outcome(self.miner, wanted, self._learning)
            unmet = outcome.unmet if change.kind in OF_RULES else outcome.verdicts.of_process()
            if why := unmet.get(len(wanted.changes) - 1):
                raise InputError(why)
            current = (
                one for one in self.now.verdicts.changes if one.number not in self.now.verdicts.replaced
            )
            if (
                change in (one.change for one in current)
                and outcome.discovered.discovery == self.now.discovered.discovery
            ):
                raise InputError("that change has been made already.")
            self._step(outcome)

    def remove(self, number: int, version: str) -> None:
        with self._changing:
            self._check(version)
            wanted = deepcopy(self.now.corrections)
            if not 0 <= number < len(wanted.changes):
                raise InputError("there is no such change.")
            del wanted.changes[number]
            self._step(Outcome(self.miner, wanted, self._learning))

    def undo(self, version: str) -> None:
        self._travel(self._undoable, self._redoable, version)

    def redo(self, version: str) -> None:
        self._travel(self._redoable, self._undoable, version)

    def write_result(self) -> None:
        with self._changing:
            self.catch_up()
            if not self.file.exists():
                self._save(self.now)
            self._write()
            self.mined_with = self.now.corrections

    def catch_up(self) -> None:
        """Takes in what an editor or another review has written to the file."""
        if self._read() in (None, self._stored):
            return
        with self._changing:
            if (stored := self._read()) not in (None, self._stored):
                outcome = Outcome(self.miner, files.read(self.file), self._learning)
                self._undoable.append(self.now.corrections)
                self._redoable.clear()
                self._stored, self.before, self.now = stored, self.now, outcome

    def _travel(self, source: list[Corrections], target: list[Corrections], version: str) -> None:
        with self._changing:
            self._check(version)
            if not source:
                raise InputError("there is no step left to take.")
            self._save(Outcome(self.miner, source[-1], self._learning))
            source.pop()
            target.append(self.before.corrections)

    def _check(self, version: str) -> None:
        """`Undo` in a tab that is out of date would take back a change that it has never shown."""
        self.catch_up()
        if version != self.now.version:
            raise InputError("the changes were altered in another tab. This one shows them now.")

    def _step(self, outcome: Outcome) -> None:
        self._save(outcome)
        self._undoable.append(self.before.corrections)
        self._redoable.clear()

    def _save(self, outcome: Outcome) -> None:
        files.write(self.file, outcome.corrections)
        self._stored, self.before, self.now = self._read(), self.now, outcome

    def _read(self) -> bytes | None:
        return self.file.read_bytes() if self.file.exists() else None


def _first(corrections: Corrections, count: int) -> Corrections:
    earlier = deepcopy(corrections)
    del earlier.changes[count:]
    return earlier
