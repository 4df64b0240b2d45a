"""Tells from a video's changes what the operator did.

Whatever changes while the pointer rests in a new place, or as it leaves, is the effect of a click there,
unless it goes again with the pointer. Once that click is spent, a further change is typing, a key, or a page
that is loading.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise, starmap
from typing import NamedTuple

from screenmine.logs.video.changes import TEXT_LINES, Change, differs
from screenmine.logs.video.pictures import Box
from screenmine.logs.video.pointers import Pointer, has_moved
from screenmine.logs.video.stills import Still

JUMPING_SHARE = 0.8
"""Where so many of the pointer's moves are not seen on their way, the video shows only where it acts."""
CLICK_SECONDS = 0.15
"""A pointer that leaves sooner was only passing."""
REACTION_SECONDS = 1
"""Nobody acts on a new screen sooner without moving the pointer."""
LOADING_SECONDS = 10
"""How long a page may take to fill."""
PAGE_SHARE = 0.15
"""Of the frame. What changes less of it may be a dropdown."""
LATE_SECONDS = 2
"""How long an application may take to show that it was clicked."""
FIELD_LINES = 30
"""How far from a click in a field its text may be."""
WORDS_LINES, AREA_LINES = 3, 10
"""The width of several words, and the height of a text area."""
WINDOW_LINES = 20
"""How far from a click its effect may be, where that is slight. A clock is farther."""
EARLIER_STILLS = 3
"""So many are searched for the look that a control had before it lit up."""


class Kind(StrEnum):
    """As a log spells it."""

    CLICK = "left_click"
    TYPING = "keystroke"
    SCROLL = "scroll"
    OTHER = ""
    """The screen or the window changed by a key, or by itself."""


class Gesture(NamedTuple):
    kind: Kind
    still: int
    """The number of the last still before it."""


def infer(stills: Sequence[Still], changes: Sequence[Change]) -> list[Gesture]:
    """The last still is given too, as a screen on which nothing has been done yet."""
    moves = [at for at, change in enumerate(changes) if change.moves]
    jumps = sum(stills[at].end == stills[at + 1].start for at in moves) > JUMPING_SHARE * len(moves)
    watcher = _Watcher(stills, changes, jumps)
    for rest in _rests(moves, len(stills)):
        watcher.watch(rest)
    return [*watcher.gestures, Gesture(Kind.OTHER, len(stills) - 1)]


def of_screenshot(change: Change, arrived: bool) -> Kind:
    """In a log, something was done after every screenshot. `arrived` says that the pointer has just moved."""
    if change.scrolls:
        return Kind.SCROLL
    if arrived and change.pointer:
        return Kind.CLICK
    return Kind.TYPING if change.written else Kind.OTHER


def _rests(moves: Sequence[int], count: int) -> Iterator[range]:
    """The runs of stills on which the pointer is in one place."""
    return starmap(range, pairwise([0, *(at + 1 for at in moves), count]))


