"""Covers the cells that must be looked at with rectangles that cost the network little."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from screenmine.detection.boxes import Mask

CONTEXT = 2
"""Cells round a wanted one that the network is shown."""
CALL_COST = 40
"""What one more call of the network costs, in cells."""


def cover(wanted: Mask) -> Iterator[tuple[int, int, int, int]]:
    """Left, top, right and bottom of each rectangle, in cells and with its context."""
    widened = cv2.dilate(wanted.view(np.uint8), np.ones((1, 2 * CONTEXT + 1), np.uint8))
    # A row of cells is the bits of an integer, which makes the search below a matter of microseconds.
    packed = np.packbits(widened.astype(bool), axis=1, bitorder="little")
    rows = [(row, int.from_bytes(packed[row], "little")) for row in np.flatnonzero(wanted.any(1)).tolist()]
    for top, bottom, columns in _bands(rows):
        for run in re.finditer("1+", f"{columns:b}"[::-1]):
            used = top + np.flatnonzero(wanted[top:bottom, run.start() : run.end()].any(1))
            yield (
                run.start(),
                max(int(used[0]) - CONTEXT, 0),
                run.end(),
                min(int(used[-1]) + 1 + CONTEXT, len(wanted)),
            )


def _bands(rows: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """The cheapest way to part the rows into bands: top, bottom and wanted columns of each."""
    best: list[tuple[int, list[tuple[int, int, int]]]] = [(0, [])]
    for last, (bottom, _) in enumerate(rows):
        columns, options = 0, []
        for first in range(last, -1, -1):
            top, more = rows[first]
            columns |= more
            calls = (columns & ~(columns << 1)).bit_count()
            cost = (bottom + 1 - top + 2 * CONTEXT) * columns.bit_count() + CALL_COST * calls
            options.append((best[first][0] + cost, first, columns))
        cost, first, columns = min(options)
        best.append((cost, [*best[first][1], (rows[first][0], bottom + 1, columns)]))
    return best[-1][1]
