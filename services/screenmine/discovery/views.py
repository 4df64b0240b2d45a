"""Each event, reduced to what discovery needs to know of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise
from math import dist
from statistics import fmean
from sys import intern
from typing import NamedTuple

from screenmine.discovery import controls, menus, titles
from screenmine.discovery.targets import Point, Target, target_of, uncovered
from screenmine.discovery.task_bar import windows_in_front
from screenmine.layout import Layout
from screenmine.layout.elements import INPUTS, elements_of, pointer
from screenmine.layout.labels import fold, is_address, is_shortcut, label, respellings
from screenmine.layout.templates import checksum
from screenmine.v1.log_pb2 import EVENT_TYPE_DOUBLE_CLICK, EVENT_TYPE_SCROLL, Event, Log
from screenmine.v1.process_pb2 import Activity
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON, Screen

LIST_WORDS = 10
COLUMN_EMS = 4
MENU_SHARE = 0.6
"""What stands beside this share of the picks is a menu or a heading, and no entry of their list."""
POINTER_EMS = 1.5
"""How far a drawn pointer reaches from its tip."""
HEADING = "^"
"""Marks a second label for each heading, which a menu entry of the same words then does not hide."""

KEY = "!"
"""Marks a function key, a shortcut or an icon, which is a control as a button is."""

_WORD = re.compile(r"\d+[.,]\d\d+|\w{4,}|\d\d\d")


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
    furniture: bool = False


@dataclass(slots=True)
class View:
    event: Event
    labels: dict[str, Label] = field(default_factory=dict)
    """The topmost occurrence of each label outside lists."""
    listed: tuple[str, ...] = ()
    """The labels in lists."""
    words: tuple[str, ...] = ()
    """Words outside lists, by which the screens of one case are known to belong together."""
    listed_words: tuple[str, ...] = ()
    clicked: str | None = None
    """The key, or the label under the pointer: empty on a list's entry or on nothing; None if unknown."""
    address: str = ""
    """In the browser's address bar."""
    screen: Screen | None = None
    target: Target | None = None
    control: str = ""
    """The name of what is clicked: its words, or such as `icon 2`."""
    on_menu: bool = False
    """Whether the click is on a menu or a dropdown that has unfolded over the screen before."""
    chosen: str = ""
    """The value that the dropdown shows afterwards."""
    app: str = ""
    """The application in front, or its window where the log does not tell them apart."""
    other_apps: Container[str] = ()
    """The applications that the operator changes to from this one, and that so show other screens."""
    brightness: float = 0
    em: float = 0

    @property
    def lists(self) -> bool:
        """Whether the screen has a list that an entry may be picked from."""
        return len(self.listed_words) >= LIST_WORDS

    @property
    def scrolls(self) -> bool:
        return self.event.type == EVENT_TYPE_SCROLL


def sessions(log: Log, screens: Mapping[str, Screen], known: Iterable[Activity] = ()) -> list[list[View]]:
    """Each operator's events, in order of time. Windows are named as in the `known` activities."""
    by_operator: dict[str, list[Event]] = defaultdict(list)
    for event in (ordered := sorted(log.events, key=lambda event: (event.time.seconds, event.time.nanos))):
        by_operator[event.operator].append(event)
    apps = {event.row: event.app for event in ordered}
    checksums = {template.app for activity in known for template in activity.templates}
    if len(named := set(apps.values()) - {""}) <= 1 and checksums.isdisjoint(map(checksum, named)):
        apps = windows_in_front(ordered, screens, checksums)
    clear: Counter[str] = Counter()
    buttons: Counter[str] = Counter()
    found = [list(_views(events, screens, apps, clear, buttons)) for events in by_operator.values()]
    every = [view for session in found for view in session]
    clicks = [view for view in every if view.target]
    targets = [((view.event.x, view.event.y), view.target) for view in clicks if view.target]
    for view, name in zip(clicks, controls.names(targets, clear), strict=True):
        _name(view, name, button=2 * buttons[name] > clear[name])
    meant = respellings(Counter(key for view in every for key in view.labels))
    for view in every:
        _respell(view, meant)
    entries = _entries(clicks)
    for view in every:
        if passing := entries.intersection(view.labels):
            view.labels = {
                key: each for key, each in view.labels.items() if key.removeprefix(HEADING) not in passing
            }
            view.listed += tuple(passing)
    return found


