"""Trains the reader, or goes on from its checkpoint, and exports it."""

import random
from collections.abc import Iterator
from pathlib import Path

import cv2
import torch
import typer

from screenmine.ocr.strips import HEIGHT
from training import loop
from training.dataset import MODELS, WORK
from training.reader.batches import batches
from training.reader.lines import Line, drawn
from training.reader.model import Reader, loss
from training.reader.rendered import rendered

RENDERED_SHARE = 0.25
"""Lines from the rendered screens are true to life, but few: more of them would be learned by heart."""


def main(minutes: float = 41, seed: int = 1, output: Path = MODELS / "reader.onnx") -> None:
    """When going on from a checkpoint, give another seed, or the same lines are drawn again."""
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    model = Reader().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    lines = batches(_mixed(random.Random(seed)), seed)
    loop.fit(model, lines, loss, minutes=minutes, checkpoint=WORK / "reader.pt", weight_decay=0.05)
    export(model, output)


def export(model: Reader, path: Path) -> None:
    example = {"strips": torch.zeros(2, HEIGHT, 64, dtype=torch.uint8)}
    loop.export(
        model, example, ["symbols"], path, free_axes={"strips": {2: "width"}, "symbols": {1: "frames"}}
    )


def _mixed(rng: random.Random) -> Iterator[Line]:
    from_screens, from_pens = rendered("train"), drawn("train", rng)
    while True:
        yield rng.choice(from_screens) if from_screens and rng.random() < RENDERED_SHARE else next(from_pens)


if __name__ == "__main__":
    typer.run(main)
