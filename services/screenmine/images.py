"""Screenshots from the bytes of their files."""

import io
import warnings
from typing import NamedTuple

import cv2
import numpy as np
import pyspng
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from screenmine.errors import InputError

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF")
MOST_PIXELS = 40_000_000
"""Four 4K monitors, or one of 8K, with room to spare."""
LONGEST_SIDE = 32_767


class Screenshot(NamedTuple):
    pixels: NDArray[np.uint8]
    """Height x width x RGB."""
    lossy: bool


def decode(data: bytes | None) -> Screenshot:
    """Alpha is ignored: a screen is opaque, whatever a capture tool leaves in that channel."""
    if data is None:
        raise InputError("the file is missing")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
                raise Image.DecompressionBombError
            is_lossy_webp = image.format == "WEBP" and b"VP8L" not in data[:4096]
            screenshot = Screenshot(_pixels(image, data), image.format == "JPEG" or is_lossy_webp)
    except Image.DecompressionBombError:
        raise InputError(
            f"the image has over {MOST_PIXELS:,} pixels, or over {LONGEST_SIDE:,} a side"
        ) from None
    except UnidentifiedImageError:
        raise InputError(f"the file is no {', '.join(FORMATS[:-1])} or {FORMATS[-1]} image") from None
    except (OSError, RuntimeError, SyntaxError, ValueError) as error:
        raise InputError(f"the image is broken: {error}") from None
    # A thin sample spares nearly every screenshot the full look.
    if not screenshot.pixels[::37, ::37].any() and not screenshot.pixels.any():
        raise InputError("the image is all black, as when the screen is locked or may not be captured")
    return screenshot


def _pixels(image: Image.Image, data: bytes) -> NDArray[np.uint8]:
    """The two formats that logs are made of have quicker decoders than Pillow's."""
    if image.format == "PNG":
        return np.asarray(pyspng.load(data, "RGB"))
    if image.format == "JPEG":
        decoded = cv2.imdecode(
            np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        )
        if decoded is None:
            raise ValueError("its JPEG data cannot be decoded")
        return np.asarray(cv2.cvtColor(decoded, cv2.COLOR_BGR2RGB, decoded), np.uint8)
    return np.asarray(image.convert("RGB"))