def _entries(clicks: Sequence[View]) -> set[str]:
    """The labels that come and go in a column of ever other picks, as in a list of cards."""
    columns = defaultdict(list)
    for view in clicks:
        if view.target and view.target.element.text and not view.on_menu:
            columns[round(view.target.element.box[0] / (COLUMN_EMS * view.em))].append(
                (view, view.target.element)
            )
    entries: set[str] = set()
    for picks in columns.values():
        counts = Counter(view.control for view, _ in picks)
        single = [(view, picked) for view, picked in picks if counts[view.control] <= 2]
        if len(single) >= max(LIST_WORDS, len(picks) / 2):
            shown = Counter(
                key
                for view, picked in single
                for key, each in view.labels.items()
                if abs(each.x - picked.box[0]) <= view.em and not each.structural
            )
            entries.update(
                key for key, count in shown.items() if count < MENU_SHARE * len(single) and key[0] != HEADING
            )
    return entries


class _Shot(NamedTuple):
    event: Event
    layout: Layout
    pointer: Point | None
    """Where the pointer is, or was last."""


def _views(
    events: Sequence[Event],
    screens: Mapping[str, Screen],
    apps: Mapping[int, str],
    clear: Counter[str],
    buttons: Counter[str],
) -> Iterator[View]:
    """Adds to `clear` the texts that are read with the pointer known to be elsewhere, and likewise to
    `buttons`.
    """
    changes = Counter(
        app
        for a, b in pairwise(filter(None, (apps[each.row] for each in events)))
        if a != b
        for app in (a, b)
    )
    side_by_side = {app for app, count in changes.items() if count > 1}
    others = {app: side_by_side - {app} for app in side_by_side}
    shots = _shots(events, screens)
    before, shot = None, next(shots, None)
    for event in events:
        if not (shot and shot.event is event):
            yield View(event, words=words_in([event.text]), app=apps[event.row])
            continue
        after = next(shots, None)
        view = _view(event, layout := shot.layout)
        view.screen, view.app = screens[event.screenshot], apps[event.row]
        view.other_apps = others.get(view.app, ())
        if point := pointer(event):
            covered = set(layout.near(point, POINTER_EMS * layout.em))
            free = [each for at, each in enumerate(layout.elements) if at not in covered and each.text]
            clear.update(each.text for each in free)
            buttons.update(each.text for each in free if each.type == ELEMENT_TYPE_BUTTON)
            _aim(
                view,
                point,
                layout,
                *(each if each and apps[each.event.row] == view.app else None for each in (before, after)),
            )
        before, shot = before if view.on_menu else shot, after
        yield view


def _shots(events: Sequence[Event], screens: Mapping[str, Screen]) -> Iterator[_Shot]:
    point = None
    for event in events:
        point = pointer(event) or point
        if (screen := screens.get(event.screenshot)) and screen.types:
            yield _Shot(event, Layout(elements_of(screen), pointer(event), screen.height), point)


