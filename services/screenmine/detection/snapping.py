"""Moves the network's boxes onto the pixels, so that the same thing gets the same crop wherever it stands."""

from collections.abc import Sequence

import cv2
import numpy as np

from screenmine.crops import surroundings
from screenmine.detection.boxes import Pixels

REACH = 3
"""Pixels by which an edge may move."""
INK = 0.3
"""The share of a line's contrast from which a pixel is ink, and not antialiasing or the ringing of JPEG."""
OUTLINE = 0.4
"""The share of the sharpest step near a widget's edge from which a step is outline, and not shadow."""

_ROOM = REACH + 1


def snap(image: Pixels, box: list[int], is_text: bool) -> list[int]:
    grey = np.asarray(cv2.cvtColor(surroundings(image, box, _ROOM), cv2.COLOR_RGB2GRAY), np.uint8)
    columns, rows = _ink(grey) if is_text else _steps(grey)
    move = _onto_ink if is_text else _onto_step
    left, top = max(box[0] + move(columns), 0), max(box[1] + move(rows), 0)
    right, bottom = (
        min(box[2] - move(columns[::-1]), image.shape[1]),
        min(box[3] - move(rows[::-1]), image.shape[0]),
    )
    return [left, top, right, bottom] if left < right and top < bottom else box


def _ink(grey: Pixels) -> tuple[Sequence[int], Sequence[int]]:
    """Whether each column and each row holds ink. A rule that crosses the whole patch is none."""
    samples = sorted(grey[:: len(grey) // 5, :: grey.shape[1] // 8].tobytes())
    contrast = cv2.absdiff(grey, (samples[len(samples) // 2],))
    least = INK * cv2.norm(contrast[_ROOM:-_ROOM, _ROOM:-_ROOM], cv2.NORM_INF)
    ink = cv2.threshold(contrast, least, 1, cv2.THRESH_BINARY)[1]
    ink -= cv2.reduce(ink, 0, cv2.REDUCE_MIN) | cv2.reduce(ink, 1, cv2.REDUCE_MIN)
    columns = cv2.reduce(ink[_ROOM - 1 : 1 - _ROOM], 0, cv2.REDUCE_MAX)
    return columns.tobytes(), cv2.reduce(ink[:, _ROOM - 1 : 1 - _ROOM], 1, cv2.REDUCE_MAX).tobytes()


def _onto_ink(inked: Sequence[int]) -> int:
    """How far inwards the outermost start of ink lies."""
    return next((at - _ROOM for at in range(1, _ROOM + REACH + 1) if inked[at] and not inked[at - 1]), 0)


def _steps(grey: Pixels) -> tuple[list[int], list[int]]:
    """How much each column and each row differs from the next."""
    across, down = grey[_ROOM:-_ROOM], grey[:, _ROOM:-_ROOM]
    columns = cv2.reduce(cv2.absdiff(across[:, 1:], across[:, :-1]), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
    rows = cv2.reduce(cv2.absdiff(down[1:], down[:-1]), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)
    return columns.ravel().tolist(), rows.ravel().tolist()


def _onto_step(steps: Sequence[int]) -> int:
    """How far inwards the outermost clear step lies."""
    near = steps[: 2 * REACH + 1]
    least = OUTLINE * max(near)
    return next((at - REACH for at, step in enumerate(near) if step > least), 0)
