"""Decodes a video, and gives about ten frames of each second."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from screenmine.errors import InputError
from screenmine.logs.video.pictures import Pixels

LOOKS = 10
"""Frames a second that are looked at. A click takes a person longer than a tenth of a second."""
MOST_HOURS = 8
MOST_FRAMES = MOST_HOURS * 3600 * 60
MOST_PIXELS = 5120 * 2880
"""Of a frame: a 5K display."""
SMALLEST_SIDE = 64
"""Pixels."""
MOST_FAILURES = 100
"""Frames in a row that cannot be decoded, after which the video counts as ended."""

# FFmpeg and OpenCV would print a line for each damaged frame.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
_SILENT = 0
_NO_UNICODE = re.compile(r"[\ud800-\udfff]")
_LOGGING: Any = getattr(cv2.utils, "logging", cv2)
"""PaddleOCR's older OpenCV has these functions at its top."""


class Video:
    """The caller has checked that the file is a video: FFmpeg would follow a playlist to other files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._opened(cv2.CAP_PROP_FORMAT, -1) as packets:
            self.width = int(packets.get(cv2.CAP_PROP_FRAME_WIDTH))
            self.height = int(packets.get(cv2.CAP_PROP_FRAME_HEIGHT))
            self._check_size(self.width, self.height)
            rate = packets.get(cv2.CAP_PROP_FPS)
            self.declared = packets.get(cv2.CAP_PROP_FRAME_COUNT) / rate if rate > 0 else 0
            """Seconds that the file says it lasts."""
            self._wanted = self._last_of_each_look(packets)
        self.reached = 0.0
        """The time of the last frame that was decoded."""

    def frames(self) -> Iterator[tuple[float, Pixels]]:
        """Each with its second. They all have the size of the first."""
        failures, last, size = 0, -1.0, None
        with self._opened() as capture:
            for _ in range(MOST_FRAMES):
                failures = 0 if capture.grab() else failures + 1
                if failures > MOST_FAILURES:
                    return
                milliseconds = round(capture.get(cv2.CAP_PROP_POS_MSEC))
                seconds = milliseconds / 1000
                if failures or not last < seconds <= MOST_HOURS * 3600:
                    continue
                self.reached = seconds
                if milliseconds not in self._wanted and seconds - last < 2 / LOOKS:
                    continue
                decoded, frame = capture.retrieve()
                if decoded:
                    self._check_size(*frame.shape[1::-1])
                    size, last = size or frame.shape[1::-1], seconds
                    same = frame.shape[1::-1] == size
                    yield seconds, np.asarray(frame if same else cv2.resize(frame, size), np.uint8)

    def _last_of_each_look(self, packets: cv2.VideoCapture) -> set[int]:
        """In milliseconds. Where the frame rate varies, the last frame of a change may stand for minutes."""
        last: dict[int, int] = {}
        for _ in range(MOST_FRAMES):
            if not packets.grab():
                return set(last.values())
            milliseconds = round(packets.get(cv2.CAP_PROP_POS_MSEC))
            if milliseconds > MOST_HOURS * 3_600_000:
                break
            look = milliseconds * LOOKS // 1000
            last[look] = max(milliseconds, last.get(look, 0))
        raise InputError(
            f"{self.path}: has more than {MOST_HOURS} hours or {MOST_FRAMES:,} frames, the limit for a video"
        )

    def _check_size(self, width: int, height: int) -> None:
        if width * height > MOST_PIXELS or min(width, height) < SMALLEST_SIDE:
            raise InputError(
                f"{self.path}: its frames are {width} by {height} pixels; "
                f"they may have from {SMALLEST_SIDE} a side to {MOST_PIXELS:,} in all"
            )

    @contextmanager
    def _opened(self, *settings: int) -> Iterator[cv2.VideoCapture]:
        level = _LOGGING.getLogLevel()
        _LOGGING.setLogLevel(_SILENT)
        # OpenCV crashes on a string that is not Unicode.
        name: Any = os.fsencode(self.path) if _NO_UNICODE.search(str(self.path)) else str(self.path)
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, settings)
        try:
            if not capture.isOpened():
                raise InputError(
                    f"{self.path}: cannot be played. It has no picture, is damaged, or is an mp4 or mov "
                    "whose recorder was stopped before it wrote the index; an mkv survives that"
                )
            yield capture
        finally:
            capture.release()
            _LOGGING.setLogLevel(level)
