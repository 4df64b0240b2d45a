import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine import crops
from screenmine.classification.view import FACTS, HEIGHT, PICTURE, WIDTH, view
from screenmine.v1.crops_pb2 import CROP_KIND_WIDGET


def view_of(image):
    crop = crops.cut(image, (0, 0, image.shape[1], image.shape[0]), CROP_KIND_WIDGET)
    return view(crop, crops.pixels(crop))


def picture_of(image):
    return view_of(image)[:PICTURE].reshape(HEIGHT, WIDTH, 3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 2500), st.integers(1, 700), st.integers(0, 255))
def test_a_crop_of_any_shape_gives_one_row_that_keeps_its_colour(width, height, level):
    row = view_of(np.full((height, width, 3), level, np.uint8))

    assert row.shape == (PICTURE + FACTS,)
    assert set(row[:PICTURE]) == set(row[-2:]) == {level}


def test_the_arrow_of_a_dropdown_looks_the_same_however_wide_it_is():
    def dropdown(width):
        image = np.full((24, width, 3), 255, np.uint8)
        image[10:14, -14:-6] = 0
        return image

    assert picture_of(dropdown(200)).min() == 0
    assert np.array_equal(picture_of(dropdown(200)), picture_of(dropdown(1500)))


def test_the_darkest_ink_is_known_even_where_the_picture_leaves_it_out():
    image = np.full((24, 600, 3), 240, np.uint8)
    image[12, 150] = 30

    assert picture_of(image).min() == 240
    assert view_of(image)[-2:].tolist() == [30, 240]
