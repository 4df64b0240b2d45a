import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from screenmine.detection import snapping
from tests.detection.drawing import font


def amount():
    image = Image.new("RGB", (200, 50), "white")
    ImageDraw.Draw(image).text((60, 16), "2,082.42", "black", font(16))
    rows, columns = np.nonzero(np.asarray(image)[..., 0] < 175)
    return image, [int(side) for side in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(-2, 2), min_size=4, max_size=4))
def test_a_rough_line_ends_on_its_ink(errors):
    image, box = amount()
    assert snapping.line(np.asarray(image), np.add(box, errors).tolist()) == box


def test_a_line_that_starts_within_a_number_takes_the_whole_number():
    image, box = amount()
    assert snapping.line(np.asarray(image), [box[0] + 14, *box[1:]]) == box


def test_a_line_does_not_grow_across_a_rule_or_along_a_frame():
    image, box = amount()
    draw = ImageDraw.Draw(image)
    draw.line((box[2] + 1, 0, box[2] + 1, 50), "grey")
    draw.text((box[2] + 3, 16), "Low", "black", font(16))
    draw.line((0, 26, box[0] - 3, 26), "black")
    assert snapping.line(np.asarray(image), box) == box


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(-1, 1), min_size=4, max_size=4))
def test_a_rough_widget_ends_on_its_pale_border(errors):
    image, _ = amount()
    ImageDraw.Draw(image).rounded_rectangle((50, 10, 169, 39), 4, outline="#dddddd")
    assert snapping.widget(np.asarray(image), np.add([50, 10, 170, 40], errors).tolist()) == [50, 10, 170, 40]


def test_a_dotted_rule_is_no_line():
    image = np.full((30, 200, 3), 255, np.uint8)
    image[15, 10:190:2] = 0
    assert snapping.line(image, [10, 11, 190, 20]) == []
