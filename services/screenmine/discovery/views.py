"""Each event, reduced to what discovery needs to know of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import compress
from statistics import fmean
from sys import intern
from typing import NamedTuple

from screenmine.layout import Layout
from screenmine.layout.elements import LABELLED, elements_of, pointer
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import fold, label
from screenmine.v1.log_pb2 import EVENT_TYPE_SCROLL, Event, Log
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, ELEMENT_TYPE_ICON, Screen

LIST_WORDS = 10
TIP_PIXELS, ICON_GAP_EMS = 3, 4
HEADING = "^"
"""Marks a second label for each heading, which a menu entry of the same words then does not hide."""

KEY = "!"
"""Marks a function key, a shortcut or an icon, which is a control as a button is."""

_KEY = re.compile(r"(?i)\W?(?:(?:ctrl|alt|shift|cmd|win)\+)+\w+\W?|\W?P?F\d\d?\W?")
_WORD = re.compile(r"\w{4,}")


class Label(NamedTuple):
    """A piece of a screen's text that may be its own wording."""

    text: str
    x: float
    y: float
    size: float
    """In ems."""
    button: bool
    structural: bool
    """Whether it names a control, and so is hardly ever data."""


@dataclass(frozen=True, slots=True)
class View:
    event: Event
    labels: Mapping[str, Label] = field(default_factory=dict)
    """The topmost occurrence of each label outside lists."""
    listed: tuple[str, ...] = ()
    """The labels in lists."""
    words: tuple[str, ...] = ()
    """Words outside lists, by which the screens of one case are known to belong together."""
    listed_words: tuple[str, ...] = ()
    clicked: str | None = None
    """The key, or the label under the pointer: empty on a list's entry or on nothing; None if unknown."""
    aim: tuple[int, int] | None = None
    """The corner of the label under the pointer, read or not."""
    brightness: float = 0
    em: float = 0

    @property
    def lists(self) -> bool:
        """Whether the screen has a list that an entry may be picked from."""
        return len(self.listed_words) >= LIST_WORDS

    @property
    def scrolls(self) -> bool:
        return self.event.type == EVENT_TYPE_SCROLL


def sessions(log: Log, screens: Mapping[str, Screen]) -> list[list[View]]:
    """Each operator's events, in order of time."""
    by_operator = defaultdict(list)
    for event in sorted(log.events, key=lambda event: (event.time.seconds, event.time.nanos)):
        screen = screens.get(event.screenshot)
        by_operator[event.operator].append(_view(event, screen) if screen and screen.types else _blind(event))
    return list(by_operator.values())


def _view(event: Event, screen: Screen) -> View:
    layout = Layout(elements_of(screen), pointer(event))
    texts: dict[bool, list[str]] = {False: [], True: []}
    for element, listed in zip(layout.elements, layout.listed, strict=True):
        texts[listed].append(element.text)
    words = {listed: set(_WORD.findall(" ".join(each))) for listed, each in texts.items()}
    clicked = aim = None
    if (point := pointer(event)) and event.type != EVENT_TYPE_SCROLL:
        target = _worded(layout, layout.target)
        clicked = _icon(layout, point) if target == layout.target else ""
        if not clicked and target != NONE and not layout.listed[target]:
            clicked, aimed = layout.labels[target], layout.elements[target]
            aim = aimed.box[:2] if clicked or (aimed.type in LABELLED and not aimed.text) else None
    elif _KEY.fullmatch(event.text):
        clicked = KEY + event.text
    return View(
        event,
        labels=dict(reversed(list(_labels(layout)))),
        listed=tuple(set(compress(layout.labels, layout.listed))),
        words=tuple(map(intern, words[False])),
        listed_words=tuple(map(intern, words[True])),
        clicked=clicked,
        aim=aim,
        brightness=fmean(max(each.fill >> 8 & 255, each.ink >> 8 & 255) for each in layout.elements),
        em=layout.em,
    )


def _worded(layout: Layout, target: int) -> int:
    """An icon and the words right after it or under it are one control."""
    if target != NONE and layout.elements[target].type == ELEMENT_TYPE_ICON:
        for beside in layout.right[target], layout.below[target]:
            if beside != NONE and layout.labels[beside] and layout.gap(target, beside) <= 1:
                return beside
    return target


def _icon(layout: Layout, point: tuple[int, int]) -> str:
    """A control with no words is known by its place in its row of such controls."""

    def is_icon(index: int) -> bool:
        each = layout.elements[index]
        return each.type in (ELEMENT_TYPE_ICON, ELEMENT_TYPE_BUTTON) and not (each.text or each.unread)

    if (index := layout.target) == NONE or not is_icon(index):
        return ""
    left, top, right, bottom = layout.elements[index].box
    # The picture of a drawn pointer starts at the point, and a wide button has lost its words to it.
    if max(point[0] - left, point[1] - top) <= TIP_PIXELS or right - left > 2 * (bottom - top):
        return ""
    rank = 1
    while (
        (before := layout.left[index]) != NONE
        and is_icon(before)
        and layout.gap(before, index) <= ICON_GAP_EMS
    ):
        index, rank = before, rank + 1
    return f"{KEY}icon {rank}"


def _labels(layout: Layout) -> Iterator[tuple[str, Label]]:
    for index, (key, element) in enumerate(zip(layout.labels, layout.elements, strict=True)):
        if len(key) > 1 and not layout.listed[index]:
            button = element.type == ELEMENT_TYPE_BUTTON
            size = layout.sizes[index] / layout.em
            structural = button or layout.captions_input(index)
            found = Label(intern(element.text), *element.box[:2], size, button, structural)
            yield key, found
            if index in layout.headings:
                yield HEADING + key, found


def _blind(event: Event) -> View:
    """An event with no readable screenshot still has what was typed."""
    return View(event, words=tuple(_WORD.findall(event.text)))


def target_keys(event: Event) -> tuple[str, ...]:
    """What stands for the screen in a log with no screenshots: the target, without and with its digits."""
    if not (event.target or event.window or event.app):
        return ()
    place = f"{label(event.app)}/{label(event.window) if not event.target else ''}"
    return f"{place}/{label(event.target)}", f"{place}={fold(event.target)}"
