"""The default detector: the network, shown only the strips of a screenshot that are wanted."""

from collections.abc import Callable

import cv2
import numpy as np

from screenmine.detection import cells, maps, snapping, strips
from screenmine.detection.boxes import Boxes, Found, Mask, Pixels, joined_lines, overlaps
from screenmine.detection.cells import CELL
from screenmine.images import Screenshot
from screenmine.networks import Network
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, CROP_KIND_WIDGET

RIM = 8
"""Pixels along the cut edges of a strip, where the network sees too little to be believed."""
DENSE_ROWS = 1400
"""Pixels. A lower screen is hardly ever set to twice the scale."""
TELLING_LINES = 12
HALVED_FROM, WHOLE_BELOW = 18, 15
"""Heights of a line in pixels. Small text is 9 or 10 high at the usual scale."""


class ModelFinder:
    """Shows the network the screenshots of a dense display at half their size."""

    def __init__(self, network: Network) -> None:
        self._network, self._step = network, 1

    def __call__(self, screenshot: Screenshot, wanted: Mask) -> Found:
        image = screenshot.pixels
        may_be_dense = len(image) >= DENSE_ROWS
        lines, widgets = _boxes(self._network, image, wanted, self._step if may_be_dense else 1)
        if may_be_dense and (step := _step_for(lines, self._step)) != self._step:
            self._step = step
            lines, widgets = _boxes(self._network, image, wanted, step)
        lines = _snapped(snapping.line, image, lines, wanted)
        widgets = _snapped(snapping.widget, image, widgets, wanted)
        first, second, _ = overlaps(lines + np.array([-1, 0, 1, 0]), lines)
        lines = joined_lines(lines, first, second)
        kinds = np.repeat([CROP_KIND_TEXT, CROP_KIND_WIDGET], [len(lines), len(widgets)])
        return Found(np.vstack([lines, widgets]), kinds)


def _step_for(lines: Boxes, step: int) -> int:
    """The smaller lines decide, since on a second monitor they may be all that is at the usual scale."""
    if len(lines) < TELLING_LINES:
        return step
    small = np.percentile(lines[:, 3] - lines[:, 1], 20)
    return 2 if small >= HALVED_FROM else 1 if small < WHOLE_BELOW else step


def _boxes(network: Network, image: Pixels, wanted: Mask, step: int) -> tuple[Boxes, Boxes]:
    """The lines and the widgets, as the network sees them at every `step`th pixel."""
    height, width = image.shape[:2]
    if step > 1:
        shrunk = cv2.resize(cells.padded(image), None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        rows, columns = (range(0, length, step) for length in wanted.shape)
        wanted = np.logical_or.reduceat(np.logical_or.reduceat(wanted, rows, 0), columns, 1)
        image = np.asarray(shrunk, np.uint8)
    parts = [_look(network, image, wanted, *strip) for strip in strips.cover(wanted)]
    marked = maps.Squares(*map(np.concatenate, zip(*parts, strict=True)))
    lines, widgets = maps.decode(marked, width // step, height // step)
    return lines * step, widgets * step


def _snapped(
    snap: Callable[[Pixels, list[int]], list[int]], image: Pixels, boxes: Boxes, wanted: Mask
) -> Boxes:
    boxes = boxes[cells.touch(cells.spans(boxes), wanted)]
    return np.array([side for box in boxes.tolist() for side in snap(image, box)], np.int64).reshape(-1, 4)


def _look(
    network: Network, image: Pixels, wanted: Mask, left: int, top: int, right: int, bottom: int
) -> maps.Squares:
    grey = cv2.cvtColor(image[top * CELL : bottom * CELL, left * CELL : right * CELL], cv2.COLOR_RGB2GRAY)
    output = network(cells.padded(np.asarray(grey, np.uint8))[None, None])[0]
    first_row, first_column = (RIM // maps.STRIDE * (start > 0) for start in (top, left))
    rows = output.shape[1] - RIM // maps.STRIDE * (bottom < wanted.shape[0])
    columns = output.shape[2] - RIM // maps.STRIDE * (right < wanted.shape[1])
    believed = output[:, first_row:rows, first_column:columns]
    return maps.squares(
        believed, left * CELL + first_column * maps.STRIDE, top * CELL + first_row * maps.STRIDE
    )
