"""Screenshots as a browser can show them: each as its bytes and their media type."""

import io
from collections.abc import Sequence

from PIL import Image

from screenmine import images
from screenmine.layout.elements import enclosing
from screenmine.report.privacy import as_box
from screenmine.v1.screen_pb2 import Screen

THUMBNAIL = (400, 400)
"""Pixels: twice what a frame of the timeline takes, for dense displays."""
SURROUNDINGS = 0.3
"""The share of the screen that a close-up shows beyond its marks, so that their captions are in it."""
SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"RIFF": "image/webp"}


def whole(file: bytes) -> tuple[bytes, str]:
    """A PNG with an alpha channel is made anew, since a screen is opaque whatever that channel holds."""
    kind = next((kind for start, kind in SIGNATURES.items() if file.startswith(start)), "")
    if kind and Image.open(io.BytesIO(file)).mode == "RGB":
        return file, kind
    return _saved(_opened(file), "PNG", compress_level=1), "image/png"


def thumbnail(file: bytes) -> tuple[bytes, str]:
    image = _opened(file)
    image.thumbnail(THUMBNAIL, reducing_gap=1)
    return _saved(image, "JPEG", quality=80), "image/jpeg"


def close_up(screen: Screen, boxes: Sequence[Sequence[int]]) -> tuple[int, int, int, int]:
    """The left, top, width and height of a part in the screen's own shape. With no boxes it is the whole."""
    if not boxes:
        return 0, 0, screen.width, screen.height
    left, top, right, bottom = enclosing(map(as_box, boxes))
    needed = max((right - left) / screen.width, (bottom - top) / screen.height)
    share = min(needed + SURROUNDINGS, 1)
    width, height = round(share * screen.width), round(share * screen.height)
    x = min(max((left + right - width) // 2, 0), screen.width - width)
    return x, min(max((top + bottom - height) // 2, 0), screen.height - height), width, height


def _opened(file: bytes) -> Image.Image:
    return Image.fromarray(images.decode(file).pixels)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
