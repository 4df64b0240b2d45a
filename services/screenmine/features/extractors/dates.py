"""Dates, read in the screen's own convention, and their age at the time of the event."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, lru_cache
from statistics import median

from screenmine.features.extractors.probes import MOSTLY, UNREAD, Cell, Reader, flag, mostly, of_text, probe
from screenmine.features.fields import EPOCH, Content, Field, Shape
from screenmine.layout.labels import fold
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_DATE, FEATURE_KIND_NUMBER, SIGHT_SEEN

ORDERS = ("dmy", "mdy", "ymd")
LANGUAGES = "en de fr es it pt nl pl sv da nb fi cs sk hu ro hr sl tr id ru uk el bg lt lv et ca"
"""Those whose names of months are tried, in this order."""
CALENDAR_BITS = 3
"""A rule rarely turns on a fixed day, while anything that drifts over a recording fits one."""
CENTURY_PIVOT = 60

_MONTH = r"[^\W\d_]{3,}"
_NUMERIC = re.compile(
    r"(?<![\d.,])(\d{1,4})(?:[./-]|[年년] ?|\. )(\d{1,2})(?:[./-]|[月월] ?|\. )(\d{4}|\d{1,2})(?!\d)"
)
_DAY_FIRST = re.compile(
    rf"(?<!\d)(\d\d?)(?:[^\W\d_]{{2}} |\.? ?|-)(?:\w\w )?({_MONTH})[.,]*[ -]?(?:\w\w )?(\d{{4}}|\d\d\b(?!:))"
)
_MONTH_FIRST = re.compile(rf"({_MONTH})\.? ?(\d\d?)(?:[^\W\d_]{{2}})?[,.]? ?(\d{{4}})")


@cache
def _months(language: str) -> dict[str, int]:
    from babel import Locale

    names = Locale(language).months
    spellings = (names[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
    return {fold(name): number for months in spellings for number, name in months.items()}


@lru_cache(maxsize=2**14)
def parse(text: str, convention: str) -> date | None:
    """A convention is the order of a date's numbers, or the language of its month's name."""
    if convention in ORDERS:
        if not (match := _NUMERIC.search(text)):
            return None
        year, month, day = (int(match[convention.index(part) + 1]) for part in "ymd")
    else:
        if not (named := _named(text)):
            return None
        (day, name, year), months = named, _months(convention)
        meant = {number for each, number in months.items() if each.startswith(name)}
        month = months.get(name) or (meant.pop() if len(meant) == 1 else 0)
    try:
        return date(year if year > 99 else year + (2000 if year < CENTURY_PIVOT else 1900), month, day)
    except ValueError:
        return None


def _named(text: str) -> tuple[int, str, int] | None:
    if match := _DAY_FIRST.search(text):
        return int(match[1]), fold(match[2]), int(match[3])
    match = _MONTH_FIRST.search(text)
    return (int(match[2]), fold(match[1]), int(match[3])) if match else None


def convention(texts: Sequence[str], today: date | None = None) -> str | None:
    """The one that reads the most. Of two orders that read all, the one whose dates lie closer."""
    if mostly(map(_NUMERIC.search, texts)):
        options = list(ORDERS)
    elif mostly(map(_named, texts)):
        options = LANGUAGES.split()
    else:
        return None
    scores = {}
    for option in options:
        days = [day.toordinal() for text in texts if (day := parse(text, option))]
        if len(days) >= MOSTLY * len(texts):
            centre = today.toordinal() if today else median(days)
            scores[option] = len(days), -sum(abs(day - centre) for day in days)
            if option not in ORDERS and len(days) >= 0.97 * len(texts):
                break
    return max(scores, key=scores.__getitem__, default=None)


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    if field.shape not in (Shape.VALUE, Shape.WORDING):
        return
    today = samples[0].day
    if found := convention([each.text for each in samples if each.text], today):
        if today:
            yield flag(field, "passed", "has passed", "has not passed", found, "passed", bits=0.5)
            yield probe(
                field, "age", FEATURE_KIND_NUMBER, found, "age", subject="the age of {} in days", bits=0.5
            )
        yield probe(field, "date", FEATURE_KIND_DATE, found, "date", bits=CALENDAR_BITS)


def reader(probe: Probe) -> Reader:
    found, measure = probe.arguments
    read_date = of_text(lambda text: day.toordinal() - EPOCH if (day := parse(text, found)) else None)

    def read(content: Content) -> Cell:
        cell = read_date(content)
        if measure == "date" or cell.sight != SIGHT_SEEN:
            return cell
        if not content.day:
            return UNREAD
        age = content.day.toordinal() - EPOCH - cell.value
        return Cell(age if measure == "age" else age > 0)

    return read
