"""A field, and what it holds on one visit."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import cached_property

from screenmine.layout import Box, Element
from screenmine.layout.elements import enclosing
from screenmine.layout.labels import words
from screenmine.v1.log_pb2 import Event
from screenmine.v1.table_pb2 import Source


class Shape(Enum):
    VALUE = auto()
    """One element, or an empty place for one: an input, a cell, a lamp."""
    WORDING = auto()
    """A caption, heading or button, which may be missing, greyed out or have a number in it."""
    COLUMN = auto()
    """The cells of a table's column."""
    ROWS = auto()
    """The first cell of each of a table's rows."""
    PROSE = auto()
    """All the text that is no other field's."""
    SCREEN = auto()
    """Every element of the screenshot."""


@dataclass(frozen=True)
class Field:
    key: str
    """How the form finds it."""
    shape: Shape
    subject: str
    """How a sentence names it."""
    source: Source
    extra_bits: float = 0
    """How much less likely it is to decide anything than a field with a caption."""


@dataclass(frozen=True)
class Content:
    """A field that is out of sight has no content at all; one that is empty has no elements."""

    event: Event
    elements: tuple[Element, ...]
    place: Box | None = None
    """What to mark, if not the elements themselves."""
    hovered: bool = False

    @cached_property
    def text(self) -> str:
        return " ".join(each.text for each in self.elements if each.text)

    @cached_property
    def unread(self) -> bool:
        return any(each.unread for each in self.elements)

    @cached_property
    def words(self) -> dict[str, Box]:
        """Each word, with the first line that has it."""
        return {word: each.box for each in reversed(self.elements) for word in words(each.text)}

    @cached_property
    def box(self) -> Box | None:
        if not self.event.screenshot:
            return None
        box = self.place or (enclosing(each.box for each in self.elements) if self.elements else None)
        return box if box and any(box) else None

    @property
    def day(self) -> date | None:
        """The day of the event where it happened. A log that has only times of day is set in 1970."""
        day = date.fromordinal(
            EPOCH + (self.event.time.seconds + 60 * self.event.utc_offset_minutes) // 86_400
        )
        return day if day.year > 1970 else None


EPOCH = date(1970, 1, 1).toordinal()
