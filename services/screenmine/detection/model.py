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


def find(network: Network, screenshot: Screenshot, wanted: Mask) -> Found:
    image = screenshot.pixels
    parts = [_look(network, image, wanted, *strip) for strip in strips.cover(wanted)]
    marked = maps.Squares(*map(np.concatenate, zip(*parts, strict=True)))
    lines, widgets = maps.decode(marked, image.shape[1], image.shape[0])
    lines = _snapped(snapping.line, image, lines, wanted)
    widgets = _snapped(snapping.widget, image, widgets, wanted)
    first, second, _ = overlaps(lines + np.array([-1, 0, 1, 0]), lines)
    lines = joined_lines(lines, first, second)
    kinds = np.repeat([CROP_KIND_TEXT, CROP_KIND_WIDGET], [len(lines), len(widgets)])
    return Found(np.vstack([lines, widgets]), kinds)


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
