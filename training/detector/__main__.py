"""Trains the detector on the rendered screens and writes its ONNX file."""

import argparse
import zlib
from pathlib import Path

import cv2
import numpy as np
import torch

from training import dataset, loop
from training.detector import samples, targets
from training.detector.network import Detector

LEARNING_RATE = 6e-3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=65, help="0 exports the checkpoint as it stands")
    parser.add_argument("--checkpoint", type=Path, default=dataset.WORK / "detector.pt")
    parser.add_argument("--output", type=Path, default=dataset.MODELS / "detector.onnx")
    args = parser.parse_args()

    cv2.setNumThreads(1)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    model = Detector()
    # A resumed run must not see the same samples again.
    seed = zlib.crc32(args.checkpoint.read_bytes()) if args.checkpoint.exists() else 0
    loop.fit(
        model,
        samples.batches(np.random.default_rng(seed)),
        targets.loss,
        minutes=args.minutes,
        checkpoint=args.checkpoint,
        learning_rate=LEARNING_RATE,
    )
    model.fold()
    example = torch.zeros(1, 1, 64, 64, dtype=torch.uint8)
    axes = {"grey": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}}
    loop.export(model, {"grey": example}, ["maps"], args.output, free_axes=axes)


if __name__ == "__main__":
    main()
