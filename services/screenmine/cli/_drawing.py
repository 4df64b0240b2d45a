"""Screenshots with their elements marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from screenmine import images
from screenmine.v1.element_pb2 import ParsedScreenshot

TEXT_COLOURS = {"text": "#0072b2", "link": "#56b4e9"}
PICTURE_COLOURS = {"icon": "#009e73", "image": "#009e73"}
CONTROL_COLOUR = "#d55e00"
"""These stay apart under the common kinds of colour blindness."""


def save_drawings(parsed: Sequence[ParsedScreenshot], folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    stems: Counter[str] = Counter()
    for each in parsed:
        stem = Path(each.image).stem
        stems[stem] += 1
        path = folder / (f"{stem}.elements.png" if stems[stem] == 1 else f"{stem}.elements-{stems[stem]}.png")
        path.touch(mode=0o600)
        _drawn(each).save(path)
        yield path


def _drawn(parsed: ParsedScreenshot) -> Image.Image:
    picture = Image.fromarray(images.decode(Path(parsed.image).read_bytes()).pixels)
    pen = ImageDraw.Draw(picture)
    for element in parsed.elements:
        colour = (TEXT_COLOURS | PICTURE_COLOURS).get(element.type, CONTROL_COLOUR)
        left, top, right, bottom = element.box
        pen.rectangle((left - 1, top - 1, right, bottom), outline=colour)
        # Only controls are labelled: on a dense screen, more would hide what is marked.
        if colour == CONTROL_COLOUR:
            disabled = element.state.HasField("enabled") and not element.state.enabled
            label = element.type + ", checked" * element.state.checked + ", disabled" * disabled
            pen.rectangle(pen.textbbox((left, top - 1), label, anchor="ld"), fill=colour)
            pen.text((left, top - 1), label, fill="white", anchor="ld")
    return picture
