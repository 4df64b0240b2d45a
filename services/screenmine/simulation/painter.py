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
# Blots of colour in a picture.
_BLOTS = 7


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
        pen, font = ImageDraw.Draw(patch), self._font(element.size)
        if not self._scenario.font:
            # In Pillow's own font, single spaces are so narrow that words run together.
            text = text.replace(" ", "  ")
        width, height = patch.size
        edge = 0, 0, width - 1, height - 1
        match element.type:
            case "panel":
                pen.rectangle(edge, element.colour or _PANEL)
            case "text":
                pen.text((0, height / 2), text, element.colour or _INK, font, anchor="lm")
            case "button":
                pen.rounded_rectangle(edge, 4, element.colour or _ACCENT)
                pen.text((width / 2, height / 2), text, _PAPER, font, anchor="mm")
            case "input":
                pen.rounded_rectangle(edge, 3, _PAPER, _OUTLINE)
                pen.text((_PADDING, height / 2), text, _INK, font, anchor="lm")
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
                dice = random.Random(text)
                pen.rectangle(edge, tuple(dice.randbytes(3)))
                for _ in range(_BLOTS):
                    centre = dice.random() * width, dice.random() * height
                    pen.circle(centre, dice.uniform(0.1, 0.4) * min(width, height), tuple(dice.randbytes(3)))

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
