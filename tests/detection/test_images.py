import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from screenmine import detection, images
from screenmine.errors import InputError
from tests.detection.drawing import desktop, encoded, form

SCREEN = desktop(form()[0])


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [
        *((mode, "PNG") for mode in ("RGB", "RGBA", "P", "L", "LA", "1")),
        *((mode, "BMP") for mode in ("RGB", "RGBA", "P")),
        ("RGB", "WEBP"),
        ("P", "GIF"),
        ("RGB", "TIFF"),
    ],
)
def test_lossless_files_give_their_exact_pixels(mode, file_format):
    image = SCREEN.convert(mode)
    screenshot = images.decode(encoded(image, file_format, lossless=True))
    assert np.array_equal(screenshot.pixels, image.convert("RGB"))
    assert not screenshot.lossy


@pytest.mark.parametrize(("mode", "file_format"), [("RGB", "JPEG"), ("L", "JPEG"), ("RGB", "WEBP")])
def test_lossy_files_are_known_as_such(mode, file_format):
    image = SCREEN.convert(mode)
    screenshot = images.decode(encoded(image, file_format, quality=90))
    assert np.abs(screenshot.pixels.astype(int) - image.convert("RGB")).mean() < 2
    assert screenshot.lossy


def test_sixteen_bits_are_scaled_and_not_clipped():
    grey = np.asarray(SCREEN.convert("L"))
    assert np.array_equal(images.decode(encoded(Image.fromarray(grey * np.uint16(257)))).pixels[..., 0], grey)


def test_an_unset_alpha_channel_hides_nothing():
    image = SCREEN.copy()
    image.putalpha(0)
    assert np.array_equal(images.decode(encoded(image)).pixels, SCREEN)


def claiming(width, height):
    file = encoded(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + file[24:29]
    return file[:12] + header + struct.pack(">I", zlib.crc32(header)) + file[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "missing"),
        (b"", "is no PNG"),
        (b"<html>Not found</html>", "is no PNG"),
        (encoded(SCREEN)[:2000], "broken"),
        (encoded(SCREEN, "JPEG")[:6000], "broken"),
        (encoded(SCREEN, "BMP")[:6000], "broken"),
        (claiming(8000, 8000), "over 40,000,000 pixels"),
        (claiming(90_000, 90_000), "over 40,000,000 pixels"),
        (claiming(1_000_000, 1), "32,767 a side"),
        (encoded(Image.new("RGB", (640, 480))), "all black"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_a_problem_and_the_rest_go_on(network, data, cause):
    bad, good = detection.detect(network, [("bad.png", data), ("good.png", encoded(SCREEN))]).screens
    assert (bad.screenshot, list(bad.boxes)) == ("bad.png", [])
    assert cause in bad.problem
    assert (good.width, good.height, good.problem) == (640, 480, "")
    assert good.boxes


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(images.FORMATS), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=4)
)
def test_a_damaged_file_is_decoded_or_refused(file_format, damage):
    data = bytearray(encoded(SCREEN.crop((40, 50, 100, 80)), file_format))
    for place, value in damage:
        data[place % len(data)] = value
    try:
        pixels = images.decode(bytes(data)).pixels
    except InputError:
        return
    assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)