def _aim(view: View, point: Point, layout: Layout, before: _Shot | None, after: _Shot | None) -> None:
    """Notes what is clicked. The screenshots before and after may show it without the pointer."""
    if (
        before
        and (opened := pointer(before.event))
        and before.event.type != EVENT_TYPE_SCROLL
        and view.event.type != EVENT_TYPE_DOUBLE_CLICK
        and not menus.was_there(layout, before.layout, point)
    ):
        view.chosen = menus.chosen(before.layout, layout, after.layout, opened) if after else ""
        view.on_menu = bool(view.chosen) or menus.is_on_menu(layout, point, before.layout)
    if view.scrolls:
        return
    view.clicked, view.target = "", target_of(layout, point)
    if view.target and view.on_menu:
        view.target = view.target._replace(on_menu=True)
    for other in () if view.on_menu else (before, after):
        away = other and other.pointer and dist(other.pointer, point) > 2 * POINTER_EMS * layout.em
        if other and away and (clear := uncovered(view.target, layout, other.layout, point)):
            flipped = clear.element._replace(checked=not clear.element.checked)
            view.target = clear._replace(element=flipped) if other is after else clear
            break


def _view(event: Event, layout: Layout) -> View:
    texts: dict[bool, list[str]] = {False: [], True: []}
    for index, (element, listed) in enumerate(zip(layout.elements, layout.listed, strict=True)):
        if index not in layout.furniture or is_address(element.text):
            texts[listed].append(element.text)
    return View(
        event,
        labels=dict(reversed(list(_labels(layout)))),
        listed=tuple(set(compress(layout.labels, layout.listed))),
        words=words_in(texts[False]),
        listed_words=words_in(texts[True]),
        address=next(
            (text for at in sorted(layout.furniture) if is_address(text := layout.elements[at].text)), ""
        ),
        clicked=KEY + event.text if is_shortcut(event.text) else None,
        brightness=fmean(max(each.fill >> 8 & 255, each.ink >> 8 & 255) for each in layout.elements),
        em=layout.em,
    )


def _name(view: View, name: str, button: bool) -> None:
    """Puts the control's real name in the place of what was read under the pointer."""
    if not (target := view.target):
        return
    if button:  # One that lights up under the pointer may pass for an input or for plain text.
        view.target = target = target._replace(element=target.element._replace(type=ELEMENT_TYPE_BUTTON))
    view.control, key, read = name, label(name), label(target.element.text)
    if name.startswith("icon "):
        view.clicked = KEY + name
    elif not target.listed and target.element.type not in INPUTS:
        view.clicked = key
        if key != read and len(key) > 1:
            view.labels.pop(read if target.hit else "", None)
            view.labels.setdefault(key, Label(name, *target.element.box[:2], 1, button, button))


def _respell(view: View, meant: Mapping[str, str]) -> None:
    """Puts the slips of OCR right. Two spellings on one screenshot are two labels."""
    if slips := {
        key: meant[key] for key in view.labels.keys() & meant.keys() if meant[key] not in view.labels
    }:
        view.labels = {slips.get(key, key): each for key, each in view.labels.items()}
        view.clicked = view.clicked and slips.get(view.clicked, view.clicked)


def words_in(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(intern, set(_WORD.findall(" ".join(texts)))))


def _labels(layout: Layout) -> Iterator[tuple[str, Label]]:
    for index, (key, element) in enumerate(zip(layout.labels, layout.elements, strict=True)):
        if len(key) > 1 and not layout.listed[index]:
            button = element.type == ELEMENT_TYPE_BUTTON
            size = layout.sizes[index] / layout.em
            structural = button or layout.captions_input(index)
            found = Label(
                intern(element.text), *element.box[:2], size, button, structural, index in layout.furniture
            )
            yield key, found
            if index in layout.headings:
                yield HEADING + key, found


def target_keys(event: Event) -> tuple[str, ...]:
    """What stands for the screen in a log with no screenshots: the target, without and with its digits, and
    the parts of the window's title.
    """
    if not (event.target or event.window or event.app):
        return ()
    place = f"{label(event.app)}/{label(event.window) if not event.target else ''}"
    parts = (
        f"{label(event.app)}/{label(event.target)}:{label(part)}" for part in titles.parts_of(event.window)
    )
    return f"{place}/{label(event.target)}", f"{place}={fold(event.target)}", *parts
