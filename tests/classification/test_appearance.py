import itertools

import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenmine import crops
from screenmine.classification.appearance import appearance
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, CROP_KIND_WIDGET
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_ICON
from tests.detection.drawing import font


def seen(crop):
    return appearance(crop, crops.pixels(crop), ELEMENT_TYPE_ICON)


def test_a_lamp_is_filled_with_its_colour():
    image = Image.new("RGB", (30, 30), "white")
    ImageDraw.Draw(image).ellipse((8, 8, 21, 21), "#d02020", "#400000")
    fill, _, look = seen(crops.cut(np.asarray(image), (8, 8, 22, 22), CROP_KIND_WIDGET))
    assert (fill, len(look)) == (0xD02020, 8 * 8 * 3)


def test_a_text_has_its_background_as_fill_and_its_colour_as_ink():
    image = Image.new("RGB", (120, 40), "#fff0c0")
    draw = ImageDraw.Draw(image)
    draw.text((8, 8), "OVERDUE", "#c00000", font(18), stroke_width=1)
    fill, ink, _ = seen(
        crops.cut(np.asarray(image), draw.textbbox((8, 8), "OVERDUE", font(18)), CROP_KIND_TEXT)
    )
    assert fill == 0xFFF0C0
    assert np.abs(np.array(list(ink.to_bytes(3))) - (0xC0, 0, 0)).max() < 16


@pytest.mark.parametrize("kind", [CROP_KIND_TEXT, CROP_KIND_WIDGET])
def test_a_crop_of_a_few_pixels_has_its_colour(kind):
    image = np.full((4, 4, 3), (10, 20, 30), np.uint8)
    for width, height in itertools.product((1, 3, 4), repeat=2):
        assert seen(crops.cut(image, (0, 0, width, height), kind))[:2] == (0x0A141E, 0x0A141E)
