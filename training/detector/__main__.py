"""Trains the detector on the rendered screens and writes its ONNX file."""

from pathlib import Path

import cv2
import numpy as np
import torch
import typer

from training import loop
from training.dataset import MODELS, prepared
from training.detector import samples, targets
from training.detector.network import Detector
from training.feeding import WORKERS, feed
from training.runs import Minutes, Start, Workers, run


def main(
    minutes: Minutes = 65,
    start: Start = None,
    workers: Workers = WORKERS,
    output: Path = MODELS / "detector.onnx",
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    checkpoint, seed = run("detector", start)
    model = Detector()
    if start:
        model.inherit(start)
    screens = prepared("train", samples.load)
    loop.fit(
        model,
        feed(lambda seed: samples.batches(screens, np.random.default_rng(seed)), seed, workers),
        targets.loss,
        minutes=minutes,
        checkpoint=checkpoint,
        learning_rate=5e-4 if start else 4e-3,
    )
    export(model, output)


def export(model: Detector, path: Path) -> None:
    model.fold()
    example = torch.zeros(1, 1, 64, 64, dtype=torch.uint8)
    axes = {"grey": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}}
    loop.export(model, {"grey": example}, ["maps"], path, free_axes=axes)


if __name__ == "__main__":
    typer.run(main)
