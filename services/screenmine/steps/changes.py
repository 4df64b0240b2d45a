"""The simple changes that a text undergoes on its way from one field to another."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from screenmine import numerals
from screenmine.features.extractors import dates

SEPARATORS = (", ", " ", "-", "/", ".", "@", ":")
MOST_PARTS = 6
"""A text with more parts than this is prose, of which only the first and the last few are taken."""
LETTER_CASES: dict[str, Callable[[str], str]] = {
    "": str,
    "upper": str.upper,
    "lower": str.lower,
    "title": str.title,
}
DATE_ORDERS = ("dmy", "mdy", "ymd")
DATE_PATTERNS = tuple(
    mark.join(parts)
    for parts in (
        ("%d", "%m", "%Y"),
        ("%m", "%d", "%Y"),
        ("%Y", "%m", "%d"),
        ("%d", "%m", "%y"),
        ("%m", "%d", "%y"),
    )
    for mark in ("/", ".", "-", "")
)
MARKS = (".", ",")
DECIMALS = ("", "2", "0", "1", "3")

type Cut = tuple[str, int, bool]
"""A separator, the number of a part, and whether the rest is taken too."""


class Change(NamedTuple):
    """As the fields of a `Piece`."""

    cuts: tuple[Cut, ...] = ()
    letter_case: str = ""
    number: tuple[str, ...] = ()
    date: tuple[str, ...] = ()

    def __call__(self, text: str) -> str | None:
        """None where the text does not have the part, the number or the date."""
        for separator, part, rest in self.cuts:
            parts = text.split(separator)
            if len(parts) < 2 or not -len(parts) <= part < len(parts):
                return None
            text = (separator.join(parts[part:]) if rest else parts[part]).strip()
        if self.number:
            return _number(text, *self.number)
        if self.date:
            day = dates.parse(text, self.date[0])
            return day.strftime(self.date[1]) if day else None
        return LETTER_CASES[self.letter_case](text.strip()) or None

    @property
    def cost(self) -> float:
        """Of two changes that fit alike, the plainer is the likelier to hold for new cases."""
        return (
            sum(1 + abs(part) / 10 + rest / 20 for _, part, rest in self.cuts)
            + bool(self.letter_case)
            + 1.5 * bool(self.number or self.date)
        )


def into(text: str, value: str) -> Iterator[Change]:
    """The changes that make of a text some stretch of the value."""
    cuts = [(), *((first,) for first in _cuts(text))]
    cuts += [
        (*first, second)
        for first in cuts[1:]
        for second in _cuts(Change(first)(text) or "")
        if not first[0][2] and first[0][0] != second[0]
    ]
    pieces = (each for each in cuts if (Change(each)(text) or "\0").casefold() in value.casefold())
    changes = [Change(each, letter_case) for each, letter_case in product(pieces, LETTER_CASES)]
    if any(map(str.isdigit, text)):
        changes += [Change(number=each) for each in product(MARKS, MARKS, DECIMALS)]
        conventions = dict.fromkeys([*DATE_ORDERS, dates.convention([text]) or DATE_ORDERS[0]])
        changes += [Change(date=each) for each in product(conventions, DATE_PATTERNS)]
    return (each for each in changes if (each(text) or "\0") in value)


def _cuts(text: str) -> Iterator[Cut]:
    for separator in SEPARATORS:
        if (count := min(len(text.split(separator)), MOST_PARTS)) > 1:
            yield from ((separator, part, False) for part in range(-count, count))
            yield from ((separator, part, True) for part in range(1, count))


def _number(text: str, mark: str, new_mark: str, decimals: str) -> str | None:
    found = numerals.read(text).numerals
    if len(found) != 1 or (value := found[0].value(mark)) is None:
        return None
    places = int(decimals) if decimals else found[0].decimals(mark)
    # Nothing is rounded away: that would be a calculation, and no other spelling.
    return f"{value:.{places}f}".replace(".", new_mark) if round(value, places) == value else None
