"""Turns lines into the batches that the network trains on."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import cv2
import numpy as np
import torch
from torch import Tensor

from screenmine.crops import MARGIN
from screenmine.ocr.alphabet import ALPHABET
from screenmine.ocr.strips import BACKGROUND, HEIGHT, strip
from training.dataset import Pixels
from training.degrade import SHRINKINGS, degrade, shrink
from training.feeding import BATCH_FACTOR
from training.pointer import draw_pointer
from training.reader.lines import Line
from training.reader.rendered import SURROUNDINGS

BATCH_WIDTH = 12_000 * BATCH_FACTOR
"""The summed width of a batch's strips, in pixels: about 60 lines on a CPU."""
WIDTHS = (64, 96, 128, 160, 192, 240, 288, 352, 448, 576)
"""A batch holds strips of about one width; the few longer ones are left out."""
SHUFFLED = 15_000
"""Lines held back to mix the pens."""
CODES = {character: code for code, character in enumerate(ALPHABET)}
SLACK = np.repeat((-2, -1, 0, 1, 2, 3), (1, 4, 15, 4, 1, 1))
"""Pixels by which an edge of a detector's box lies outside the ink."""
POINTED_AT = 0.05
"""The share of the lines that have the mouse pointer on or beside them."""
SHRUNK = 0.4
"""The share of the lines that are on a scaled-down screen."""
SMALLEST_TEXT = 7.2
"""Pixels of font size: 11 px at two thirds. Smaller text is past reading, and would teach guessing."""


def batches(lines: Iterable[Line], seed: int) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Strips, their texts' codes end to end, and the lengths of the texts."""
    rng = np.random.default_rng(seed)
    waiting: dict[int, list[tuple[Pixels, str]]] = defaultdict(list)
    for pixels, text in _shuffled(
        ((as_detected(line, rng), line.text) for line in lines), random.Random(seed)
    ):
        if not (width := next((width for width in WIDTHS if width >= pixels.shape[1]), 0)):
            continue
        waiting[width].append((pixels, text))
        if len(waiting[width]) * width >= BATCH_WIDTH:
            yield _batch(waiting.pop(width), width)


def as_detected(line: Line, rng: np.random.Generator) -> Pixels:
    """The line's strip, after a lossy screenshot and an inexact box."""
    # A random start, so that the blocks of a codec fall anywhere on the text.
    x, y = (max(0, edge - SURROUNDINGS + int(rng.integers(8))) for edge in line.box[:2])
    line = _pointed_at(line, rng) if rng.random() < POINTED_AT else line
    whole = np.ascontiguousarray(line.grey[y : line.box[3] + 2 * MARGIN, x : line.box[2] + 2 * MARGIN])
    grey = _transmitted(whole, line.size, rng)
    box = np.subtract(line.box, (x, y, x, y)) * np.tile(np.divide(grey.shape, whole.shape)[::-1], 2)

    height = box[3] - box[1]
    slack = SLACK[rng.integers(len(SLACK), size=4)] * max(height / 18, min(1.0, height / 10))
    if rng.random() < 0.07:
        slack += rng.uniform(0, rng.choice((0.25, 0.25, 0.6)) * height, 4)
    left, top, right, bottom = (box + slack * (-1, -1, 1, 1)).round().astype(int).tolist()
    left, top = min(max(left, 0), grey.shape[1] - 1), min(max(top, 0), grey.shape[0] - 1)
    return strip(grey, (left, top, max(right, left + 1), max(bottom, top + 1)))


def _pointed_at(line: Line, rng: np.random.Generator) -> Line:
    """The pointer rests on the line's lower half or just after its end, and the box may take it in."""
    left, top, right, bottom = line.box
    height, grey = bottom - top, line.grey.copy()
    covers_little = len(line.text) > 3 and rng.random() < 0.7
    target = (left if covers_little else right + 1, top + height // 3, right + height // 2 + 1, bottom)
    covered = draw_pointer(grey, target, max(1.0, line.size / 18), rng)
    if rng.random() < 0.3:
        right = min(max(right, covered[2]), grey.shape[1])
    return Line(grey, (left, top, right, bottom), line.text, line.size)


def _transmitted(grey: Pixels, size: float, rng: np.random.Generator) -> Pixels:
    """The picture of text whose font has `size` pixels, as a screenshot or a video holds it."""
    height, width = grey.shape
    if rng.random() < SHRUNK:
        tall = min(max(rng.uniform(*SHRINKINGS), SMALLEST_TEXT / size), 1)
        wide = tall * rng.uniform(0.95, 1.07)
        return shrink(grey, (round(width * wide), round(height * tall)), rng)
    if rng.random() < 0.25:
        # Another display scale, and the proportions of fonts that are not at hand.
        tall = max(rng.uniform(0.65, 1.6), min(1, 10 / size))
        wide = tall * rng.uniform(0.85, 1.2)
        method = cv2.INTER_AREA if tall < 1 else rng.choice((cv2.INTER_LINEAR, cv2.INTER_CUBIC))
        grey = np.asarray(cv2.resize(grey, None, fx=wide, fy=tall, interpolation=int(method)), np.uint8)
    return degrade(grey, rng)


def _shuffled(samples: Iterator[tuple[Pixels, str]], rng: random.Random) -> Iterator[tuple[Pixels, str]]:
    held = list(islice(samples, SHUFFLED))
    for sample in samples:
        index = rng.randrange(len(held))
        yield held[index]
        held[index] = sample


def _batch(samples: list[tuple[Pixels, str]], width: int) -> tuple[Tensor, Tensor, Tensor]:
    strips = np.full((len(samples), HEIGHT, width), BACKGROUND, np.uint8)
    for row, (pixels, _) in zip(strips, samples, strict=True):
        row[:, : pixels.shape[1]] = pixels
    codes = [CODES[character] for _, text in samples for character in text]
    return torch.from_numpy(strips), torch.tensor(codes), torch.tensor([len(text) for _, text in samples])
