"""Draws the labels on a screen, to check them by eye: `python -m training.screens.preview LABELS OUT.png`."""

from pathlib import Path

import typer
from PIL import Image, ImageDraw

from training.dataset import read_labels, read_pixels

COLOURS = {
    "text": "#00b000",
    "link": "#0060ff",
    "icon": "#ff00ff",
    "button": "#ff0000",
    "dropdown": "#00c0c0",
}


def drawn(labels: Path) -> Image.Image:
    image = Image.fromarray(read_pixels(labels))
    draw = ImageDraw.Draw(image)
    for element in read_labels(labels).elements:
        left, top, right, bottom = element.box
        draw.rectangle((left - 1, top - 1, right, bottom), outline=COLOURS.get(element.type, "#ff9000"))
        notes = (
            "x" * bool(element.checked) + "d" * (not element.enabled and not element.text) + "/" * element.cut
        )
        draw.text((right + 1, top - 7), notes, "#ff0000")
    return image


def main(labels: Path, out: Path) -> None:
    drawn(labels).save(out)


if __name__ == "__main__":
    typer.run(main)
