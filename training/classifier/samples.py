"""Training samples: elements cut from the screens once, then boxed loosely and degraded anew each time."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from screenmine import crops
from screenmine.classification.view import view
from screenmine.layout.elements import CONTROLS, SWITCHES
from screenmine.v1.crops_pb2 import CROP_KIND_UNSPECIFIED, Crop
from screenmine.v1.screen_pb2 import ElementType
from training import dataset
from training.classifier.decoys import NONE, badges, decoys
from training.classifier.network import NO_STATE
from training.dataset import Element, Pixels, Split
from training.degrade import SHRINKINGS, degrade, shrink
from training.feeding import BATCH_FACTOR
from training.pointer import draw_pointer
from training.screens.truth import LINES

SPARE = 12
"""Pixels kept round each element, for a loose box and its margin."""
SHARES = {
    "button": 19, "checkbox": 14, "radio": 9, "toggle": 5, "text_input": 12, "dropdown": 7,
    "icon": 16, "text": 6, "link": 2.5, NONE: 7, "badge": 4,
    "image": 2, "spinner": 1.5, "slider": 0.6, "progress_bar": 0.7, "scrollbar": 0.8, "rating": 0.4,
}  # fmt: skip
"""Relative numbers of samples. Controls have the most, because rules rest on their states."""
MOST_A_SCREEN = {"text": 6, "link": 4, "icon": 40, NONE: 10, "badge": 12}
"""Of the types that abound, to bound the memory."""
SHRUNK = 0.25
"""The share of the samples that are on a scaled-down screen."""
POINTED_AT = 0.07
"""The share that lies under the mouse pointer, as a control does that has just been clicked."""
BATCH = 128 * BATCH_FACTOR
USES, RECENT = 2, 30_000
"""Making a sample costs as much as learning from it, so each is drawn about twice from the recent ones."""


class Patch(NamedTuple):
    pixels: Pixels
    element: Element


def type_of(element: Element) -> int:
    return int(ElementType.Value(f"ELEMENT_TYPE_{element.type.upper()}"))


def patches(split: Split) -> dict[str, list[Patch]]:
    """The elements of the split's screens, and decoys, by type."""
    found: dict[str, list[Patch]] = defaultdict(list)
    for of_screen in dataset.prepared(split, _patches):
        for name, patch in of_screen:
            found[name].append(patch)
    return found


def _patches(path: Path) -> list[tuple[str, Patch]]:
    pixels, labels = dataset.read_pixels(path), dataset.read_labels(path)
    rng = np.random.default_rng(list(path.name.encode()))
    of_type = defaultdict(list, badge=list(badges(pixels, labels.elements)))
    for element in (*labels.elements, *decoys(pixels, labels.elements, rng)):
        if not element.cut:
            of_type[element.type].append(element)
    return [
        (name, Patch(crops.surroundings(pixels, elements[index].box, SPARE).copy(), elements[index]))
        for name, elements in of_type.items()
        for index in rng.permutation(len(elements))[: MOST_A_SCREEN.get(name)]
    ]


def batches(found: dict[str, list[Patch]], rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    samples = _samples(found, rng)
    recent = deque(islice(samples, BATCH), maxlen=RECENT)
    while True:
        recent.extend(islice(samples, BATCH // USES))
        views, targets = zip(*(recent[index] for index in rng.integers(len(recent), size=BATCH)), strict=True)
        yield torch.from_numpy(np.stack(views)), torch.tensor(targets)


def _samples(
    found: dict[str, list[Patch]], rng: np.random.Generator
) -> Iterator[tuple[Pixels, tuple[int, int, int]]]:
    pools, shares = [found[name] for name in SHARES], np.array(list(SHARES.values()))
    while True:
        for index in rng.choice(len(pools), BATCH, p=shares / shares.sum()):
            patch = pools[index][rng.integers(len(pools[index]))]
            crop = _varied(patch, rng)
            yield view(crop, crops.pixels(crop)), target(patch.element)


def target(element: Element) -> tuple[int, int, int]:
    number = type_of(element)
    checked = bool(element.checked) if number in SWITCHES else NO_STATE
    return number, checked, not element.enabled if number in CONTROLS else NO_STATE


def _varied(patch: Patch, rng: np.random.Generator) -> Crop:
    pixels, is_line = patch.pixels, patch.element.type in LINES
    recolour, shorten, looseness = rng.random(3)
    if recolour < 0.25 and not is_line:
        pixels = np.asarray(cv2.transform(pixels, np.eye(3)[rng.permutation(3)]), np.uint8)
    if rng.random() < POINTED_AT:
        pixels = pixels.copy()
        draw_pointer(pixels, (SPARE, SPARE, pixels.shape[1] - SPARE, len(pixels) - SPARE), 1.0, rng)
    # Starting anywhere moves the element about on a codec's grid.
    (x, y), (height, width) = rng.integers(6, size=2), pixels.shape[:2]
    box = np.array([SPARE - x, SPARE - y, width - SPARE - x, height - SPARE - y])
    shown = _transmitted(pixels[y:, x:], rng)
    box = box * np.tile(np.divide(shown.shape[1::-1], (width - x, height - y)), 2)
    size = box[2:] - box[:2]
    if is_line and shorten < 0.2:
        # Edge detectors break a line into words.
        box[2] = min(box[2], box[0] + size[1] * rng.uniform(1.5, 5))
    slack = rng.normal(0.15, 0.6, 4) if looseness < 0.6 else rng.normal(0.7, 1.4, 4)
    box += np.maximum(slack, -size.min() / 6) * (-1, -1, 1, 1)
    return crops.cut(shown, box.clip(0).round().astype(int).tolist(), CROP_KIND_UNSPECIFIED)


def _transmitted(pixels: Pixels, rng: np.random.Generator) -> Pixels:
    if rng.random() < SHRUNK:
        scale = rng.uniform(*SHRINKINGS)
        return shrink(pixels, (round(pixels.shape[1] * scale), round(len(pixels) * scale)), rng)
    scale = rng.uniform(0.8, 1.35) if rng.random() < 0.15 else 1.0
    return degrade(np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale), np.uint8), rng)
