"""Each event, reduced to what discovery needs to know of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from statistics import fmean
from sys import intern
from typing import NamedTuple

from screenmine.layout import Layout
from screenmine.layout.elements import elements_of, pointer
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import fold, is_garbled, label, respellings
from screenmine.v1.log_pb2 import EVENT_TYPE_SCROLL, Event, Log
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, Screen

PLACE_PIXELS = 8
LIST_WORDS = 10
HEADING = "^"
"""Marks a second label for each heading, which a menu entry of the same words then does not hide."""

KEY = "!"
"""Marks a function key or a shortcut, which is a control as a button is."""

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
    views = [view for session in by_operator.values() for view in session]
    meant = respellings(Counter(key for view in views for key in view.labels))
    places = {
        _place(view.labels[view.clicked]) for view in views if view.clicked and view.clicked in view.labels
    }
    standing = Counter(
        (place, key)
        for view in views
        for key, each in view.labels.items()
        if (place := _place(each)) in places
    )
    usual = dict(
        reversed([placed for placed, _ in standing.most_common() if not placed[1].startswith(HEADING)])
    )
    return [[_respelt(view, meant, usual) for view in session] for session in by_operator.values()]


def _place(shown: Label) -> tuple[float, float]:
    return shown.x // PLACE_PIXELS, shown.y // PLACE_PIXELS


def _view(event: Event, screen: Screen) -> View:
    layout = Layout(elements_of(screen), pointer(event))
    texts: dict[bool, list[str]] = {False: [], True: []}
    for element, listed in zip(layout.elements, layout.listed, strict=True):
        texts[listed].append(element.text)
    words = {listed: set(_WORD.findall(" ".join(each))) for listed, each in texts.items()}
    clicked = None
    if pointer(event) and event.type != EVENT_TYPE_SCROLL:
        target = layout.target
        clicked = "" if target == NONE or layout.listed[target] else layout.labels[target]
    elif _KEY.fullmatch(event.text):
        clicked = KEY + event.text
    return View(
        event,
        labels=dict(reversed(list(_labels(layout)))),
        listed=tuple(set(compress(layout.labels, layout.listed))),
        words=tuple(map(intern, words[False])),
        listed_words=tuple(map(intern, words[True])),
        clicked=clicked,
        brightness=fmean(max(each.fill >> 8 & 255, each.ink >> 8 & 255) for each in layout.elements),
        em=layout.em,
    )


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


def _respelt(view: View, meant: Mapping[str, str], usual: Mapping[tuple[float, float], str]) -> View:
    """Two spellings on one screenshot are two labels. What a drawn pointer garbles is known by its place."""
    slips = {key: meant[key] for key in view.labels.keys() & meant.keys() if meant[key] not in view.labels}
    if view.clicked and view.clicked in view.labels:
        there = usual[_place(view.labels[view.clicked])]
        if there not in view.labels and is_garbled(view.clicked, there):
            slips[view.clicked] = there
    labels = {slips.get(key, key): each for key, each in view.labels.items()} if slips else view.labels
    return replace(view, labels=labels, clicked=view.clicked and slips.get(view.clicked, view.clicked))


def target_keys(event: Event) -> tuple[str, ...]:
    """What stands for the screen in a log with no screenshots: the target, without and with its digits."""
    if not (event.target or event.window or event.app):
        return ()
    place = f"{label(event.app)}/{label(event.window) if not event.target else ''}"
    return f"{place}/{label(event.target)}", f"{place}={fold(event.target)}"
