"""Scores a detector on the held-out screens, whose looks and fonts it was not trained on."""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from screenmine import detection
from screenmine.detection.boxes import Boxes, areas, overlaps
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, CROP_KIND_WIDGET
from training import dataset
from training.detector.samples import truth

SAME = 0.6
"""The intersection over union from which a box is the true one."""
EXACT = 2
"""Pixels by which each edge of an exact box may be off."""


def tally(true: Boxes, found: Boxes) -> Counter[str]:
    one, other, common = overlaps(true, found)
    same = areas(common) >= SAME * (areas(true[one]) + areas(found[other]) - areas(common))
    exact = same & (abs(true[one] - found[other]).max(1) <= EXACT)
    return Counter(true=len(true), found=len(found), same=len(set(one[same])), exact=len(set(one[exact])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=dataset.MODELS / "detector.onnx")
    parser.add_argument("--jpeg", type=int, metavar="QUALITY")
    parser.add_argument("--screens", type=int, help="only so many")
    args = parser.parse_args()

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(args.model, options)
    counts: dict[int, Counter[str]] = {CROP_KIND_TEXT: Counter(), CROP_KIND_WIDGET: Counter()}
    paths = dataset.screens("held-out")[: args.screens]
    for path in paths:
        file = path.with_suffix(".png").read_bytes()
        if args.jpeg:
            pixels = cv2.cvtColor(dataset.read_pixels(path), cv2.COLOR_RGB2BGR)
            file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, args.jpeg])[1].tobytes()
        detections = detection.detect(lambda grey: session.run(None, {"grey": grey})[0], [(path.stem, file)])
        (screen,) = detections.screens
        kinds = np.array([detections.crops.crops[number].kind for number in screen.crops])
        boxes = np.array(screen.boxes, np.int64).reshape(-1, 4)
        for kind, true in zip(counts, truth(dataset.read_labels(path)), strict=True):
            counts[kind] += tally(true.astype(np.int64), boxes[kinds == kind])

    for name, count in zip(("lines", "widgets"), counts.values(), strict=True):
        print(
            f"{count['true']} {name} on {len(paths)} screens: recall {count['same'] / count['true']:.3f},",
            f"precision {count['same'] / count['found']:.3f}, exact {count['exact'] / count['same']:.3f}",
        )


if __name__ == "__main__":
    main()
