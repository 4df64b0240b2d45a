"""Trains the reader, or goes on from its checkpoint, and exports it."""

import random
from collections.abc import Iterator
from pathlib import Path

import cv2
import torch
import typer

from screenmine.ocr.strips import HEIGHT
from training import loop
from training.dataset import MODELS
from training.feeding import WORKERS, feed
from training.inheritance import inherit
from training.reader.batches import batches
from training.reader.lines import Line, drawn
from training.reader.model import Reader, loss
from training.reader.rendered import rendered
from training.runs import Minutes, Start, Workers, run

RENDERED_SHARE = 0.4
"""Lines from the rendered screens are true to life, but few: more of them would be learned by heart."""


def main(
    minutes: Minutes = 80,
    start: Start = None,
    workers: Workers = WORKERS,
    output: Path = MODELS / "reader.onnx",
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    checkpoint, seed = run("reader", start)
    model = Reader()
    if start:
        inherit(model, start)
    model.to(memory_format=torch.channels_last)
    from_screens = rendered("train")
    loop.fit(
        model,
        feed(lambda seed: batches(_mixed(from_screens, random.Random(seed)), seed), seed, workers),
        loss,
        minutes=minutes,
        checkpoint=checkpoint,
        learning_rate=5e-4 if start else 2e-3,
        weight_decay=0.05,
    )
    export(model, output)


def export(model: Reader, path: Path) -> None:
    example = {"strips": torch.zeros(2, HEIGHT, 64, dtype=torch.uint8)}
    loop.export(
        model, example, ["symbols"], path, free_axes={"strips": {2: "width"}, "symbols": {1: "frames"}}
    )


def _mixed(from_screens: list[Line], rng: random.Random) -> Iterator[Line]:
    from_pens = drawn("train", rng)
    while True:
        yield rng.choice(from_screens) if from_screens and rng.random() < RENDERED_SHARE else next(from_pens)


if __name__ == "__main__":
    typer.run(main)
