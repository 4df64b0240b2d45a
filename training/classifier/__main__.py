"""Trains the classifier and writes classifier.onnx: `python -m training.classifier`."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer

from screenmine.classification.view import FACTS, PICTURE
from training import loop
from training.classifier.mistakes import with_mistakes_repeated
from training.classifier.network import Classifier, loss_of
from training.classifier.samples import Patch, batches, patches
from training.dataset import MODELS
from training.feeding import WORKERS, feed
from training.inheritance import inherit
from training.runs import Minutes, Start, Workers, run

MISTAKES_SHARE = 0.11
"""The last share of the budget, which dwells on mistakes."""


def main(
    minutes: Minutes = 40,
    start: Start = None,
    workers: Workers = WORKERS,
    output: Path = MODELS / "classifier.onnx",
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    checkpoint, seed = run("classifier", start)
    model = Classifier()
    if start:
        inherit(model, start)
    model.to(memory_format=torch.channels_last)
    found, rate = patches("train"), 5e-4 if start else 3e-3

    def fit(pool: dict[str, list[Patch]], share: float, checkpoint: Path, rate: float) -> None:
        fed = feed(lambda seed: batches(pool, np.random.default_rng(seed)), seed, workers)
        loop.fit(model, fed, loss_of, minutes=share * minutes, checkpoint=checkpoint, learning_rate=rate)

    fit(found, 1 - MISTAKES_SHARE, checkpoint, rate)
    last = checkpoint.with_stem(f"{checkpoint.stem}-last")
    fit(with_mistakes_repeated(model, found), MISTAKES_SHARE, last, rate / 4)
    export(model, output)


def export(model: Classifier, path: Path) -> None:
    loop.export(model, {"views": torch.zeros(2, PICTURE + FACTS, dtype=torch.uint8)}, ["logits"], path)


if __name__ == "__main__":
    typer.run(main)
