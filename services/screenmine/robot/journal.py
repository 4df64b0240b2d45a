"""The robot's journal, by which a restart never does a case twice."""

import json
import os
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from screenmine.errors import InputError
from screenmine.robot.cases import MOST_HANDLED


def usual_path() -> Path:
    """Not in the result folder, which the next mining replaces."""
    return user_state_path("screenmine", appauthor=False) / "journal.jsonl"


class Journal:
    """One line of JSON for each entry, on disk before the action that it tells of."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def handled(self) -> list[str]:
        """The latest records, of any routine: mining again may give a routine another name."""
        lines = self._path.read_bytes().splitlines(keepends=True) if self._path.exists() else []
        try:
            # A line that a crash cut short was not followed by its action.
            records = [str(json.loads(line)["record"]) for line in lines if line.endswith(b"\n")]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{self._path}: is damaged, or is no journal of `screenmine run`") from error
        return list(dict.fromkeys(filter(None, records)))[1 - MOST_HANDLED :]

    def write(self, routine: str, record: str, event: str, text: str = "") -> None:
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = {"time": time, "routine": routine, "record": record, "event": event, "text": text}
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path.touch(mode=0o600)
        with self._path.open("r+b") as file:
            file.seek(file.read().rfind(b"\n") + 1)
            file.truncate()
            file.write(json.dumps(entry, ensure_ascii=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