def _is_tick_or_tooltip(spot: Box, change: Change) -> bool:
    if not (change.pointer and change.pointer.box.grown(change.line // 2).touches(spot)):
        return False
    is_under = change.pointer.box.grown(2).touches(spot) and spot.width < TEXT_LINES * change.line
    return is_under or spot.top > change.pointer.tip[1] + change.line // 2


class _Watcher:
    def __init__(self, stills: Sequence[Still], changes: Sequence[Change], jumps: bool) -> None:
        self._stills, self._changes, self._jumps = stills, changes, jumps
        self.gestures: list[Gesture] = []
        self._pointer: Pointer | None = None
        """Where it was last seen. It may go out of sight, and come back without having moved."""
        self._idle: list[int] = []
        """The last still of each rest since the last gesture. A click there may not have shown yet."""
        self._opened = self._typed = -float(LOADING_SECONDS)
        """The seconds of the last large change, and of the last typing."""
        self._field: int | None = None
        """The still of the last click, if the screen has stayed since."""

    def watch(self, rest: range) -> None:
        pointer, touched = self._changes[rest[0]].pointer, None
        may_click = pointer is not None and has_moved(self._pointer, pointer)
        self._pointer = pointer or self._pointer
        for at in rest:
            change = self._changes[at]
            if change.scrolls:
                self._add(Kind.SCROLL, at)
                may_click, touched, self._field = change.pointer is not None and not self._jumps, None, None
            elif change.is_large:
                if (earlier := self._clicked_earlier(at)) is not None:
                    self._add(Kind.CLICK, earlier)
                elif not self._is_loading(at, may_click):
                    self._add(Kind.CLICK if may_click or self._clicks_again(at) else Kind.OTHER, at)
                    may_click, touched = False, None
                self._opened, self._field = self._stills[at].end, None
            elif self._type(at, rest, [at if touched is None else touched] * may_click):
                may_click, touched = False, None
            elif may_click and touched is None and self._is_touched(at, rest):
                touched = at
        # A slight change counts only now, since a button also changes before the page that it opens.
        if touched is not None:
            self._add(Kind.CLICK, touched)
        elif may_click:
            self._idle.append(rest[-1])

    def _add(self, kind: Kind, at: int) -> None:
        last = self.gestures[-1] if self.gestures else None
        brief = self._stood(at) < REACTION_SECONDS / 2 and not self._changes[at - 1].moves
        goes_on = last and last.kind is kind and (kind is Kind.TYPING or (kind is Kind.SCROLL and brief))
        if not goes_on:
            self.gestures.append(Gesture(kind, at))
        self._idle.clear()
        self._field = at if kind is Kind.CLICK else self._field

    def _stood(self, at: int) -> float:
        return self._stills[at].end - self._stills[at].start

    def _is_loading(self, at: int, may_click: bool) -> bool:
        change, since = self._changes[at], self._stills[at].end - self._opened
        if may_click and (change.on_something or self._jumps or not self._is_page(at)):
            return False
        typed = bool(self.gestures) and self.gestures[-1].kind is Kind.TYPING and self._typed > self._opened
        hasty = self._stood(at) < REACTION_SECONDS and not (may_click or self._jumps)
        return not typed and since < LOADING_SECONDS and (hasty or change.fills)

    def _clicked_earlier(self, at: int) -> int | None:
        """The still of a click whose page comes only when the pointer is on nothing, or out of sight."""
        change, earliest = self._changes[at], self._stills[at].end - LATE_SECONDS
        if change.pointer and (change.on_something or change.fills or not self._is_page(at)):
            return None
        aimed = (each for each in reversed(self._idle) if self._changes[each].on_something)
        return next((each for each in aimed if self._stills[each].end > earliest), None)

    def _is_page(self, at: int) -> bool:
        return (
            sum(spot.area for spot in self._changes[at].spots)
            > PAGE_SHARE * self._stills[at].picture.box.area
        )

    def _clicks_again(self, at: int) -> bool:
        """Whether the pointer is still on what it clicked last, as on `Next`."""
        if not self.gestures or (last := self.gestures[-1]).kind is not Kind.CLICK:
            return False
        pointer, earlier = self._changes[at].pointer, self._changes[last.still].pointer
        if not (pointer and earlier and self._changes[at].on_something and pointer.box.touches(earlier.box)):
            return False
        return not self._differ(last.still, at, pointer.box.grown(self._changes[at].line))

    def _type(self, at: int, rest: range, unspent: Sequence[int]) -> bool:
        """Notes typing, and the click into its field if that has not shown. Says whether there was any.

        `unspent` holds the still of this rest's click, unless that has been noted.
        """
        change = self._changes[at]
        for spot in change.written:
            if _is_tick_or_tooltip(spot, change) or not self._lasts(spot, at, rest):
                continue
            clicks = [each for each in (*self._idle, *unspent) if self._is_beside(each, spot)]
            in_field = self._field is not None and self._is_beside(self._field, spot)
            if clicks and not in_field:
                self._add(Kind.CLICK, clicks[-1])
            if clicks or in_field or (not unspent and self._is_unprompted(at, spot)):
                self._add(Kind.TYPING, at)
                self._typed = self._stills[at].end
                return True
        return False

    def _is_unprompted(self, at: int, spot: Box) -> bool:
        """Whether text goes into a field that nobody clicked. A page that loads also writes, but at once."""
        line = self._changes[at].line
        grows = any(each.touches(spot.grown(line, 0)) for each in self._changes[at + 1].written)
        return (self._jumps or self._stood(at) >= REACTION_SECONDS) and (
            grows or spot.width > TEXT_LINES * line
        )

    def _is_beside(self, at: int, spot: Box) -> bool:
        """Whether the pointer is on the line of a spot, or in the text area below several words."""
        pointer, line = self._changes[at].pointer, self._changes[at].line
        field = spot.grown(FIELD_LINES * line, line // 2)
        if spot.width > WORDS_LINES * line:
            field = field._replace(bottom=field.bottom + AREA_LINES * line)
        return bool(pointer and field.touches(Box.sized(*pointer.tip, 1, 1)))

    def _is_touched(self, at: int, rest: range) -> bool:
        """Whether something has changed for good: a box that is ticked, or a calculator's display."""
        change = self._changes[at]
        if self._jumps or not change.pointer:
            return self._jumps and (change.moves or bool(change.spots))
        if change.moves and self._stills[at].end - self._stills[rest.start].start < CLICK_SECONDS:
            return False
        is_calm = self._stills[at].end - self._opened > REACTION_SECONDS and change.on_something
        # As the pointer leaves, much lights up and goes dark.
        reach = 0 if change.moves else WINDOW_LINES if is_calm else 1
        # A status bar lies along the frame's edge, and shows where a link leads.
        inner = self._stills[at].picture.box.grown(-2 * change.line)
        near = change.pointer.box.grown(change.line * reach)
        spots = (
            spot for spot in change.spots if spot.within(inner) == spot or spot.touches(change.pointer.box)
        )
        return any(spot.touches(near) and self._lasts(spot, at, rest) for spot in spots)

    def _lasts(self, spot: Box, at: int, rest: range) -> bool:
        """Whether a change stays when the pointer has left, unlike a tooltip or a control that lights up."""
        change = self._changes[at]
        if (
            change.moves
            and change.next_pointer
            and spot.touches(change.next_pointer.box.grown(change.line // 2))
        ):
            return False
        ends = (each for each in range(at + 1, rest.stop) if self._changes[each].is_large)
        after = next(ends, min(rest.stop, len(self._stills) - 1))
        # What lit up under an earlier rest goes dark again. A menu that closes under this one was clicked.
        is_under = not change.moves and change.pointer and spot.touches(change.pointer.box)
        earlier = range(0) if is_under else range(max(rest.start - EARLIER_STILLS, 0), rest.start)
        return all(self._differ(each, after, spot.grown(2)) for each in (at, *reversed(earlier)))

    def _differ(self, one: int, other: int, area: Box) -> bool:
        first, second = (self._stills[at].picture.grey(area) for at in (one, other))
        return differs(first, second, area, (self._changes[at].pointer for at in (one, other)))
