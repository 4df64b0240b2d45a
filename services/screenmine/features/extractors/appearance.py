"""Which of a few recurring colours or looks an element has. This finds drivers in widgets of any kind."""

import colorsys
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from math import dist, inf, log2

import numpy as np

from screenmine.features.extractors.probes import BLANK, UNKNOWN, UNREAD, Cell, Reader, flag, probe
from screenmine.features.fields import Content, Field, Shape
from screenmine.layout import Element
from screenmine.layout.elements import SWITCHES, WORDED, channels
from screenmine.v1.fields_pb2 import Probe, Prototype
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_LINK, ELEMENT_TYPE_UNSPECIFIED
from screenmine.v1.table_pb2 import FEATURE_KIND_CATEGORY

type Vector = tuple[float, ...]

RADIUS = {"colour": 40.0, "look": 18.0}
"""In grey levels: above what JPEG and a loose box do, below what tells two lamps or icons apart."""
MOST_KINDS = 8
RECURRING_SHARE = 0.85
"""This share of the samples must have a look that recurs; photos and avatars do not."""
HOVERED_SHARE = 0.05
"""An element that the pointer is on this often changes its look because of the choice, not before it."""
COLOURFUL, TINTED = 24, 12
"""The spread between a colour's channels, from which it has a hue."""
RECURRING_TIMES = 3
TEXT_BITS, LOOK_BITS = 2.5, 4
HUE_ENDS = (16, 46, 70, 168, 195, 258, 300, 340)
HUE_NAMES = ("red", "orange", "yellow", "green", "turquoise", "blue", "purple", "pink", "red")


def _spread(colour: int) -> int:
    return max(channels(colour)) - min(channels(colour))


def _colour_of(element: Element) -> int:
    return _telling(element.fill, element.ink, element.type in WORDED)


@lru_cache(maxsize=2**12)
def _telling(fill: int, ink: int, worded: bool) -> int:
    """The ink, where it is clearly the more colourful. Thin text has coloured fringes, so it needs more."""
    margin = COLOURFUL * (1.5 if worded else 1)
    return ink if _spread(fill) < min(_spread(ink) - margin, 3 * COLOURFUL) else fill


def _colour(element: Element) -> Vector:
    """Lightness counts for half, since shading and stripes change it and mean nothing."""
    red, green, blue = channels(_colour_of(element))
    return (red + green + blue) / 6, red - green, (red + green) / 2 - blue


def colour_name(colour: int) -> str:
    if _spread(colour) >= COLOURFUL:
        return _hue_name(colour)
    lightness = (max(channels(colour)) + min(channels(colour))) / 2 / 255
    return "black" if lightness < 0.25 else "white" if lightness > 0.9 else "grey"


def _hue_name(colour: int) -> str:
    return HUE_NAMES[bisect(HUE_ENDS, colorsys.rgb_to_hsv(*channels(colour))[0] * 360)]


def _look(element: Element) -> Vector:
    return _blurred(element.look)


@lru_cache(maxsize=2**12)
def _blurred(look: bytes) -> Vector:
    """Scaled so that the distance between two looks is their root mean square difference."""
    if not look:
        return ()
    pixels = np.frombuffer(look, np.uint8).reshape(8, 8, 3).astype(np.float32)
    smooth = (pixels[1:, 1:] + pixels[:-1, 1:] + pixels[1:, :-1] + pixels[:-1, :-1]) / 4
    return tuple((smooth.ravel() / np.sqrt(smooth.size)).tolist())


VECTORS: dict[str, Callable[[Element], Vector]] = {"colour": _colour, "look": _look}


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    kind = field.source.type
    if field.shape is Shape.COLUMN:
        yield from _coloured_cells(field, samples)
    if field.shape not in (Shape.VALUE, Shape.WORDING) or kind == ELEMENT_TYPE_UNSPECIFIED:
        return
    pressable = kind in (ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_LINK) and field.shape is Shape.WORDING
    if pressable:
        return
    elements = [each.elements[0] for each in samples if each.elements]
    missing = "absent" if len(elements) < 0.9 * len(samples) else "overlooked"
    plain = TEXT_BITS * (kind in WORDED | SWITCHES)
    for name in ["colour"] if kind in WORDED else VECTORS:
        kinds = _recurring(elements, name)
        if len(kinds) > 1 and sum(each.hovered for each in samples) < HOVERED_SHARE * len(samples):
            names = [
                colour_name(_colour_of(each)) if name == "colour" else f"look {at + 1}"
                for at, each in enumerate(kinds)
            ]
            hueless = name == "colour" and not set(names) & set(HUE_NAMES)
            bits = plain + LOOK_BITS * (name == "look" or hueless)
            made = probe(
                field, name, FEATURE_KIND_CATEGORY, name, missing, subject=f"the {name} of {{}}", bits=bits
            )
            categories = list(dict.fromkeys(names))
            made.feature.categories.extend(categories)
            for each, called in zip(kinds, names, strict=True):
                made.prototypes.append(
                    Prototype(category=categories.index(called), vector=VECTORS[name](each))
                )
            yield made


def _coloured_cells(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    """For each hue that a column's cells sometimes have, whether any has it."""
    hues = Counter(hue for each in samples for hue in {_hue(cell) for cell in each.elements} if hue)
    for hue in sorted(hue for hue, count in hues.items() if count >= RECURRING_TIMES):
        true, false = f"has a cell in {hue}", f"has no cell in {hue}"
        yield flag(field, f"any-{hue}", true, false, "any", hue, bits=log2(len(hues)))


def _hue(element: Element) -> str:
    """A row's tint is paler than a lamp, and counts from a lower spread."""
    colour = _colour_of(element)
    return _hue_name(colour) if _spread(colour) >= TINTED else ""


def _recurring(elements: Sequence[Element], name: str) -> list[Element]:
    """An example of each appearance that recurs, the most frequent first; none if too many do not."""
    keys = [each.look if name == "look" else _colour_of(each) for each in elements]
    examples = dict(zip(keys, elements, strict=True))
    kinds: dict[Vector, Element] = {}
    counts: Counter[Vector] = Counter()
    for key, count in Counter(keys).most_common():
        if vector := VECTORS[name](examples[key]):
            away, like = min(((dist(each, vector), each) for each in kinds), default=(inf, vector))
            if away > RADIUS[name]:
                kinds[like := vector] = examples[key]
            counts[like] += count
            if len(kinds) > 3 * MOST_KINDS:
                return []
    recurring = {vector: count for vector, count in counts.most_common(MOST_KINDS) if count > 1}
    enough = sum(recurring.values()) >= RECURRING_SHARE * len(elements)
    return [kinds[vector] for vector in recurring] if enough else []


def reader(probe: Probe) -> Reader:
    name, missing = probe.arguments
    if name == "any":
        return partial(_any_cell, hue=missing)
    prototypes = [(tuple(each.vector), each.category) for each in probe.prototypes]

    def read(content: Content) -> Cell:
        if not content.elements:
            return BLANK if missing == "absent" else UNREAD
        if not (vector := VECTORS[name](content.elements[0])):
            return UNREAD
        away, category = min((dist(each, vector), category) for each, category in prototypes)
        same_hue = (
            name == "colour"
            and colour_name(_colour_of(content.elements[0])) == probe.feature.categories[category]
        )
        return Cell(category) if away <= 1.5 * RADIUS[name] or same_hue else UNKNOWN

    return read


def _any_cell(content: Content, hue: str) -> Cell:
    box = next((cell.box for cell in content.elements if _hue(cell) == hue), None)
    return Cell(box is not None, box=box)
