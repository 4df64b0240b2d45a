"""The shipped model reads Pillow's own font, which it was not trained on."""

import io
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

from screenmine import ocr
from screenmine.crops import cut
from screenmine.errors import InputError
from screenmine.ocr import builtin, paddle
from screenmine.ocr.alphabet import FOREIGN
from screenmine.ocr.transcript import Transcript
from screenmine.runtime.inference import onnx_network
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, Classes, Crops
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_ICON, ELEMENT_TYPE_LINK, ELEMENT_TYPE_TEXT

LINES = ["Purchase order", "Total: $1,280.50", "ada@example.org", "2031-04-17 09:36", "7"]


def line(text, size=14, ink="black", paper="white", quality=None, slack=0):
    image = Image.new("RGB", (size * len(text) + 40, size + 40), paper)
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).text((20, 20), text, 255, ImageFont.load_default(size))
    image.paste(ink, mask=mask)
    if quality:
        image.save(file := io.BytesIO(), "JPEG", quality=quality)
        image = Image.open(file)
    left, top, right, bottom = mask.getbbox()
    return cut(np.asarray(image), (left - slack, top - slack, right + slack, bottom + slack), CROP_KIND_TEXT)


def read(crops, method="builtin", types=None):
    classes = Classes(types=types or [ELEMENT_TYPE_TEXT] * len(crops))
    return ocr.read(onnx_network("reader"), Crops(crops=crops), classes, method)


@pytest.fixture
def models_say(monkeypatch):
    """Scripts the two models, to test the choice between them. The real PaddleOCR is in the system tests."""

    def script(first, second):
        class Recogniser:
            name = "paddleocr"

            def transcribe(self, _):
                return second

        monkeypatch.setattr(builtin, "transcribe", lambda _, strips: [first] * len(strips))
        monkeypatch.setattr(paddle, "recogniser", lambda _: second and Recogniser())

    return script


@pytest.mark.parametrize(
    "look",
    [
        {},
        {"size": 40},
        {"ink": "white", "paper": "navy"},
        {"ink": "#aaa", "paper": "#eee"},
        {"quality": 60},
    ],
    ids=["plain", "large", "light on dark", "greyed out", "JPEG"],
)
def test_lines_are_read_exactly(look):
    assert read([line(text, **look) for text in LINES]).texts == LINES


@pytest.mark.parametrize("slack", [-1, 1, 2, 3])
def test_an_inexact_box_costs_at_most_one_character_and_no_digit(slack):
    truth, text = "\n".join(LINES), "\n".join(read([line(text, slack=slack) for text in LINES]).texts)
    assert Levenshtein.distance(text, truth) <= 1
    assert re.findall(r"\d[\d.,]*", text) == re.findall(r"\d[\d.,]*", truth)


def test_no_amount_is_read_as_another():
    rng = random.Random(0)
    amounts = [f"{rng.uniform(0, 99_999):,.2f}" for _ in range(100)]
    texts = read([line(amount, size=rng.randint(12, 16)) for amount in amounts]).texts
    assert texts == amounts


def test_a_line_reads_the_same_in_any_batch():
    crops = [line(text, size=9, quality=30) for text in LINES * 8]
    assert read(crops).texts == [read([crop]).texts[0] for crop in crops]


def test_only_text_and_links_are_read():
    texts = read([line("Save")] * 3, types=[ELEMENT_TYPE_TEXT, ELEMENT_TYPE_ICON, ELEMENT_TYPE_LINK])
    assert (texts.texts, texts.unread) == (["Save", "", "Save"], [False] * 3)


@pytest.mark.parametrize("method", ["auto", "builtin", "paddleocr"])
def test_an_empty_batch_needs_no_model(method):
    assert read([], method).models == []


@pytest.mark.parametrize(
    ("method", "first", "second", "text", "models"),
    [
        ("auto", ("Paid", True), ("Laid", True), "Paid", ["builtin"]),
        ("auto", ("Pa1d", False), ("Paid", True), "Paid", ["builtin", "paddleocr"]),
        ("auto", ("Pa1d", False), ("Pald", False), "", ["builtin", "paddleocr"]),
        ("auto", ("Pa1d", False), None, "", ["builtin"]),
        ("auto", (FOREIGN, False), ("已付", True), "已付", ["builtin", "paddleocr"]),
        ("auto", (FOREIGN, False), ("CyMMa", True), "", ["builtin", "paddleocr"]),
        ("builtin", ("Pa1d", False), ("Paid", True), "", ["builtin"]),
        ("paddleocr", ("Laid", True), ("Paid", True), "Paid", ["paddleocr"]),
    ],
)
def test_a_line_has_the_text_of_a_model_that_is_sure_or_is_unread(
    models_say, method, first, second, text, models
):
    models_say(Transcript(*first), second and Transcript(*second))
    texts = read([line("Paid")], method)
    assert (texts.texts, texts.unread, texts.models) == ([text], [not text], models)


def test_asking_for_paddleocr_without_it_says_what_to_install(models_say):
    models_say(None, None)
    with pytest.raises(InputError, match=r"pip install .*\[paddleocr\]"):
        read([line("Paid")], "paddleocr")


def test_importing_the_stage_imports_neither_paddleocr_nor_the_hub_client():
    program = "import sys, screenmine.ocr; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"paddleocr", "paddlex", "huggingface_hub"} & set(modules.split())
