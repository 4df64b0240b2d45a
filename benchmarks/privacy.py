"""Looks for personal data in what a result passes on, and prints what it finds as JSON.

    python benchmarks/privacy.py RESULT BENCH [SCREENSHOT ...]

Stock PaddleOCR reads every picture of the report, enlarged if it is small. Its lines and the text of
every file outside `private/` are searched for e-mail addresses, phone numbers, and English given
names followed by a surname, as Faker lists them. Raw screenshots, if given, are searched in the same
way, to show that the search finds what is there.

BENCH is the folder of `stock_ocr.py`. Run this in that script's environment, with Faker added.
"""

import argparse
import base64
import json
import re
import sys
import tempfile
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import cv2
import numpy as np

PICTURE = re.compile(r"data:image/\w+;base64,([\w+/=]+)")
EMAIL = re.compile(r"[\w.]+@\w+\.\w+")
PHONE = re.compile(r"\(\d{3}\) ?\d{3}-\d{4}|\b\d{3}[-.]\d{3}[-.]\d{4}\b|\b0\d{4} ?\d{6}\b|\+\d[\d ]{9,}")
WORD_PAIR = re.compile(r"\b(?=([A-Za-z]+)[ .-]([A-Za-z]+)\b)")

SMALL = 600
"""Pixels across, below which a picture is doubled before it is read."""


class Search:
    def __init__(self) -> None:
        people = [import_module(f"faker.providers.person.{locale}").Provider for locale in ("en_US", "en_GB")]
        self.given = {name.lower() for provider in people for name in provider.first_names}
        self.surnames = {name.lower() for provider in people for name in provider.last_names}

    def __call__(self, texts: Iterable[str]) -> dict[str, list[str]]:
        text = "\n".join(texts)
        pairs = WORD_PAIR.findall(text)
        names = (f"{a} {b}" for a, b in pairs if a.lower() in self.given and b.lower() in self.surnames)
        found = {"names": names, "emails": EMAIL.findall(text), "phones": PHONE.findall(text)}
        return {kind: sorted(set(matches)) for kind, matches in found.items()}


def read(pictures: Iterable[bytes]) -> list[str]:
    lines: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        pipeline = import_module("stock_ocr").stock_pipeline("tiny", 1, Path(scratch))
        for data in pictures:
            image = np.asarray(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
            scale = 2 if image.shape[1] < SMALL else 1
            lines += pipeline.predict(cv2.resize(image, None, fx=scale, fy=scale))[0]["rec_texts"]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("result", type=Path)
    parser.add_argument("bench")
    parser.add_argument("screenshots", type=Path, nargs="*")
    arguments = parser.parse_args()
    sys.path.append(arguments.bench)

    suffixes = {".html", ".csv", ".json", ".bpmn", ".dmn", ".xes"}
    texts = [file.read_text("utf-8") for file in arguments.result.iterdir() if file.suffix in suffixes]
    pictures = [base64.b64decode(data) for text in texts for data in PICTURE.findall(text)]
    search, lines = Search(), read(pictures)
    control = search(read(file.read_bytes() for file in arguments.screenshots))
    words = {word for line in lines for word in re.findall(r"[A-Z][a-z]+", line)}
    found = {
        "pictures": len(pictures),
        "lines_read": len(lines),
        "in_pictures": search(lines),
        "in_text": search(PICTURE.sub("", text) for text in texts),
        "lone_words_that_are_also_names": sorted(
            w for w in words if w.lower() in search.given | search.surnames
        ),
        "in_raw_screenshots": {kind: len(matches) for kind, matches in control.items()},
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main()
