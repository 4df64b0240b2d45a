"""Looks for an analyst's words on a screenshot."""

import re
from functools import lru_cache

from screenmine.layout.labels import fold
from screenmine.v1.screen_pb2 import Screen


def shows(screen: Screen | None, phrase: str) -> bool:
    """Case, accents and spaces do not count. Numbers do: `Net 60` is in neither `Net 30` nor `Net 600`."""
    return bool(screen and fold(phrase) and _pattern(phrase).search("\n".join(map(_spaced, screen.texts))))


@lru_cache(maxsize=2**16)
def _spaced(text: str) -> str:
    return " ".join(filter(None, map(fold, re.split(r"[\s/:-]", text))))


@lru_cache(maxsize=2**8)
def _pattern(phrase: str) -> re.Pattern[str]:
    letters = fold(phrase)
    return re.compile(
        r"(?<!\d)" * letters[0].isdigit() + " ?".join(letters) + r"(?!\d)" * letters[-1].isdigit()
    )
