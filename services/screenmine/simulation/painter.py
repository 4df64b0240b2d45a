"""Draws a screen with one case's values, as a mockup or over its seed screenshot."""

import random
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from screenmine.errors import InputError
from screenmine.simulation.scenario import Element, Scenario

_INK, _OUTLINE, _ACCENT, _PANEL, _PAPER = "#1c1e21", "#767c85", "#2a66c4", "#e9ecf0", "#ffffff"
# Pixels between an input's border and its text.
_PADDING = 7
# Ems between two words, as in common interface fonts.
_SPACE = 0.28


class Painter:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._seed = cache(self._open)
        self._font = cache(self._load_font)

    def paint(self, screen: str, values: Mapping[str, object], typed: Mapping[str, str]) -> Image.Image:
        """`typed` is the text that the operator has entered so far, by the element's id."""
        screenshot = self._scenario.screens[screen].screenshot
        image = self._seed(screenshot).copy()
        for element in self._scenario.elements(screen):
            shown = not element.shown or bool(values[element.shown])
            patch = image.crop(element.box)
            if screenshot and not (shown and element.type == "area"):
                # Wipes what the seed shows there, with the colour that most of it has.
                colours: list[Any] = patch.getcolors(patch.width * patch.height) or []
                patch = Image.new("RGB", patch.size, max(colours)[1])
            if shown:
                text = typed.get(element.id) or Template(element.text).safe_substitute(values)
                self._draw(patch, element, text, bool(values.get(element.checked)))
            image.paste(patch, element.box)
        return image

    def _draw(self, patch: Image.Image, element: Element, text: str, checked: bool) -> None:
        pen = ImageDraw.Draw(patch)
        width, height = patch.size
        edge = 0, 0, width - 1, height - 1
        match element.type:
            case "panel":
                pen.rectangle(edge, element.colour or _PANEL)
            case "text":
                self._write(patch, text, element.size, element.colour or _INK, 0)
            case "button":
                pen.rounded_rectangle(edge, 4, element.colour or _ACCENT)
                self._write(patch, text, element.size, _PAPER, None)
            case "input":
                pen.rounded_rectangle(edge, 3, _PAPER, _OUTLINE)
                self._write(patch, text, element.size, _INK, _PADDING)
            case "checkbox" if checked:
                pen.rounded_rectangle(edge, 2, element.colour or _ACCENT)
                tick = [
                    (0.2 * width, 0.5 * height),
                    (0.4 * width, 0.7 * height),
                    (0.75 * width, 0.25 * height),
                ]
                pen.line(tick, _PAPER, max(width // 7, 2), joint="curve")
            case "checkbox":
                pen.rounded_rectangle(edge, 2, _PAPER, _OUTLINE)
            case "picture":
                patch.paste(_photograph(text, patch.size))

    def _write(self, patch: Image.Image, text: str, size: int, colour: str, left: float | None) -> None:
        """Word by word, since spaces in Pillow's own font are so narrow that words run together. Centred
        without `left`."""
        pen, font = ImageDraw.Draw(patch), self._font(size)
        widths = [font.getlength(word) + _SPACE * size for word in text.split()]
        left = (patch.width - sum(widths) + _SPACE * size) / 2 if left is None else left
        for word, width in zip(text.split(), widths, strict=True):
            pen.text((round(left), patch.height // 2), word, colour, font, anchor="lm")
            left += width

    def _open(self, screenshot: Path | None) -> Image.Image:
        if screenshot is None:
            return Image.new("RGB", self._scenario.size, _PAPER)
        try:
            with Image.open(screenshot) as image:
                return image.convert("RGB")
        except (OSError, Image.DecompressionBombError) as error:
            raise InputError(f"{screenshot}: this picture cannot be read") from error

    def _load_font(self, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
        path = self._scenario.font
        try:
            return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
        except OSError as error:
            raise InputError(f"{path}: this font cannot be read") from error


def _photograph(seed: str, size: tuple[int, int]) -> Image.Image:
    """Broad patches of colour with a finer grain over them."""
    dice = random.Random(seed)
    broad, fine = (
        Image.frombytes("RGB", (side, side), dice.randbytes(3 * side * side)).resize(size) for side in (3, 16)
    )
    return Image.blend(broad, fine, 0.3)
