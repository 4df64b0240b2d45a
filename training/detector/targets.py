"""What the network should say of a sample, and how far it is from that. `screenmine.detection.maps` reads it back."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from screenmine.detection.maps import END, FAR, SQUARE

Floats = NDArray[np.float32]

SMALLEST_CORE = 3.0
"""Pixels from a core's middle to its edge, at least: some square's centre then lies well inside."""
SOFTNESS = 3.0
"""Pixels over which a core fades, so that a square on its edge is not forced to guess."""
NEAR = 8
"""Pixels round an element in which an error splits it or joins it to its neighbour."""
NEAR_WEIGHT = 2.0
ENDS_WEIGHT = 4.0
"""For the squares at the left and right ends of an element, which are few and keep it apart from the next."""
DISTANCE_WEIGHT = 1.5


def encode(boxes: Floats, is_text: bool, height: int, width: int) -> Floats:
    """For each square: the core's score, the four distances, the score's weight and the distances' weight.

    The boxes may reach beyond the sample. Where they overlap, the later one wins.
    """
    target = np.zeros((7, height // SQUARE, width // SQUARE), np.float32)
    target[5] = 1
    across, down = ((np.arange(side // SQUARE, dtype=np.float32) + 0.5) * SQUARE for side in (width, height))
    for left, top, right, bottom in boxes.tolist():
        columns = slice(max(int(left - NEAR) // SQUARE, 0), max(int(right + NEAR) // SQUARE + 1, 0))
        rows = slice(max(int(top - NEAR) // SQUARE, 0), max(int(bottom + NEAR) // SQUARE + 1, 0))
        x, y, window = across[None, columns], down[rows, None], target[:, rows, columns]
        wide, high = right - left, bottom - top
        inset = min(0.27 * min(wide, high), 8.0)
        inset_x, inset_y = (1.5, 0.27 * high) if is_text else (inset, inset)
        from_side, from_top = np.minimum(x - left, right - x), np.minimum(y - top, bottom - y)
        depth = np.minimum(
            from_side - min(inset_x, wide / 2 - SMALLEST_CORE),
            from_top - min(inset_y, high / 2 - SMALLEST_CORE),
        )
        score = np.clip(0.5 + depth / SOFTNESS, 0, 1)
        own = score > 0.2
        for plane, distance in zip(window[1:5], (x - left, y - top, right - x, bottom - y), strict=True):
            np.copyto(plane, np.log1p(np.clip(distance, -2, FAR) / SQUARE), where=own)
        weight = np.where((from_side < NEAR) & (from_top > 0), ENDS_WEIGHT, NEAR_WEIGHT)
        if is_text:
            np.maximum(window[5], weight, out=window[5])
        else:
            # A small widget has few squares, and counts as much as a large one.
            emphasis = float(np.clip(40 / (wide * high) ** 0.5, 0.7, 2.5))
            weight = np.where(own, weight * emphasis, weight)
            middle = np.maximum(from_side, from_top) > END
            np.copyto(
                window[5],
                np.where(middle & (from_top > 0) & (from_side > 0), 0.05, weight),
                where=(window[0] == 0) | own,
            )
        np.maximum(window[0], score, out=window[0])
        np.copyto(window[6], score * np.maximum(window[5], 0.5), where=own)
    return target


def loss(model: nn.Module, grey: Tensor, target: Tensor) -> Tensor:
    """`target` is batch x layer x what `encode` gives."""
    maps = functional.pixel_shuffle(model(grey), 2).unflatten(1, (2, 5))
    cores = functional.binary_cross_entropy_with_logits(
        maps[:, :, 0], target[:, :, 0], target[:, :, 5], reduction="sum"
    )
    sample, layer, row, column = torch.nonzero(target[:, :, 6], as_tuple=True)
    said, wanted = maps[sample, layer, 1:, row, column], target[sample, layer, :, row, column]
    # An edge is placed by the squares nearest to it; the others need only know that it is far.
    weights = wanted[:, 6:] * torch.where(wanted[:, 1:5] < 1.8, 1.0, 0.25)
    distances = (functional.smooth_l1_loss(said, wanted[:, 1:5], reduction="none", beta=0.05) * weights).sum()
    return 10 * (cores + DISTANCE_WEIGHT / 2 * distances) / target[:, :, 0].numel()
