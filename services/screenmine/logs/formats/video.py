"""A screen video: mp4, mov, mkv or webm."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from screenmine.errors import InputError
from screenmine.logs.files import File
from screenmine.logs.formats import contents
from screenmine.logs.options import Options
from screenmine.logs.times import EPOCH
from screenmine.logs.transcript import NotALogError, Row, Screenshot, Transcript

SUFFIXES = (".mp4", ".mov", ".mkv", ".webm")

_STARTED = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)(?:\D{1,4}(\d\d?)[.:-]?(\d\d)[.:-]?(\d\d)(\s?PM)?)?")
"""As OBS, QuickTime, Teams and Zoom name a recording."""


def read(file: File, options: Options) -> Transcript:
    if not file.root.is_dir():
        raise InputError(f"{file}: a video cannot be read inside a zip; unpack it first")
    if (content := contents.of(file)) != contents.VIDEO:
        raise NotALogError(f"{file}: is {content or 'no video'}, despite its name")
    # The services' images import this module, and have no OpenCV.
    from screenmine.logs.video.watching import watch

    seen, faults = watch(file.on_disk())
    start, rows = _started(file), []
    screenshots: dict[str, Screenshot] = {}
    for kind, point, still, screenshot in seen:
        cells = {
            "timestamp": (start + timedelta(seconds=still.end)).isoformat(),
            "event_type": kind,
            "screenshot": f"frames/{still.seconds:09.3f}.jpg",
        }
        cells |= {"x": str(point[0]), "y": str(point[1])} if point else {}
        screenshots[cells["screenshot"]] = screenshot
        rows.append(Row(f"second {still.seconds}", cells, seconds=still.seconds))
    warnings = [f"{file.path.name}: {fault}" for fault in faults]
    return Transcript(file, "screen video", rows, embedded=screenshots, warnings=warnings)


def _started(file: File) -> datetime:
    """Only its name tells when a video was made: copying changes the file's own time."""
    if found := _STARTED.search(file.path.name):
        year, month, day, hour, minute, second = (int(each or 0) for each in found.groups()[:6])
        with suppress(ValueError):
            return datetime(year, month, day, hour % 12 + 12 if found[7] else hour, minute, second)
    return EPOCH
