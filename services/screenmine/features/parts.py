"""Parts a line of text into its caption and its value."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from screenmine.layout import Element
from screenmine.layout.elements import LINES, WORDED
from screenmine.layout.labels import label, word_ends
from screenmine.layout.templates import checksum
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_TEXT, Screen

SPECK_PIXELS = 8
"""Unread text that is no wider is a dot, and holds no value."""
ALONE_SHARE, JOINED_SHARE, EITHER_SHARE = 0.15, 0.1, 0.8
"""A caption stands alone on some screenshots, starts a longer text on others, and does one on nearly all."""

_CAPTIONED = re.compile(r"([^:\d]{2,40}:) +(\S.*)")


def joined_captions(screens: Sequence[Screen]) -> list[int]:
    """The captions that stand so close to their fields that the two are at times taken for one element."""
    # A menu may have the same word, so a label is counted together with how often it stands on the screen.
    alone: Counter[tuple[str, int]] = Counter()
    joined: Counter[tuple[str, int]] = Counter()
    for screen in screens:
        times = Counter(map(label, screen.texts[:]))
        alone.update(times.items())
        starts = {label(text[:end]) for text in screen.texts[:] for end in word_ends(text)}
        joined.update((key, times[key] + 1) for key in starts)
    size = len(screens)
    return sorted(
        {
            checksum(key[0])
            for key, count in joined.items()
            if len(key[0]) > 3
            and count >= JOINED_SHARE * size
            and alone[key] >= max(ALONE_SHARE * size, EITHER_SHARE * size - count)
        }
    )


def parts(elements: Sequence[Element], joined: Container[int]) -> Iterator[Element]:
    """A line such as `Due: 3 May` is a caption and a value. Leaders are left out."""
    for each in elements:
        if each.text.endswith(("(O)", "(o)")):  # A count of none.
            each = each._replace(text=f"{each.text[:-3]}(0)")
        ends = word_ends(each.text) if joined and each.type in WORDED else []
        if end := max((end for end in ends if checksum(label(each.text[:end])) in joined), default=0):
            yield from _halves(each, end, end + 1)
        elif ": " in each.text and each.type in LINES and (match := _CAPTIONED.fullmatch(each.text)):
            yield from _halves(each, match.end(1), match.start(2))
        elif not _is_leader(each):
            yield each


def _halves(element: Element, end: int, start: int) -> Iterator[Element]:
    left, top, right, bottom = element.box
    text = element.text
    # An input is wider than its text, whose letters are about half as wide as the line is high.
    letter = min((right - left) / len(text), bottom - top if element.type in LINES else (bottom - top) / 2.5)
    kind = element.type if element.type in LINES else ELEMENT_TYPE_TEXT
    yield element._replace(box=(left, top, left + int(letter * end), bottom), text=text[:end], type=kind)
    yield element._replace(
        box=(left + int(letter * start), top, right, bottom), text=text[start:].lstrip("[|")
    )


def _is_leader(element: Element) -> bool:
    """The dots and the colon that lead from a caption to its value, as on a terminal."""
    if element.type not in LINES or element.text.strip(" .:·…"):
        return False
    return bool(element.text) or element.box[2] - element.box[0] <= SPECK_PIXELS
