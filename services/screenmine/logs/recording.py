"""Reads one or more logs into one recording."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from screenmine.errors import InputError
from screenmine.logs import conventions, events, screenshots, search
from screenmine.logs.columns import ATTRIBUTE
from screenmine.logs.joining import join, set_apart
from screenmine.logs.options import Options
from screenmine.logs.transcript import MAX_EVENTS, Screenshot, Transcript
from screenmine.v1.log_pb2 import Event, Log

DEFAULTS = Options()
FEWEST_SCREENSHOTS = 8
"""From which a pointer's shape can be learnt."""


@dataclass(frozen=True)
class Source:
    """How one log was understood."""

    name: str
    format: str
    events: int
    taken: str
    """Whether its screenshots were taken `before` or `after` their events."""
    columns: dict[str, str]
    """What each column of a table was taken for, by its header."""


@dataclass(frozen=True)
class Recording:
    """A log, and the way to its screenshots."""

    log: Log
    screenshots: dict[str, Screenshot]
    """One for each `Event.screenshot`, in the order of first use. A missing one raises when it is read."""
    warnings: list[str]
    sources: list[Source]
    screenshots_url: str
    """The folder that each `Event.screenshot` starts from; empty where there is no such folder."""


def read(paths: Sequence[Path], options: Options = DEFAULTS) -> Recording:
    """Reads each path, which is a log or a folder or zip of logs. Events keep the order of the input."""
    if options.screenshots and not options.screenshots.exists():
        raise InputError(f"--screenshots {options.screenshots}: there is no such folder")
    logs = list({str(log.file): log for path in paths for log in search.transcripts(path, options)}.values())
    if not logs:
        raise InputError("name a log to read")
    if sum(len(log.rows) for log in logs) > MAX_EVENTS:
        raise InputError(
            f"{logs[-1].file}: the logs have more than {MAX_EVENTS:,} events, the limit for one job"
        )
    names = _names(logs)
    parts, sources = [], []
    found: dict[str, Screenshot] = {}
    for name, log in zip(names, logs, strict=True):
        if not log.rows:
            raise InputError(f"{log.file}: holds no events")
        part = events.build(log, options.date_order)
        own = screenshots.locate(log, part, options)
        taken = options.taken or log.taken
        _find_pointer(log, part, own, taken)
        if taken == "after":
            screenshots.shift(part)
        found |= set_apart(name, part, own) if len(logs) > 1 else own
        parts.append(part)
        sources.append(Source(name, log.format, len(part), taken, log.columns))
    warnings = [warning for log in logs for warning in log.warnings]
    joined = join(names, parts, warnings)
    joined.columns.extend(_columns(logs))
    settled, doubts = conventions.settle(joined.events, options, all(log.typed for log in logs))
    joined.conventions.update(settled)
    warnings += doubts
    used = {event.screenshot: found[event.screenshot] for event in joined.events if event.screenshot}
    return Recording(joined, used, [events.plain(warning) for warning in warnings], sources, _url(used))


def _find_pointer(log: Transcript, part: Sequence[Event], own: dict[str, Screenshot], taken: str) -> None:
    """Where a log has no positions, its screenshots may show them."""
    if len(own) < FEWEST_SCREENSHOTS or any(each.HasField("x") or each.HasField("seconds") for each in part):
        return
    # The services' images import this module, and have no OpenCV.
    from screenmine.logs.video import positions

    found = positions.fill_in(part, own, taken)
    log.warnings.append(
        f"{log.file.path.name}: has no x and y, so {found:,} positions were taken from the pointer"
        if found
        else f"{log.file.path.name}: has no x and y, and its screenshots show no pointer, "
        "so a decision between buttons that lead to the same screen cannot be found"
    )


def _columns(logs: Sequence[Transcript]) -> list[str]:
    """The attributes that every log has a column for. What a log does not record is not blank in it."""
    each = (
        {
            events.plain(header.removeprefix("case:"))
            for header, use in log.columns.items()
            if use == ATTRIBUTE
        }
        for log in logs
    )
    return sorted(set.intersection(*each))


def _url(found: dict[str, Screenshot]) -> str:
    folders = set()
    for name, screenshot in found.items():
        if isinstance(screenshot, screenshots.Stored):
            path = str(screenshot.root / screenshot.name).replace(os.sep, "/")
            folders.add(path.removesuffix(name) if path.endswith(f"/{name}") else "")
        elif not isinstance(screenshot, screenshots.Missing):
            return ""
    folder = folders.pop() if len(folders) == 1 else ""
    return Path(folder).resolve().as_uri() if folder and Path(folder).is_dir() else ""


def _names(logs: Sequence[Transcript]) -> list[str]:
    """The logs' paths without the folders that they share."""
    paths = [(*log.file.root.parts, *log.file.path.parts) for log in logs]
    levels = zip(*(path[:-1] for path in paths), strict=False)
    shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
    return [events.plain("/".join(path[shared:])) for path in paths]
