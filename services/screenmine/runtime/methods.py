"""The names that select a method."""

from typing import Literal, get_args

from screenmine.errors import InputError

Detector = Literal["model", "edges", "regions"]
Ocr = Literal["auto", "builtin", "paddleocr"]
Features = Literal["fields", "counts", "positions"]
Learner = Literal["rules", "cart", "id3", "c45", "chaid"]

CHOICES = {"detector": Detector, "ocr": Ocr, "features": Features, "learner": Learner}


def choose(stage: str, name: str) -> str:
    """The method of that name, or the stage's default for an empty name."""
    names: tuple[str, ...] = get_args(CHOICES[stage])
    if name and name not in names:
        raise InputError(f"{stage}: {name!r} is none of {', '.join(names)}")
    return name or names[0]
