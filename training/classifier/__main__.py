"""Trains the classifier and writes classifier.onnx: `python -m training.classifier`."""

from typing import Annotated

import cv2
import numpy as np
import torch
import typer

from screenmine.classification.view import FACTS, PICTURE
from training import loop
from training.classifier.mistakes import with_mistakes_repeated
from training.classifier.network import Classifier, loss_of
from training.classifier.samples import batches, patches
from training.dataset import MODELS, WORK

MISTAKES_SHARE = 0.11
"""The last share of the budget, which dwells on mistakes."""


def main(
    minutes: Annotated[float, typer.Option(help="Core-minutes on a CPU, or minutes on a GPU.")] = 40,
) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    rng, model = np.random.default_rng(0), Classifier()
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    found = patches("train", rng)
    first, last = minutes * (1 - MISTAKES_SHARE), minutes * MISTAKES_SHARE
    loop.fit(
        model,
        batches(found, rng),
        loss_of,
        minutes=first,
        checkpoint=WORK / "classifier.pt",
        learning_rate=4e-3,
    )
    harder = batches(with_mistakes_repeated(model, found), rng)
    loop.fit(model, harder, loss_of, minutes=last, checkpoint=WORK / "classifier-last.pt", learning_rate=1e-3)
    example = torch.zeros(2, PICTURE + FACTS, dtype=torch.uint8)
    loop.export(model, {"views": example}, ["logits"], MODELS / "classifier.onnx")


if __name__ == "__main__":
    typer.run(main)
