"""The labelled screens on disk: NAME.png and, written last, NAME.json."""

import multiprocessing
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

type Pixels = NDArray[np.uint8]
type Box = tuple[int, int, int, int]
Split = Literal["train", "held-out"]

ROOT = Path(__file__).parents[1]
WORK = ROOT / ".training"
ASSETS = WORK / "assets" / "node_modules"
MODELS = ROOT / "services" / "screenmine" / "models"


class Element(BaseModel):
    """A line of text is an element of its own, also where it stands inside a control."""

    type: str
    box: Box
    """Left, top, right, bottom in pixels; right and bottom are exclusive."""
    text: str = ""
    checked: bool | None = None
    enabled: bool = True
    cut: bool = False
    """Partly covered or clipped: the box is what can be seen, and the text is not exact."""


class Labels(BaseModel):
    look: str
    scale: float
    elements: list[Element]


def screens(split: Split) -> list[Path]:
    """The label files of the finished screens, in a fixed order that mixes the looks."""
    return sorted((WORK / "screens" / split).glob("*.json"))


def read_labels(path: Path) -> Labels:
    return Labels.model_validate_json(path.read_bytes())


def read_pixels(path: Path) -> Pixels:
    """The screen as RGB, height by width by 3."""
    return np.asarray(cv2.imread(str(path.with_suffix(".png")), cv2.IMREAD_COLOR_RGB), np.uint8)


def load(split: Split) -> Iterator[tuple[Pixels, Labels]]:
    return ((read_pixels(path), read_labels(path)) for path in screens(split))


def prepared[T](split: Split, prepare: Callable[[Path], T]) -> list[T]:
    """What `prepare` makes of each screen, in their order. All cores share the work."""
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(prepare, screens(split), chunksize=8)


def save(split: Split, name: str, pixels: Pixels, labels: Labels) -> None:
    """Writes the labels last and in one step, so that a screen with labels is whole."""
    path = WORK / "screens" / split / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))
    partial = path.with_suffix(".partial")
    partial.write_text(labels.model_dump_json(), encoding="utf-8")
    partial.replace(path.with_suffix(".json"))
