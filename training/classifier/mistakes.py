"""Rare looks are drowned by common ones, so the end of training dwells on what the model still gets wrong."""

import numpy as np
import torch
from torch import nn

from screenmine import crops
from screenmine.classification.view import view
from screenmine.v1.crops_pb2 import CROP_KIND_UNSPECIFIED
from training.classifier.network import losses
from training.classifier.samples import BATCH, SPARE, Patch, target
from training.loop import DEVICE
from training.screens.truth import LINES

MOST_REPEATS = 14
"""How many more times a patch is listed when the model is sure of a wrong answer."""


def with_mistakes_repeated(model: nn.Module, found: dict[str, list[Patch]]) -> dict[str, list[Patch]]:
    """Lines stay as they are: most of their mistakes are links that look just like text."""
    model.to(DEVICE)
    return {name: patches if name in LINES else _repeated(model, patches) for name, patches in found.items()}


@torch.no_grad()
def _repeated(model: nn.Module, patches: list[Patch]) -> list[Patch]:
    repeats = []
    for start in range(0, len(patches), BATCH):
        batch = patches[start : start + BATCH]
        views = torch.from_numpy(np.stack([_plain_view(patch) for patch in batch]))
        targets = torch.tensor([target(patch.element) for patch in batch])
        doubt = 1 - losses(model, views.to(DEVICE), targets.to(DEVICE)).neg().exp()
        repeats += (MOST_REPEATS * doubt**1.5).round().int().tolist()
    return [patch for patch, more in zip(patches, repeats, strict=True) for _ in range(1 + more)]


def _plain_view(patch: Patch) -> np.typing.NDArray[np.uint8]:
    height, width = patch.pixels.shape[:2]
    crop = crops.cut(patch.pixels, (SPARE, SPARE, width - SPARE, height - SPARE), CROP_KIND_UNSPECIFIED)
    return view(crop, crops.pixels(crop))
