"""What detection costs on a folder of screenshots, and whether its reuse changes the boxes."""

import argparse
import time
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine import detection, images
from screenmine.runtime.inference import onnx_network
from screenmine.v1.crops_pb2 import DetectedScreen

NEAR = 3
"""Pixels by which the edges of two boxes of one element may differ."""


def shared(one: DetectedScreen, other: DetectedScreen) -> int:
    these, those = (np.reshape(screen.boxes, (-1, 4)) for screen in (one, other))
    return int((abs(these[:, None] - those).max(2) <= NEAR).any(1).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=detection.CHUNK, help="screenshots, taken as one chunk")
    parser.add_argument("--compare", type=int, default=20, help="screenshots that are also detected alone")
    args = parser.parse_args()

    cv2.setNumThreads(1)
    files = [(path.name, path.read_bytes()) for path in sorted(args.folder.iterdir())[: args.first]]
    model, seconds, seen = onnx_network("detector"), dict[str, float](), list[tuple[int, float]]()

    def network(grey: NDArray[Any]) -> NDArray[Any]:
        started = time.process_time()
        maps = model(grey)
        seen.append((grey.size, time.process_time() - started))
        return maps

    detection.detect(model, files[:1])
    started = time.process_time()
    detections = detection.detect(network, files)
    seconds["detection"], seconds["of which the network"] = (
        time.process_time() - started,
        sum(t for _, t in seen),
    )
    started = time.process_time()
    for _, data in files:
        images.decode(data)
    seconds["of which decoding"] = time.process_time() - started
    started = time.process_time()
    detection.distinct([detections], lambda _: None)
    seconds["distinct crops"] = time.process_time() - started

    counts, started = Counter[str](), time.process_time()
    for index in np.linspace(len(files) - 1, 0, args.compare, endpoint=False, dtype=int).tolist():
        reused, (alone,) = detections.screens[index], detection.detect(model, [files[index]]).screens
        counts.update(shared=shared(alone, reused), alone=len(alone.crops), reused=len(reused.crops))
    unseen = (time.process_time() - started) / args.compare

    for name, value in seconds.items():
        print(f"{name}: {1000 * value / len(files):.1f} ms a screenshot")
    print(f"one unseen screenshot: {1000 * unseen:.0f} ms")
    pixels = sum(screen.width * screen.height for screen in detections.screens)
    print(f"pixels shown to the network: {sum(size for size, _ in seen) / pixels:.1%}")
    print(f"new crops: {len(detections.crops.crops) / len(files):.1f} a screenshot")
    print(f"stored: {detections.ByteSize() / len(files) / 1000:.0f} kB a screenshot")
    print(
        f"boxes as when detected alone: F1 {2 * counts['shared'] / (counts['alone'] + counts['reused']):.3f}"
    )


if __name__ == "__main__":
    main()
