"""Finds the screenshots that a log names, and gives each event the one from before it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from screenmine.errors import InputError
from screenmine.logs import columns
from screenmine.logs.events import plain
from screenmine.logs.files import MAX_DEPTH, File, listing
from screenmine.logs.options import Options
from screenmine.logs.transcript import Screenshot, Transcript, quoted
from screenmine.v1.log_pb2 import Event

USUAL_FOLDERS = ("screenshots", "images", "img")
"""Where screenshots are looked for last."""


@dataclass(frozen=True)
class Missing:
    """A screenshot that is not there."""

    cause: str

    def read(self) -> bytes:
        raise InputError(self.cause)


class Stored(File):
    """A screenshot in a file. Its errors go into results that are shared, so they name no folder."""

    def __str__(self) -> str:
        return plain(self.path.name)


def locate(log: Transcript, events: Sequence[Event], options: Options) -> dict[str, Screenshot]:
    """The screenshots by name. The events' names are rewritten as the relative paths that were found."""
    unwanted = columns.named(options.columns).get("screenshot") == columns.IGNORE
    for event in events:
        if unwanted or event.screenshot.casefold() == "nan":
            event.screenshot = ""
    names = list(dict.fromkeys(event.screenshot for event in events if event.screenshot))
    found: dict[str, tuple[str, Screenshot]]
    if log.embedded is not None:
        found = {name: (_relative(name), log.embedded[name]) for name in names if name in log.embedded}
    else:
        found = _Search(File(options.screenshots, "_") if options.screenshots else log.file).find(names)
    if names and not found:
        header = next((name for name, use in log.columns.items() if use == "screenshot"), "screenshot")
        root = options.screenshots or log.file.root
        row = next(row for row, event in zip(log.rows, events, strict=True) if event.screenshot)
        raise log.error(
            row,
            f"neither {quoted(names[0])} nor any other screenshot is in {root}; "
            f"name their folder with --screenshots, or do without them with --column ignore={header}",
        )
    screenshots: dict[str, Screenshot] = {}
    taken = {key for key, _ in found.values()}
    for row, event in zip(log.rows, events, strict=True):
        if name := event.screenshot:
            if name not in found:
                cause = f"{log.file.path.name}, {row.place}: the screenshot is not in the log's folder"
                key = _relative(name)
                found[name] = (f"missing/{key}" if key in taken else key), Missing(plain(cause))
            event.screenshot, screenshot = found[name]
            screenshots[event.screenshot] = screenshot
    return screenshots


def shift(events: Sequence[Event]) -> None:
    """Where screenshots were taken after their events, the screen before an event is the last one taken."""
    last: dict[str, str] = {}
    for event in sorted(events, key=lambda event: event.time.ToNanoseconds()):
        if after := event.screenshot:
            # A row without an action only shows a screen.
            if event.type:
                event.screenshot = last.get(event.operator, "")
            last[event.operator] = after


def _relative(name: str) -> str:
    parts = re.split(r"[\\/]", name)
    return "/".join(part for part in parts if part.strip(".") and not part.endswith(":")) or "screenshot"


@dataclass
class _Search:
    """Looks beside `anchor`, and never outside its root."""

    anchor: File

    def find(self, names: Sequence[str]) -> dict[str, tuple[str, Screenshot]]:
        by_folder = defaultdict(list)
        for name in names:
            folder, base = posixpath.split(name.replace("\\", "/"))
            by_folder[folder].append((name, base))
        found: dict[str, tuple[str, Screenshot]] = {}
        # A folder moves as a whole, so a namesake elsewhere never stands in for one lost screenshot.
        for folder, members in by_folder.items():
            for place in self._places(folder):
                files = {name: self._file(posixpath.join(place, base)) for name, base in members}
                if any(files.values()):
                    found |= {name: (self._name(f), Stored(f.root, f.name)) for name, f in files.items() if f}
                    break
        return found

    @staticmethod
    def _places(folder: str) -> list[str]:
        """The folder as written, then ever shorter ends of it, as after a move."""
        parts = _relative(folder).split("/")[-MAX_DEPTH:] if folder else []
        ends = ["/".join(parts[start:]) for start in range(len(parts) + 1)]
        as_written = [] if folder.startswith("/") else [folder]
        return list(dict.fromkeys([*as_written, *ends, *USUAL_FOLDERS]))

    def _file(self, name: str) -> File | None:
        file = self.anchor.beside(name)
        if file.name.startswith("../"):
            return None
        if file.exists():
            return file
        other = self._in_any_case.get(_folded(file))
        return other if other and other.exists() else None

    def _name(self, file: File) -> str:
        folder = self.anchor.path.parent
        return plain(
            _relative(str(file.path.relative_to(folder) if folder in file.path.parents else file.path))
        )

    @cached_property
    def _in_any_case(self) -> dict[str, File]:
        return {_folded(file): file for file in listing(self.anchor.root)}


def _folded(file: File) -> str:
    return plain(str(file.path)).casefold()
