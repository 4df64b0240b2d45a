"""What every reader gives: a log's rows in the product's own words, still as text."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Literal, Protocol

from screenmine.errors import InputError
from screenmine.logs.files import MAX_LOG_BYTES, File

MAX_EVENTS = 1_000_000
"""About a year of one operator's work; a log is held in memory."""
QUOTED_CHARACTERS = 60
"""How much of a value a message shows."""


class NotALogError(InputError):
    """A file that holds something else. A search of a folder passes it by."""


class Screenshot(Protocol):
    """A picklable way to one screenshot."""

    def read(self) -> bytes:
        """The encoded image. Raises InputError where it is missing or cannot be had."""


@dataclass(slots=True)
class Row:
    """One event."""

    place: str
    """Where a person finds it in the file, such as `line 7`."""
    cells: dict[str, str]
    """Its values, by the roles of `columns.ROLES`."""
    attributes: dict[str, str] = field(default_factory=dict)
    secret: bool = False
    """Whether it acts on a password field."""
    seconds: float | None = None
    """In a video, the time of the frame that is its screenshot."""


@dataclass
class Transcript:
    """One log."""

    file: File
    format: str
    rows: list[Row]
    columns: dict[str, str] = field(default_factory=dict)
    """What each column of a table was taken for, by its header."""
    taken: Literal["before", "after"] = "before"
    """When the format takes its screenshots."""
    embedded: dict[str, Screenshot] | None = None
    """The screenshots, where the file itself holds them."""
    ended: datetime | None = None
    """About when the recording ended, where its times have no date."""
    typed: bool = False
    """Whether the format stores numbers as numbers, so that they come with a decimal point."""
    warnings: list[str] = field(default_factory=list)

    def error(self, row: Row, cause: str) -> InputError:
        return InputError(f"{self.file}, {row.place}: {cause}")


def limited[T](file: File, rows: Iterable[T]) -> list[T]:
    """The rows, unless they are too many."""
    kept = list(islice(rows, MAX_EVENTS + 1))
    if len(kept) > MAX_EVENTS:
        raise InputError(f"{file}: has more than {MAX_EVENTS:,} rows, the limit for one log; split it")
    return kept


def check_characters(file: File, characters: int) -> None:
    """Workbooks and XES store a value once for many rows, so a small file can stand for endless text."""
    if characters > MAX_LOG_BYTES:
        raise InputError(
            f"{file}: its rows hold more than {MAX_LOG_BYTES:,} characters, the limit for one log"
        )


def quoted(value: str) -> str:
    """A value as a message shows it."""
    return repr(value if len(value) <= QUOTED_CHARACTERS else value[:QUOTED_CHARACTERS] + "...")
