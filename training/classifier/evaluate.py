"""Scores the classifier on the held-out screens' true boxes: `python -m training.classifier.evaluate`."""

import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Annotated

import numpy as np
import typer

from screenmine import crops
from screenmine.classification import classify
from screenmine.layout.elements import CONTROLS, LINES, SWITCHES
from screenmine.runtime.inference import onnx_network
from screenmine.v1.crops_pb2 import CROP_KIND_UNSPECIFIED, Crops
from training import dataset
from training.classifier.decoys import NONE, decoys
from training.classifier.samples import type_of
from training.dataset import Element
from training.degrade import jpeg


def verdicts(element: Element, found: int, checked: bool, enabled: bool) -> Iterator[tuple[str, bool]]:
    """Each figure to which the element counts, and whether it came out right."""
    true = type_of(element)
    yield f"type of {'decoy' if element.type == NONE else element.type}", found == true
    if true in LINES:
        yield "line taken for a line", found in LINES
    if true in CONTROLS:
        yield "type of any control", found == true
    if true in SWITCHES and found == true:
        yield "checked", checked == element.checked
    if true in CONTROLS and found == true:
        yield "enabled kept" if element.enabled else "disabled found", enabled == element.enabled


def main(
    quality: Annotated[int, typer.Option("--jpeg", help="Compress the screens first.")] = 0,
    look: Annotated[str, typer.Option(help="Only the looks whose names start so.")] = "",
) -> None:
    network, rng = onnx_network("classifier"), np.random.default_rng(0)
    figures, seconds, count = defaultdict(list), 0.0, 0
    for pixels, labels in dataset.load("held-out"):
        if not labels.look.startswith(look):
            continue
        elements = [
            element
            for element in (*labels.elements, *decoys(pixels, labels.elements, rng))
            if not element.cut
        ]
        shown = jpeg(pixels, quality) if quality else pixels
        batch = Crops(crops=[crops.cut(shown, element.box, CROP_KIND_UNSPECIFIED) for element in elements])
        started = time.process_time()
        classes = classify(network, batch)
        seconds, count = seconds + time.process_time() - started, count + len(elements)
        for row in zip(elements, classes.types, classes.checked, classes.enabled, strict=True):
            for figure, right in verdicts(*row):
                figures[figure].append(right)
    for figure, results in sorted(figures.items()):
        print(f"{figure:24} {fmean(results):7.1%} of {len(results)}")
    print(f"{1000 * seconds / count:.3f} ms a crop")


if __name__ == "__main__":
    typer.run(main)
