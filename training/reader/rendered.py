"""Lines cut from the rendered screens, which real browsers and toolkits drew."""

import re
from pathlib import Path

import cv2
import numpy as np

from screenmine.ocr.alphabet import FOREIGN
from training import dataset
from training.reader.lines import Line, spelling

SURROUNDINGS = 12
"""Pixels kept around a line: room for a loose box and its margin."""
INK, INK_WITH_TAILS = 0.75, 0.95
"""The height of a line's ink as a share of its font's size, without and with letters that hang below it."""
TAILS = re.compile("[gjpqy(@]")


def rendered(split: dataset.Split) -> list[Line]:
    return [line for lines in dataset.prepared(split, _lines) for line in lines]


def _lines(path: Path) -> list[Line]:
    grey = np.asarray(cv2.cvtColor(dataset.read_pixels(path), cv2.COLOR_RGB2GRAY), np.uint8)
    lines = []
    for element in dataset.read_labels(path).elements:
        text = spelling(element.text)
        if element.type in ("text", "link") and text and not element.cut and FOREIGN not in text:
            left, top, right, bottom = element.box
            x, y = max(0, left - SURROUNDINGS), max(0, top - SURROUNDINGS)
            around = grey[y : bottom + SURROUNDINGS, x : right + SURROUNDINGS].copy()
            size = (bottom - top) / (INK_WITH_TAILS if TAILS.search(text) else INK)
            lines.append(Line(around, (left - x, top - y, right - x, bottom - y), text, size))
    return lines
