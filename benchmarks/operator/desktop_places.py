"""Targets in desktop applications.

editor = Application("KeePassXC")
operator.press(editor.part("push button", "OK"))
operator.pick(editor.part("tree").row("jsmith", key=2, column=1))
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Self

from jeepney import DBusErrorResponse

from benchmarks.operator.desktop_widgets import State, Widget
from benchmarks.operator.driver import Box

NOWHERE = -(10**9)  # GTK puts what it does not draw at the lowest 32-bit coordinate
GTK_ROW_GAP = 2  # pixels


@dataclass(frozen=True)
class Spot:
    box: Box
    words: str = ""
    pane: Box | None = None  # the part of the screen in which it scrolls


type Locator = Callable[[Widget], Spot | None]  # is given the widget that holds all applications


class Place(str):
    """The operator takes targets as strings. This one describes its target, and knows how to find it."""

    window: str
    locate: Locator

    @classmethod
    def of(cls, description: str, window: str, locate: Locator) -> Self:
        """`window` is a pattern for the title of the window that the target lies in."""
        place = cls(description)
        place.window, place.locate = window, locate
        return place

    def __or__(self, other: Place) -> Place:
        """This place where it exists, and else the other."""
        window = f"{self.window}|{other.window}"
        return Place.of(f"{self} or {other}", window, lambda root: self.locate(root) or other.locate(root))


class Part(Place):
    """A widget. It is searched for once, and again only when it has been destroyed."""

    widget: Callable[[Widget], Widget | None]
    _last_row = 0  # asking for a cell is slow, and the next row wanted is mostly near the last

    def inner(self, description: str, locate: Callable[[Widget], Spot | None]) -> Place:
        """A place that `locate` finds, given this widget."""

        def within(root: Widget) -> Spot | None:
            widget = self.widget(root)
            return locate(widget) if widget else None

        return Place.of(f"{description} in {self}", self.window, within)

    def words(self, words: str, *, after: str = "") -> Place:
        """Some of a text widget's words: the first that follow `after`."""

        def locate(widget: Widget) -> Spot | None:
            match = re.search(f"{re.escape(after)}.*?({re.escape(words)})", widget.text, re.DOTALL)
            return Spot(widget.span(*match.span(1)), words, widget.box) if match else None

        return self.inner(repr(words), locate)

    def row(self, value: str, *, key: int, column: int) -> Place:
        """A cell of the table's row that has `value` in the column `key`."""

        def locate(table: Widget) -> Spot | None:
            for row in sorted(range(table.rows), key=lambda row: abs(row - self._last_row)):
                if table.cell(row, key).name == value:
                    self._last_row = row
                    return _cell(table, row, column)
            return None

        return self.inner(f"column {column} of the row {value!r}", locate)

    def selected_row(self, column: int) -> Place:
        """`column` is any that is showing."""

        def locate(table: Widget) -> Spot | None:
            for row in table.selected_rows:
                pane, cell = table.box, table.cell(row, column).box
                return Spot(cell._replace(left=pane.left, right=pane.right), "", pane)
            return None

        return self.inner("the selected row", locate)


@dataclass(frozen=True)
class Application:
    name: str  # for the log's column
    window: str  # a pattern for its windows' titles
    accessible: str  # a pattern for the name that it gives to AT-SPI

    def part(self, role: str, name: str = ".*", *, skip: int = 0, words: str | None = None) -> Part:
        """The first widget in sight, after `skip` others, that has the role and whose name fits the pattern.

        `words` is its caption on screen, where that is not its name.
        """
        known: list[Widget] = []

        def widget(root: Widget) -> Widget | None:
            with suppress(DBusErrorResponse):
                if known and not known[0].has(State.DEFUNCT):
                    return known[0] if known[0].has(State.SHOWING) else None
            owners = [each for each in root.children if re.fullmatch(self.accessible, each.name)]
            fitting = (one for owner in owners for one in owner.search(role, name) if one.box.right > 0)
            known[:] = islice(fitting, skip, skip + 1)
            return known[0] if known else None

        def locate(root: Widget) -> Spot | None:
            found = widget(root)
            return Spot(found.box, (words or found.name).rstrip(":")) if found else None

        part = Part.of(f"{self.name}'s {role} {name}", self.window, locate)
        part.widget = widget
        return part


def _cell(table: Widget, row: int, column: int) -> Spot:
    """The table's heading is about as high as a row, and covers what scrolls under it."""
    cell, pane = table.cell(row, column), table.box
    box = cell.box
    if box.top < NOWHERE:
        box = _beyond_the_pane(table, row, column)
    return Spot(box, cell.name, pane._replace(top=pane.top + (box.bottom - box.top) * 9 // 10))


def _beyond_the_pane(table: Widget, row: int, column: int) -> Box:
    """GTK gives no position for a cell that is scrolled away, so it is reckoned from one in sight."""
    boxes = ((other, table.cell(other, column).box) for other in range(0, table.rows, 5))
    other, box = next(pair for pair in boxes if pair[1].top > NOWHERE)
    shift = (row - other) * (box.bottom - box.top + GTK_ROW_GAP)
    return box._replace(top=box.top + shift, bottom=box.bottom + shift)
