"""An endless supply of drawn lines, each with what the reader should write for it."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ImageFont

from screenmine.ocr.alphabet import ALPHABET, FOREIGN
from training.dataset import Box, Pixels, Split
from training.reader import fonts
from training.reader.pen import Pen, Rendering
from training.reader.phrases import Phrases
from training.reader.scene import Scene

LINES_PER_PEN = 180
"""Enough that drawing the pen's glyphs costs less than using them."""
FOREIGN_LINES_PER_PEN = 40
FOREIGN_PENS = 0.2
WIDE_PENS = 0.12
"""The share of the Latin pens that write terminal screens and letter-spaced headings."""
MONOSPACED = "Mono|Code|Terminus|Inconsolata|Hack"
SIZES = {9: 2, 10: 5, 11: 13, 12: 17, 13: 16, 14: 12, 15: 7, 16: 8, 18: 5, 20: 4, 22: 3, 24: 3, 28: 2, 32: 2}
"""How often each size in pixels is drawn. Small text is the commonest and the hardest."""
RENDERINGS: dict[Rendering, int] = {"aliased": 10, "hinted": 48, "unhinted": 42}
_ALPHABETIC = ("Liberation Sans", "DejaVu Sans", "Open Sans", "Roboto", "Carlito", "Liberation Serif")
_CJK = ("Noto Sans CJK JP", "Noto Sans CJK JP", "WenQuanYi Micro Hei")
SCRIPTS = (
    *((language, _CJK) for language in ("zh", "zh", "zh", "ja", "ja", "ko")),
    *((language, _ALPHABETIC) for language in ("ru", "ru", "ru", "uk", "bg", "el", "el")),
    ("ar", ("Noto Sans Arabic", "Noto Naskh Arabic", "DejaVu Sans")),
    ("fa", ("Noto Sans Arabic", "Noto Naskh Arabic", "DejaVu Sans")),
    ("he", ("Noto Sans Hebrew", "Liberation Sans", "DejaVu Sans")),
    ("hi", ("Noto Sans Devanagari",)),
    ("ta", ("Noto Sans Tamil",)),
)
"""Languages in other scripts, with the families that have their letters."""
ICON_FAMILIES = ("Material Design Icons", "FontAwesome")
PLAIN = str.maketrans(
    {**dict.fromkeys("‘’‚", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("–—−", "-")}
    | {"…": "...", "·": "•", "●": "•", "ţ": "ț", "Ţ": "Ț", "\xa0": " ", "\u202f": " ", "Ð": "Đ"}
)
"""Characters that a few pixels cannot tell from a plainer one."""
UNKNOWN = re.compile(f"[^{re.escape(ALPHABET)}]")
UNKNOWN_WORD = re.compile(f"(?:{UNKNOWN.pattern})+")


@dataclass(frozen=True)
class Line:
    grey: Pixels
    box: Box
    text: str
    size: float
    """Of the font, in pixels."""


def spelling(text: str) -> str:
    """The text as the reader writes it."""
    return UNKNOWN_WORD.sub(FOREIGN, " ".join(text.translate(PLAIN).split()))


def drawn(split: Split, rng: random.Random) -> Iterator[Line]:
    phrases, icons = Phrases(rng), _icons(rng)
    latin = fonts.faces(fonts.FAMILIES[split])
    terminal = {face: share for face, share in latin.items() if re.search(MONOSPACED, face.family)}
    while True:
        if rng.random() < FOREIGN_PENS:
            language, families = rng.choice(SCRIPTS)
            pen = _pen(fonts.faces({rng.choice(families): 1}), rng)
            texts = [_foreign(phrases, language, rng) for _ in range(FOREIGN_LINES_PER_PEN)]
        else:
            spaced_out = rng.random() < WIDE_PENS
            faces = rng.choice((latin, terminal, terminal)) if spaced_out else latin
            pen = _pen(faces, rng, wide=spaced_out and rng.random() < 0.8)
            texts = [phrases.terminal_line() if spaced_out else phrases.line() for _ in range(LINES_PER_PEN)]
            texts = [text for text in texts if FOREIGN not in spelling(text)]
        yield from _scenes(pen, [text for text in texts if pen.characters.issuperset(text)], icons, rng)


def _pen(faces: dict[fonts.Face, float], rng: random.Random, wide: bool = False) -> Pen:
    (face,) = rng.choices(list(faces), list(faces.values()))
    (size,) = rng.choices(list(SIZES), list(SIZES.values()))
    (rendering,) = rng.choices(list(RENDERINGS), list(RENDERINGS.values()))
    if rendering == "aliased":
        # Without grey, smaller letters run together.
        return Pen(face, max(size, 11), rendering, rng, wide)
    return Pen(face, size + rng.uniform(-0.4, 0.4), rendering, rng, wide)


def _foreign(phrases: Phrases, language: str, rng: random.Random) -> str:
    words = [word for word in phrases.words(language, rng.randint(1, 3)) if not word.isascii()]
    text = ("" if language in ("zh", "ja") else " ").join(words)
    text = rng.choice((text, text.capitalize(), text.capitalize(), text.upper()))
    return rng.choices(
        (text, f"{text}:", f"{text} {phrases.amount()}", f"{phrases.caption()} {text}"), (7, 1, 1, 1)
    )[0]


def _scenes(pen: Pen, texts: list[str], icons: list[Pixels], rng: random.Random) -> Iterator[Line]:
    previous = None
    for text in filter(str.strip, texts):
        # The detector may join two captions that stand close.
        spaced = " " in text and rng.random() < 0.1
        setting = pen.set(text.replace(" ", " " * rng.randint(2, 8), 1) if spaced else text)
        scene = Scene(pen, setting, rng)
        if rng.random() < 0.06:
            scene.clip()
        if rng.random() < 0.007:
            scene.strike()
        if rng.random() < 0.08:
            scene.underline()
        if rng.random() < 0.06:
            scene.caret()
        if rng.random() < (0.6 if spaced else 0.14):
            side = round(pen.size * rng.uniform(0.8, 1.45))
            icon = cv2.resize(rng.choice(icons), (side, side), interpolation=cv2.INTER_AREA)
            scene.icon(np.asarray(icon, np.uint8), alone=rng.random() < 0.12)
        if previous is not None and rng.random() < 0.12:
            scene.neighbour(previous)
        previous = setting.coverage
        left, top, right, bottom = scene.box
        if left < right and top < bottom:
            yield Line(scene.paint(), scene.box, spelling(scene.text), pen.size)


def _icons(rng: random.Random) -> list[Pixels]:
    icons = []
    for face in fonts.faces(dict.fromkeys(ICON_FAMILIES, 1)):
        font = ImageFont.truetype(face.path, 48)
        for character in rng.sample(sorted(face.characters()), 400):
            mask = font.getmask(character)
            if min(mask.size) > 24:
                icons.append(np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]))
    # The arrow of a menu or a dropdown is the commonest neighbour of all.
    for _ in range(len(icons) // 5):
        arrow, reach = np.zeros((48, 48), np.uint8), rng.randint(11, 20)
        corners = [np.array([(24 - reach, 20), (24, 20 + reach), (24 + reach, 20)])]
        if rng.random() < 0.5:
            cv2.fillPoly(arrow, corners, (255,))
        else:
            cv2.polylines(arrow, corners, False, (255,), rng.randint(2, 6))
        icons.append(arrow)
    return icons
