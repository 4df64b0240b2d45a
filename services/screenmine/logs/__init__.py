"""Reads the UI logs that people have."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from screenmine.logs.files import File as Screenshot
from screenmine.logs.options import Options
from screenmine.v1.log_pb2 import EventType, Log

__all__ = ["Options", "Recording", "Screenshot", "read"]


@dataclass
class Recording:
    log: Log
    screenshots: dict[str, Screenshot]
    warnings: list[str]


def read(paths: Sequence[Path], options: Options = Options()) -> Recording:  # noqa: B008
    """A first reader, for one clean log in the product's own layout."""
    (path,) = paths
    path = path / "log.csv" if path.is_dir() else path
    rows = list(csv.DictReader(io.StringIO(Screenshot(path.parent, path.name).read().decode())))
    log = Log(name=path.name, has_cases="case_id" in rows[0], has_activities="activity" in rows[0])
    for row, cells in enumerate(rows):
        event = log.events.add(row=row, **{k: cells.get(k) for k in ("text", "app", "screenshot", "case_id", "activity")})
        event.time.FromDatetime(datetime.fromisoformat(cells["timestamp"]))
        event.type = EventType.Value(f"EVENT_TYPE_{cells['event_type'].upper() or 'UNSPECIFIED'}")
        if cells["x"]:
            event.x, event.y = int(cells["x"]), int(cells["y"])
    return Recording(log, {e.screenshot: Screenshot(path.parent, e.screenshot) for e in log.events if e.screenshot}, [])
