"""Puts a line of text among the things that surround it on a screen."""

import random
import re
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from training.dataset import Box, Pixels
from training.reader.pen import Pen, Setting

LEGIBLE_SHARE = 0.45
"""A clipped glyph counts when this much of its width can be seen."""


class Scene:
    """The text as the detector would box it. Each step changes the picture, and the box or text with it."""

    def __init__(self, pen: Pen, setting: Setting, rng: random.Random) -> None:
        self._pen, self._edges, self._rng = pen, setting.edges, rng
        self._ink = setting.coverage.copy()
        self._glyphs = setting.glyphs
        self._left = self._top = self._right = self._bottom = 0
        self._measure()

    @property
    def text(self) -> str:
        return "".join(self._glyphs)

    @property
    def box(self) -> Box:
        return self._left, self._top, self._right, self._bottom

    def clip(self) -> None:
        """As at the edge of a cell that is too narrow, or of a pane that has scrolled sideways."""
        if self._right - self._left < 4 * self._pen.size:
            return
        depth = self._rng.randint(1, self._pen.size)
        start, end = (
            (self._left + depth, self._ink.shape[1]) if self._rng.random() < 0.4 else (0, self._right - depth)
        )
        self._ink[:, :start] = self._ink[:, end:] = 0
        self._glyphs = [
            glyph if min(right, end) - max(left, start) >= LEGIBLE_SHARE * (right - left) else ""
            for glyph, left, right in zip(self._glyphs, self._edges, self._edges[1:], strict=False)
        ]
        self._measure()

    def strike(self) -> None:
        self._ink[self._pen.baseline - self._pen.size // 3, self._left : self._right] = 255

    def underline(self) -> None:
        """A link, or the access key of a menu."""
        rng, left, right = self._rng, self._left, self._right
        if rng.random() < 0.35:
            index = rng.choice((0, rng.randrange(len(self._glyphs))))
            left, right = round(self._edges[index]), round(self._edges[index + 1])
        top = self._pen.baseline + rng.randint(1, 1 + self._pen.size // 10)
        bottom = top + max(1, self._pen.size // 14)
        self._ink[top:bottom, left : right : rng.choice((1, 1, 1, 1, 2))] = 255
        if rng.random() < 0.6:
            self._bottom = max(self._bottom, bottom)

    def caret(self) -> None:
        rng, pen = self._rng, self._pen
        x = round(rng.choice((self._edges[-1], self._edges[-1], self._edges[0] - 1, rng.choice(self._edges))))
        top, bottom = pen.baseline - pen.size - rng.randint(0, 1), pen.baseline + pen.size // 4 + 1
        self._ink[top:bottom, x] = 255
        if rng.random() < 0.5:
            self._include((x, top, x + 1, bottom))

    def icon(self, icon: Pixels, alone: bool = False) -> None:
        """Beside the text or between its words, and at times partly or wholly in its box."""
        rng, (height, width) = self._rng, icon.shape
        gap = rng.randint(2, max(3, self._pen.size // 2))
        before = rng.random() < 0.65
        left = self._left - gap - width if before else self._right + gap
        top = self._pen.baseline - self._pen.size // 3 - height // 2 + rng.randint(-1, 1)
        if hole := re.search(" {6,}", "".join(glyph[:1] or "." for glyph in self._glyphs)):
            left = round(self._edges[hole.start()] + self._edges[hole.end()] - width) // 2
        if alone:
            self._ink[:], self._glyphs = 0, []
        self._stamp(icon, left, top, rng.uniform(0.5, 1))
        if alone or hole:
            self._measure()
        elif (chance := rng.random()) < 0.25:
            self._include((left, top, left + width, top + height))
        elif chance < 0.6:
            sliver = rng.randint(0, width // 2)
            x = left + width - sliver if before else left + sliver
            self._include((x, self._top, x, self._bottom))

    def neighbour(self, coverage: Pixels) -> None:
        """Another line, close above or below."""
        leading = round(self._pen.size * self._rng.uniform(1.1, 1.4))
        self._stamp(coverage, self._rng.randint(-9, 9), self._rng.choice((-leading, leading)), 1)

    def paint(self) -> Pixels:
        """The grey picture, with borders and a selection at random."""
        rng = self._rng
        paper = rng.choice(
            (255, 255, rng.randint(225, 255), rng.randint(150, 240), rng.randint(0, 60), rng.randint(0, 150))
        )
        room = paper if paper > rng.randint(110, 170) else paper - 255
        ink = paper - room * rng.choice((1, rng.uniform(0.7, 1), rng.uniform(0.5, 1), rng.uniform(0.2, 0.55)))
        ground = np.full(self._ink.shape, paper, np.float32)
        if rng.random() < 0.12:
            ground += (
                np.linspace(-1, 1, len(ground), dtype=np.float32)[:, None]
                * (ink - paper)
                * rng.uniform(-0.3, 0.3)
            )
        if rng.random() < 0.35:
            self._borders(ground, paper, ink)
        coverage = self._ink * np.float32(1 / 255)
        if rng.random() < 0.04:
            etching = np.roll(coverage, (1, rng.randint(0, 1)), (0, 1))
            ground += etching * ((255 if room > 0 else 0) - ground)
        picture = ground + coverage * (ink - ground)
        if rng.random() < 0.015:
            left, right = sorted(round(edge) for edge in rng.sample(self._edges, 2))
            selected = picture[max(0, self._top - 2) : self._bottom + 2, left:right]
            selected[:] = paper + ink - selected if rng.random() < 0.5 else selected + (ink - selected) * 0.25
        grey: Pixels = picture.clip(0, 255).astype(np.uint8)
        return grey

    def _borders(self, ground: NDArray[np.float32], paper: float, ink: float) -> None:
        rng = self._rng
        top = min(self._top, self._pen.baseline - self._pen.size * 3 // 4) - rng.randint(1, 5)
        bottom = max(self._bottom, self._pen.baseline + 1) + rng.randint(0, 5)
        left, right = self._left - rng.randint(1, 6), self._right + rng.randint(1, 6)
        top, left = max(top, 1), max(left, 1)
        dots = rng.choice((1, 1, 1, 1, 1, 2))
        shade = rng.choice((paper + (ink - paper) * rng.uniform(0.1, 1), rng.randint(0, 255)))
        # Lines on some sides, or another colour beyond them.
        sides: list[tuple[slice, slice]] = (
            [np.s_[:top, :], np.s_[bottom:, :], np.s_[:, :left], np.s_[:, right:]]
            if rng.random() < 0.3
            else [np.s_[y : y + 1, ::dots] for y in (top - 1, bottom)]
            + [np.s_[::dots, x : x + 1] for x in (left - 1, right)]
        )
        for side in rng.sample(sides, rng.randint(1, 4)):
            ground[side] = shade

    def _measure(self) -> None:
        left, top, width, height = cv2.boundingRect((self._ink > 40).view(np.uint8))
        self._left, self._top, self._right, self._bottom = left, top, left + width, top + height

    def _include(self, box: Sequence[int]) -> None:
        self._left, self._top = min(self._left, box[0]), min(self._top, box[1])
        self._right, self._bottom = max(self._right, box[2]), max(self._bottom, box[3])

    def _stamp(self, mask: Pixels, left: int, top: int, opacity: float) -> None:
        shift = np.array([[1, 0, left], [0, 1, top]], np.float32)
        moved = cv2.warpAffine(mask, shift, self._ink.shape[::-1], flags=cv2.INTER_NEAREST)
        cv2.addWeighted(self._ink, 1, moved, opacity, 0, dst=self._ink)
