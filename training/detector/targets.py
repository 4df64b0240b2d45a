"""What the network should say of a sample, as `screenmine.detection.maps` reads it, and the loss."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from screenmine.detection.maps import END, FAR, SQUARE

type Floats = NDArray[np.float32]

INSET = 0.27
"""The share of an element's height, or of a widget's shorter side, that lies round its core."""
LINE_END_INSET = 1.5
"""Pixels. A line's core runs nearly to its ends, where a full stop may stand."""
SMALLEST_CORE = 3.0
"""Pixels from a core's middle to its edge, at least: some square's centre then lies well inside."""
SOFTNESS = 3.0
"""Pixels over which a core fades, so that a square on its edge is not forced to guess."""
NEAR = 8
"""Pixels round an element in which an error splits it or joins it to its neighbour."""
NEAR_WEIGHT = 2.0
ENDS_WEIGHT = 4.0
"""For the squares at the left and right ends of an element, which are few and keep it apart from the next."""
MIDDLE_WEIGHT = 0.05
"""For the middle of a large widget, which cannot always be told from a table or a panel."""
USUAL_SIDE = 40
"""Pixels. The few squares of a smaller element count for more: a lone digit must not pass for an icon."""
DISTANCE_WEIGHT = 0.75
NOWHERE = np.array([[-1000, -1000, -999, -999]], np.float32)
"""The owner of the squares that are near no element."""


def encode(boxes: Floats, is_text: bool, height: int, width: int) -> Floats:
    """For each square: the core's score, the four distances, the score's weight and the distances' weight.

    The boxes may reach beyond the sample. Where they overlap, the later one wins.
    """
    boxes = np.vstack([NOWHERE, boxes])
    sizes = boxes[:, 2:] - boxes[:, :2]
    if is_text:
        insets = np.minimum(INSET * sizes[:, 1:], np.array([LINE_END_INSET, FAR], np.float32))
    else:
        insets = np.minimum(INSET * sizes.min(1, keepdims=True), NEAR)
    insets = np.minimum(insets, sizes / 2 - SMALLEST_CORE)
    owners = np.zeros((height // SQUARE, width // SQUARE), np.intp)
    for outwards in (np.full_like(insets, NEAR), SOFTNESS / 2 - insets):
        spans = np.ceil((boxes + np.hstack([-outwards, outwards])) / SQUARE - 0.5).clip(0).astype(int)
        for owner, (left, top, right, bottom) in enumerate(spans.tolist()):
            owners[top:bottom, left:right] = owner

    y, x = (np.indices(owners.shape, np.float32) + 0.5) * SQUARE
    left, top, right, bottom = boxes.T.take(owners, 1)
    distances = np.stack([x - left, y - top, right - x, bottom - y])
    inwards = np.minimum(distances[:2], distances[2:])
    score = (0.5 + (inwards - insets.T.take(owners, 1)).min(0) / SOFTNESS).clip(0, 1)
    weight = np.where((inwards[0] < NEAR) & (inwards[1] > 0), ENDS_WEIGHT, NEAR_WEIGHT)
    sides = sizes[:, 0] if is_text else np.sqrt(sizes.prod(1))
    emphasis = (USUAL_SIDE / sides).clip(1.0, 2.5).take(owners)
    weight = np.where(score > 0, weight * emphasis, weight)
    if not is_text:
        weight[(inwards.max(0) > END) & (inwards.min(0) > 0)] = MIDDLE_WEIGHT
    weight[owners == 0] = 1
    said = np.log1p(distances.clip(-2, FAR) / SQUARE)
    return np.stack([score, *said, weight, score * np.maximum(weight, 0.5)], dtype=np.float32)


def loss(model: nn.Module, grey: Tensor, target: Tensor) -> Tensor:
    """`target` is batch x layer x what `encode` gives."""
    maps = torch.unflatten(functional.pixel_shuffle(model(grey).float(), 2), 1, (2, 5))
    cores = functional.binary_cross_entropy_with_logits(
        maps[:, :, 0], target[:, :, 0], target[:, :, 5], reduction="sum"
    )
    said, wanted = maps[:, :, 1:], target[:, :, 1:5]
    # An edge is placed by the squares nearest to it; the others need only know that it is far.
    weights = target[:, :, 6:] * torch.where(wanted < 1.8, 1.0, 0.25)
    distances = (functional.smooth_l1_loss(said, wanted, reduction="none", beta=0.05) * weights).sum()
    return 10 * (cores + DISTANCE_WEIGHT * distances) / target[:, :, 0].numel()
