"""Sets text as the rasterisers of different systems do, from glyphs that are each drawn once."""

import random
import re
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.dataset import Pixels
from training.reader.fonts import Face

Rendering = Literal["aliased", "hinted", "unhinted"]

THIRDS = 3
"""Glyphs are placed on thirds of a pixel, the stripes of an LCD."""
NARROW_SPACE = "\u202f"
"""Groups the digits of French amounts. Few fonts have it, so it is made from their space."""
GLYPHS = re.compile(r"[\u0590-\u0fff]+|.")
"""Arabic, Hebrew, Indic and Thai words are shaped whole."""
KERNED_GLYPHS = re.compile(rf"f[filt]|t[it]|[TVWYP][aeorA.,]|[AL][TVWY]|{GLYPHS.pattern}")
"""Also ligatures, and the pairs that kerning moves most."""
BOX_FILTER = np.array([[1, 1, 1]], np.float32) / 3
LCD_FILTERS = [
    np.convolve(taps, (0.299, 0.587, 0.114)).astype(np.float32)[None] / sum(taps)
    for taps in ((1, 1, 1), (1, 2, 3, 2, 1), (8, 77, 86, 77, 8))
]
"""What subpixel rendering leaves in the luma, which is all that the reader sees."""


@dataclass(frozen=True)
class Setting:
    coverage: Pixels
    """255 where the ink is full; the baseline is at the pen's `baseline`."""
    glyphs: list[str]
    edges: list[float]
    """Where each glyph begins and the last one ends, in pixels."""


class Pen:
    def __init__(
        self, face: Face, size: float, rendering: Rendering, rng: random.Random, wide: bool = False
    ) -> None:
        """A `wide` pen sets its letters far apart, as terminals and headings do."""
        self.size = round(size)
        self.baseline, self.height = round(size * 1.3) + 6, round(size * 1.9) + 12
        self.indent = 2 * self.size + 6
        self.characters = face.characters() | {NARROW_SPACE}
        self._rng = rng
        self._zoom = THIRDS if rendering == "unhinted" else 1
        self._mode = "1" if rendering == "aliased" else "L"
        kerned = rendering != "aliased" and not wide and rng.random() < 0.7
        self._pattern = KERNED_GLYPHS if kerned else GLYPHS
        layout = ImageFont.Layout.BASIC if rendering == "aliased" else ImageFont.Layout.RAQM
        self._font = ImageFont.truetype(face.path, round(size * self._zoom), layout_engine=layout)
        self._phase = rng.choice((0, 0, 1, 2)) if rendering == "unhinted" else 0
        self._snapped = rendering == "aliased" or rng.random() < (0.6 if rendering == "hinted" else 0.15)
        lcd = rendering != "aliased" and rng.random() < 0.45
        self._filter = rng.choice(LCD_FILTERS) if lcd else BOX_FILTER
        self._gamma = (np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.4) * 255).astype(np.uint8)
        self._tracking = size * (
            rng.uniform(0.08, 0.3) if wide else rng.choice((0, 0, 0, 0, rng.uniform(-0.035, 0.09)))
        )
        # Hinting on Windows makes small dots two pixels high, and so more like commas.
        self._tall_dots = (".", ":") if size < 17 and rng.random() < 0.2 else ()
        self._drawn: dict[str, tuple[Pixels, int, float]] = {}

    def set(self, text: str) -> Setting:
        glyphs = self._pattern.findall(text)
        drawn = [self._drawn.get(glyph) or self._draw(glyph) for glyph in glyphs]
        edges = [self.indent + (0 if self._snapped else self._rng.random())]
        for _, _, advance in drawn:
            edges.append(edges[-1] + advance)
        fine = np.zeros((self.height, (int(edges[-1]) + self.indent) * THIRDS), np.uint8)
        for (mask, bearing, _), edge in zip(drawn, edges, strict=False):
            left = round(edge * THIRDS) + bearing
            place = fine[:, left : left + mask.shape[1]]
            cv2.add(place, mask, dst=place)
        coverage = cv2.filter2D(fine, -1, self._filter)[:, 1::THIRDS]
        return Setting(np.asarray(cv2.LUT(coverage, self._gamma), np.uint8), glyphs, edges)

    def _draw(self, glyph: str) -> tuple[Pixels, int, float]:
        """The glyph's coverage and left bearing in thirds of a pixel, and its advance in pixels."""
        if glyph == NARROW_SPACE:
            mask, bearing, space = self._draw(" ")
            return mask, bearing, max(2, round(space * 0.75))
        zoom, overhang = self._zoom, self.size // 3 + 1
        advance = self._font.getlength(glyph, self._mode) / zoom
        image = Image.new("L", ((int(advance) + 2 * overhang) * zoom, self.height * zoom))
        draw = ImageDraw.Draw(image)
        draw.fontmode = self._mode
        draw.text((overhang * zoom, self.baseline * zoom + self._phase), glyph, 255, self._font, "ls")
        mask = np.asarray(image.reduce((1, zoom))).repeat(THIRDS // zoom, axis=1)
        if glyph in self._tall_dots and np.count_nonzero(mask[self.baseline - 3 :].max(axis=1) > 100) == 1:
            mask = np.maximum(mask, np.roll(mask, -1, axis=0))
        advance += self._tracking
        self._drawn[glyph] = mask, -overhang * THIRDS, round(advance) if self._snapped else advance
        return self._drawn[glyph]
