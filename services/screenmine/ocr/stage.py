"""Which model reads which line."""

import re
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.crops import pixels
from screenmine.errors import InputError
from screenmine.networks import Network
from screenmine.ocr import builtin, paddle
from screenmine.ocr.alphabet import FOREIGN
from screenmine.ocr.strips import strip
from screenmine.ocr.transcript import Transcript
from screenmine.v1.crops_pb2 import Classes, Crop, Crops, Texts
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_LINK, ELEMENT_TYPE_TEXT

Method = Literal["auto", "builtin", "paddleocr"]

_OTHER_SCRIPT = re.compile(r"[^\W\0-\u024f]")


def read(
    network: Network,
    crops: Crops,
    classes: Classes,
    method: Method = "auto",
    paddle_weights: Path | None = None,
) -> Texts:
    """Reads the crops that are text or links. A line that no model is sure of is unread, and has no text."""
    lines = {
        index: crop
        for index, (crop, kind) in enumerate(zip(crops.crops, classes.types, strict=True))
        if kind in (ELEMENT_TYPE_TEXT, ELEMENT_TYPE_LINK)
    }
    models = []
    found = dict.fromkeys(lines, Transcript("", sure=False))
    if lines and method != "paddleocr":
        found.update(zip(lines, builtin.transcribe(network, list(map(_strip, lines.values()))), strict=True))
        models.append(builtin.NAME)

    unsure = [index for index, transcript in found.items() if not transcript.sure]
    if unsure and method != "builtin":
        if recogniser := paddle.recogniser(paddle_weights):
            for index in unsure:
                found[index] = _second_opinion(found[index], recogniser.transcribe(pixels(lines[index])))
            models.append(recogniser.name)
        elif method == "paddleocr":
            raise InputError(f"--ocr paddleocr: PaddleOCR or its weights are not at hand. {paddle.ADVICE}")

    transcripts = [found.get(index, Transcript("", sure=True)) for index in range(len(crops.crops))]
    return Texts(
        texts=[text if sure else "" for text, sure in transcripts],
        unread=[not sure for _, sure in transcripts],
        models=models,
    )


def _strip(crop: Crop) -> NDArray[np.uint8]:
    return strip(np.asarray(cv2.cvtColor(pixels(crop), cv2.COLOR_RGB2GRAY), np.uint8), crop.box)


def _second_opinion(first: Transcript, second: Transcript) -> Transcript:
    """PaddleOCR can be sure of its Latin lookalikes for a script that its weights lack, such as Cyrillic."""
    return first if FOREIGN in first.text and not _OTHER_SCRIPT.search(second.text) else second
