"""Random pieces of the labelled screens, varied and with their targets."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from screenmine.detection.boxes import Boxes, Mask, areas, inside, joined_lines, marks, overlaps
from training import dataset
from training.dataset import Labels, Pixels
from training.degrade import SHRINKINGS, degrade, shrink
from training.detector.targets import Floats, encode
from training.feeding import BATCH_FACTOR
from training.pointer import draw_pointer

SHAPES = ((160, 224), (160, 224), (96, 368), (192, 192), (64, 320))
"""Heights and widths. The fast path often shows the network a flat strip."""
BATCH = 10 * BATCH_FACTOR
FOCUS = (0.4, 0.18, 0.22, 0.1, 0.1)
"""The shares of samples centred on any widget, on a checkable one (which rules most often rest on), on any
line, on a line of one or two characters (rare, and like an icon), and anywhere at all."""
SHRUNK = 0.3
"""The share that is of a scaled-down screen."""
POINTED_AT = 0.2
"""The share that has the mouse pointer near its focus."""
STRETCHED = 0.1
"""The share that is stretched sideways, for the wide cells of a terminal and for spaced-out headings."""
SPACE = 0.55
"""The widest space between words, as a share of their height."""
TEXT_TYPES = {"text", "link"}
CHECKABLE = {"checkbox", "radio", "toggle"}
HOLDERS = {"button", "text_input", "dropdown", "spinner"}
"""An icon inside one of these is a part of it."""


class Screen(NamedTuple):
    grey: Pixels
    lines: Floats
    widgets: Floats
    checkables: Floats
    scale: float


def truth(labels: Labels) -> tuple[Floats, Floats]:
    """The boxes of the lines, and those of the widgets from the largest down."""
    boxes = np.array([element.box for element in labels.elements], np.int64).reshape(-1, 4)
    is_text, is_link, is_holder, is_picture = (
        np.array([element.type in types for element in labels.elements], bool)
        for types in (TEXT_TYPES, {"link"}, HOLDERS, {"image"})
    )
    part, whole = inside(boxes, boxes, 0.8)
    nested = (areas(boxes[part]) < areas(boxes[whole])) & ~is_text[part]
    is_part = marks(part[nested & is_holder[whole]], len(boxes))
    is_backdrop = marks(whole[nested], len(boxes)) & is_picture
    widgets = boxes[~is_text & ~is_part & ~is_backdrop]
    return _sentences(boxes[is_text], is_link[is_text]).astype(np.float32), widgets[
        np.argsort(-areas(widgets))
    ].astype(np.float32)


def _sentences(lines: Boxes, is_link: Mask) -> Boxes:
    """A link within a sentence is labelled apart, but only a space parts it from the other words."""
    spaces = np.rint(SPACE * (lines[:, 3:] - lines[:, 1:2])).astype(int) * np.array([-1, 0, 1, 0])
    first, second, _ = overlaps(lines + spaces, lines)
    linked = is_link[first] | is_link[second]
    return joined_lines(lines, first[linked], second[linked])


def batches(screens: list[Screen], rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        shape = SHAPES[rng.integers(len(SHAPES))]
        chosen = rng.integers(len(screens), size=BATCH)
        greys, targets = zip(*(_sample(screens[index], *shape, rng) for index in chosen), strict=True)
        yield torch.from_numpy(np.stack(greys)[:, None]), torch.from_numpy(np.stack(targets))


def load(path: Path) -> Screen:
    grey = np.asarray(cv2.cvtColor(dataset.read_pixels(path), cv2.COLOR_RGB2GRAY), np.uint8)
    labels = dataset.read_labels(path)
    checkables = [element.box for element in labels.elements if element.type in CHECKABLE]
    return Screen(grey, *truth(labels), np.array(checkables, np.float32), labels.scale)


def _sample(screen: Screen, height: int, width: int, rng: np.random.Generator) -> tuple[Pixels, Floats]:
    zoom, shrunk = np.ones(2), rng.random() < SHRUNK
    if shrunk:
        zoom *= max(rng.uniform(*SHRINKINGS), SHRINKINGS[0] / screen.scale)
    elif rng.random() < 0.25 * screen.scale:
        # Small things are the hard ones, so a screen at a large scale is more often shrunk.
        zoom = np.exp(rng.uniform(-0.2, 0.3) + rng.uniform(-0.08, 0.08, 2)) / max(screen.scale, 1)
    if not shrunk and rng.random() < STRETCHED:
        zoom *= (rng.uniform(1.25, 1.8), rng.uniform(1, 1.3))
    size = np.array([width, height])
    taken = np.rint(size / zoom).astype(int)
    room = np.maximum(np.array(screen.grey.shape[::-1]) - taken, 0)
    focus = _focus(screen, rng)
    corner = np.clip(focus - taken * rng.uniform(0.1, 0.9, 2), 0, room).astype(int)
    grey = screen.grey[corner[1] : corner[1] + taken[1], corner[0] : corner[0] + taken[0]]
    if rng.random() < POINTED_AT:
        grey, (x, y) = grey.copy(), (focus - corner).astype(int).tolist()
        draw_pointer(grey, (x - 20, y - 10, x + 20, y + 10), screen.scale, rng)
    zoom = size / grey.shape[::-1]
    if shrunk:
        grey = shrink(_retoned(grey, rng), (width, height), rng)
    else:
        methods = [cv2.INTER_AREA] if zoom[0] < 0.8 else [cv2.INTER_LINEAR, cv2.INTER_CUBIC]
        scaled = cv2.resize(grey, (width, height), interpolation=int(rng.choice(methods)))
        grey = degrade(_retoned(np.asarray(scaled, np.uint8), rng), rng)

    layers = []
    for boxes, is_text in ((screen.lines, True), (screen.widgets, False)):
        moved = ((boxes - np.tile(corner, 2)) * np.tile(zoom, 2)).astype(np.float32)
        seen = (moved[:, :2] < size).all(1) & (moved[:, 2:] > 0).all(1)
        layers.append(encode(moved[seen], is_text, height, width))
    return grey, np.stack(layers)


def _focus(screen: Screen, rng: np.random.Generator) -> Floats:
    """A point that the sample shall hold: mostly the corner of an element."""
    short_lines = screen.lines[screen.lines[:, 2] - screen.lines[:, 0] < 20 * screen.scale]
    choices = screen.widgets, screen.checkables, screen.lines, short_lines, screen.lines[:0]
    boxes = choices[rng.choice(len(choices), p=FOCUS)]
    if not len(boxes):
        return np.asarray(rng.random(2) * screen.grey.shape[::-1], np.float32)
    return np.asarray(boxes[rng.integers(len(boxes)), [rng.choice([0, 2]), rng.choice([1, 3])]])


def _retoned(grey: Pixels, rng: np.random.Generator) -> Pixels:
    """Other contrasts between the same shapes, as another theme or a dimmed page has."""
    if rng.random() < 0.5:
        return grey
    tones = np.linspace(0, 1, 256) ** np.exp(rng.uniform(-0.6, 0.6))
    contrast = min(rng.uniform(0.4, 1.3), 1)
    tones = tones * contrast + rng.uniform(0, 1 - contrast)
    return np.asarray(
        cv2.LUT(grey, np.rint(255 * (tones if rng.random() < 0.7 else 1 - tones)).astype(np.uint8)), np.uint8
    )
