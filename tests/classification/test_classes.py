import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from screenmine import crops
from screenmine.classification import classify
from screenmine.classification.classes import BATCH, CHECKED, DISABLED, TYPES
from screenmine.runtime.inference import onnx_network
from screenmine.v1 import screen_pb2 as screen
from screenmine.v1.crops_pb2 import CROP_KIND_TEXT, CROP_KIND_UNSPECIFIED, CROP_KIND_WIDGET, Crops

FONT = ImageFont.load_default(14)


def button(draw, ink):
    draw.rounded_rectangle((10, 10, 109, 39), 3, "#e9e9e9", "#8a8a8a" if ink == "black" else "#cfcfcf")
    draw.text((60, 25), "Continue", ink, FONT, anchor="mm")
    return 10, 10, 110, 40


def checkbox(draw, ticked):
    draw.rectangle((10, 10, 23, 23), "white", "#444444")
    if ticked:
        draw.line((13, 17, 16, 20, 21, 13), "black", 2)
    return 10, 10, 24, 24


def radio(draw, chosen):
    draw.ellipse((10, 10, 24, 24), "white", "#444444")
    if chosen:
        draw.ellipse((14, 14, 20, 20), "black")
    return 10, 10, 25, 25


def field(draw, has_arrow):
    draw.rectangle((10, 10, 609, 37), "white", "#777777")
    draw.text((16, 24), "Lisbon", "black", FONT, anchor="lm")
    if has_arrow:
        draw.polygon((592, 22, 600, 22, 596, 27), "black")
    return 10, 10, 610, 38


def line(draw, text):
    draw.text((10, 10), text, "black", FONT)
    return draw.textbbox((10, 10), text, FONT)


def drawn(paint, option, quality=None, kind=CROP_KIND_UNSPECIFIED):
    image = Image.new("RGB", (620, 50), "#f6f6f6")
    box = paint(ImageDraw.Draw(image), option)
    if quality:
        image.save(encoded := io.BytesIO(), "JPEG", quality=quality)
        image = Image.open(encoded)
    return crops.cut(np.asarray(image), box, kind)


def answering(**logits):
    """A network that gives every crop the same logits, and claims both states."""
    row = np.zeros(TYPES + 2, np.float32)
    row[[CHECKED, DISABLED]] = 9
    for name, logit in logits.items():
        row[screen.ElementType.Value(f"ELEMENT_TYPE_{name.upper()}")] = logit
    return lambda views: np.tile(row, (len(views), 1))


@pytest.mark.parametrize("quality", [None, 60])
@pytest.mark.parametrize(
    ("paint", "option", "expected"),
    [
        (button, "black", (screen.ELEMENT_TYPE_BUTTON, False, True)),
        (button, "#a8a8a8", (screen.ELEMENT_TYPE_BUTTON, False, False)),
        (checkbox, True, (screen.ELEMENT_TYPE_CHECKBOX, True, True)),
        (checkbox, False, (screen.ELEMENT_TYPE_CHECKBOX, False, True)),
        (radio, True, (screen.ELEMENT_TYPE_RADIO, True, True)),
        (radio, False, (screen.ELEMENT_TYPE_RADIO, False, True)),
        (field, False, (screen.ELEMENT_TYPE_TEXT_INPUT, False, True)),
        (field, True, (screen.ELEMENT_TYPE_DROPDOWN, False, True)),
        (line, "Delivery address", (screen.ELEMENT_TYPE_TEXT, False, True)),
    ],
)
def test_the_model_knows_controls_that_no_toolkit_drew(paint, option, expected, quality):
    classes = classify(onnx_network("classifier"), Crops(crops=[drawn(paint, option, quality)]))

    assert (*classes.types, *classes.checked, *classes.enabled) == expected


def test_an_empty_stretch_of_page_is_no_element():
    crop = drawn(lambda _draw, box: box, (10, 10, 200, 40))

    assert classify(onnx_network("classifier"), Crops(crops=[crop])).types == [
        screen.ELEMENT_TYPE_UNSPECIFIED
    ]


def test_answers_keep_the_order_of_the_crops_across_batches():
    ticks = [number % 3 == 0 for number in range(BATCH + 5)]

    classes = classify(onnx_network("classifier"), Crops(crops=[drawn(checkbox, tick) for tick in ticks]))

    assert classes.checked == ticks


def test_no_crops_need_no_network():
    assert not classify(None, Crops()).types


def test_a_type_without_states_is_unchecked_and_enabled():
    classes = classify(answering(icon=5), Crops(crops=[drawn(checkbox, True)]))

    assert (classes.checked, classes.enabled) == ([False], [True])


@pytest.mark.parametrize(
    ("kind", "text", "logits", "expected"),
    [
        (CROP_KIND_TEXT, "Overdue", {"icon": 3}, screen.ELEMENT_TYPE_TEXT),
        (CROP_KIND_TEXT, "Overdue", {"icon": 12}, screen.ELEMENT_TYPE_ICON),
        (CROP_KIND_UNSPECIFIED, "Overdue", {"icon": 3}, screen.ELEMENT_TYPE_ICON),
        (CROP_KIND_WIDGET, "Overdue", {"text": 3}, screen.ELEMENT_TYPE_UNSPECIFIED),
        (CROP_KIND_WIDGET, "7", {"text": 3}, screen.ELEMENT_TYPE_TEXT),
    ],
)
def test_what_the_detector_took_a_crop_for_counts(kind, text, logits, expected):
    assert classify(answering(**logits), Crops(crops=[drawn(line, text, kind=kind)])).types == [expected]
