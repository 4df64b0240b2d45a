"""Icons from open sets, and invented photographs, portraits, charts and scans."""

import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.dataset import ASSETS
from training.screens.colours import deep, hsl, vivid
from training.screens.dice import Dice

PLAIN_ICONS = (
    "bootstrap-icons/icons/*.svg",
    "@fortawesome/fontawesome-free/svgs/solid/*.svg",
    "@fluentui/svg-icons/icons/*_20_regular.svg",
    "@fluentui/svg-icons/icons/*_16_filled.svg",
)
COLOURED_ICONS = (
    "famfamfam-silk/dist/png/*.png",
    "flat-color-icons/svg/*.svg",
    "@fluentui/svg-icons/icons/*_24_color.svg",
)
LOOKALIKES = re.compile(
    r"^square|(check|x|dash|minus).*square|toggle|radio|checkbox|record|^(circle|app|.)\.|^circle.(fill|\d)"
    r"|^stop|^\d|textfield|rectangle|oval"
)
"""Icons that picture a control or a character, which no one could tell from the real thing."""
EVERYDAY = re.compile(
    r"chevron|caret|arrow.(left|right|up|down)|search|x|dismiss|check|paperclip|attach|plus|add|info|page|file|document"
    r"|.*(square|circle)"
)


@cache
def _icons(pattern: str) -> tuple[list[Path], list[Path]]:
    paths = sorted(path for path in ASSETS.glob(pattern) if not LOOKALIKES.search(path.name))
    return paths, [path for path in paths if EVERYDAY.match(path.name)] or paths


def icon(dice: Dice, icon_set: str) -> Path:
    every, everyday = _icons(icon_set)
    return dice.choice(everyday if dice.chance(0.25) else every)


def picture(dice: Dice, width: int, height: int) -> Image.Image:
    return dice.pick(photograph, photograph, _drawing, _chart, _scan, portrait)(dice, width, height)


def photograph(dice: Dice, width: int, height: int) -> Image.Image:
    """Noise with the falling spectrum of a natural scene, and a few shapes with edges."""
    rng = np.random.default_rng(dice.getrandbits(32))
    pixels = np.full((height, width, 3), rng.uniform(60, 190, 3), np.float32)
    for cells in (2, 5, 14, 50):
        noise = rng.normal(size=(cells, cells, 1)) + rng.normal(scale=0.4, size=(cells, cells, 3))
        pixels += (
            np.asarray(cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)
            * 60
            / cells**0.5
        )
    for _ in dice.times(0, 6):
        mask = np.zeros((height, width), np.uint8)
        cv2.fillPoly(
            mask, [rng.integers((width, height), size=(dice.randint(3, 6), 2)).astype(np.int32)], (1,)
        )
        pixels[mask > 0] += rng.normal(scale=35, size=3)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def portrait(dice: Dice, width: int, height: int) -> Image.Image:
    image = (
        photograph(dice, 128, 128) if dice.chance(0.5) else Image.new("RGB", (128, 128), hsl(0.6, 0.1, 0.85))
    )
    draw, clothes = ImageDraw.Draw(image), dice.pick(deep(dice), "#999999", "#ffffff")
    draw.ellipse((16, 80, 112, 180), clothes)
    draw.ellipse((40, 22, 88, 78), dice.pick(clothes, hsl(0.07, 0.45, dice.uniform(0.3, 0.8))))
    return image.resize((width, height))


def _drawing(dice: Dice, width: int, height: int) -> Image.Image:
    """Flat shapes on a plain ground, as a logo or an illustration has."""
    image = Image.new("RGB", (300, 300), hsl(dice.random(), dice.random(), dice.uniform(0.15, 0.85)))
    draw = ImageDraw.Draw(image)
    for _ in dice.times(1, 6):
        circle = dice.randrange(300), dice.randrange(300), dice.randint(25, 130)
        draw.regular_polygon(circle, dice.pick(3, 4, 6, 40, 40), dice.randrange(90), vivid(dice))
    return image.resize((width, height))


def _chart(dice: Dice, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (400, 280), dice.pick("#ffffff", "#f4f6f8", "#20242a"))
    draw, colour, kind = ImageDraw.Draw(image), vivid(dice), dice.pick("bars", "line", "pie")
    points = [(x, dice.randint(10, 240)) for x in range(10, 380, dice.randint(28, 60))]
    if kind == "pie":
        for start in sorted([0, *dice.sample(range(340), 4)]):
            draw.pieslice((60, 0, 340, 280), start, 360, vivid(dice))
        return image.resize((width, height))
    for y in range(2, 280, 55):
        draw.line((0, y, 400, y), "#aaaaaa", 2)
    if kind == "line":
        draw.line(points, colour, 5)
    else:
        for x, y in points:
            draw.rectangle((x, y, x + 20, 278), colour)
    return image.resize((width, height))


def _scan(dice: Dice, width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (300, 400), hsl(0.12, 0.3, dice.uniform(0.88, 0.99)))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 299, 399), outline="#888888", width=3)
    draw.rectangle((25, 20, dice.randint(70, 275), 50), deep(dice))
    for y in range(75, 370, dice.randint(12, 24)):
        draw.line((25, y, dice.randint(90, 275), y), "#909090", dice.pick(2, 4))
    return image.resize((width, height))
