"""Screens drawn for the tests, and what detection makes of them."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from screenmine import crops, detection

CAPTIONS = ("Customer name", "Invoice total", "Due date", "Cost centre", "Approved by", "Bank account")
VALUES = ("Ada Byron", "1,280.50", "02/03/2026", "North 47", "Grace Hopper", "NL91 0417 1643")


@cache
def font(size):
    return ImageFont.load_default(size)


def form(values=VALUES, ticked=False, input_width=260):
    """A window, and the boxes of its lines and of its controls."""
    window = Image.new("RGB", (input_width + 200, 40 * len(values) + 130), "#f0f0f0")
    draw, lines, controls = ImageDraw.Draw(window), [], []

    def write(x, y, text, colour="#202020"):
        draw.text((x, y), text, colour, font(14))
        lines.append(draw.textbbox((x, y), text, font(14)))

    def control(box, fill, outline="#8a8a8a"):
        draw.rounded_rectangle((*box[:2], box[2] - 1, box[3] - 1), 2, fill, outline)
        controls.append(box)

    draw.rectangle((0, 0, window.width - 1, window.height - 1), outline="#404040")
    for index, value in enumerate(values):
        top = 24 + 40 * index
        write(24, top + 5, CAPTIONS[index % len(CAPTIONS)])
        control((160, top, 160 + input_width, top + 28), "white")
        write(169, top + 5, value)
    top = 30 + 40 * len(values)
    control((160, top, 174, top + 14), "white", "#505050")
    if ticked:
        draw.line((163, top + 7, 166, top + 10, 171, top + 3), "#202020", 2)
    write(183, top - 2, "Send a copy")
    control((160, top + 36, 260, top + 68), "#0b5ed7", None)
    write(187, top + 43, "Submit", "white")
    return window, np.array(lines), np.array(controls)


def desktop(window, at=(32, 32), size=(640, 480)):
    screen = Image.new("RGB", size, "#3a6ea5")
    screen.paste(window, at)
    return screen


def encoded(image, file_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def detect(network, screens, detector="model", **options):
    files = ((f"{index}.png", encoded(screen, **options)) for index, screen in enumerate(screens))
    return detection.detect(network, files, detector)


def boxes(screen):
    return np.reshape(screen.boxes, (-1, 4))


def misses(wanted, found, pixels):
    """The wanted boxes that no found box is within so many pixels of."""
    return wanted[np.abs(wanted[:, None] - found).max(2).min(1) > pixels].tolist()


def shown(detections, index):
    """Each element's box, and the pixels that the later stages get for it."""
    screen = detections.screens[index]
    pairs = zip(boxes(screen).tolist(), screen.crops, strict=True)
    return [(box, crops.pixels(detections.crops.crops[number])) for box, number in pairs]
