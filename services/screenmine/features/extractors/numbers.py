"""Amounts, read in the screen's own convention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from math import log2
from statistics import mode

from screenmine.features.extractors import dates
from screenmine.features.extractors.probes import BLANK, UNREAD, Cell, Reader, mostly, of_text, probe
from screenmine.features.fields import Content, Field, Shape
from screenmine.layout.labels import label
from screenmine.v1.fields_pb2 import Probe
from screenmine.v1.table_pb2 import FEATURE_KIND_NUMBER

IDENTIFIER_DIGITS = 5
"""Bare numbers of one length, and at least this one, name things rather than measure them."""
MOST_UNITS = 3
"""The letters round an amount are a unit or a currency, of which a field has few."""
MOST_NUMBERS, MOST_DIGITS = 2, 30
TOTALS = {"highest": "the highest in {}", "lowest": "the lowest in {}", "sum": "the sum of {}"}
TOTAL_BITS = log2(len(TOTALS))

_NUMBER = re.compile(r"\d{1,3}(?:[ \u00a0\u202f'’]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,] ?\d+)*")
_CODE = re.compile(r"\d[-/:]\d|[#*] ?\d|[^\W\d][-/]?\d+(?![.,'’\d])")
"""A time, a phone number or a reference such as `A-17`. With decimals, as in `EUR17.50`, it is an amount."""
_MINUS = re.compile(r"(?:(?:^|\s)[-−](?:[^\d\s]{1,4}\s?)?|[-−]|^[-−]\s)$")
_FRACTION = re.compile(r"([.,]) ?(\d+)$")


@lru_cache(maxsize=2**14)
def _found(text: str) -> tuple[tuple[str, bool], ...]:
    """The digits and separators of each number in a text, and whether it is negative."""
    found = []
    for match in () if _CODE.search(text) else _NUMBER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        bracketed = before.startswith("(") and after.endswith(")") and not label(before)
        found.append((match[0], bracketed or after.strip() in ("-", "−") or bool(_MINUS.search(before))))
    return tuple(found)


def _decimals(digits: str, point: str) -> int:
    """Only three last digits need the convention, so a comma that is misread as a dot does no harm."""
    if not (last := _FRACTION.search(digits)):
        return 0
    return len(last[2]) if len(last[2]) != 3 or last[1] == point else 0


def parse(text: str, point: str = ".", decimals: int | None = None, rank: int = 0) -> float | None:
    """A number was misread if it has other decimals than its field always has, or reads `082.42`."""
    if rank >= len(found := _found(text)):
        return None
    digits, negative = found[rank]
    places = _decimals(digits, point)
    if decimals not in (None, places) or len(digits) > MOST_DIGITS or (places and re.match(r"0\d", digits)):
        return None
    return float(f"{'-' * negative}{re.sub(r'[^0-9]', '', digits) or 0}e-{places}")


def decimal_point(numbers: Sequence[str]) -> str:
    """The one that the numbers show. Where all are like `1.234`, the mark is taken to group thousands."""
    votes: Counter[str] = Counter()
    for digits in numbers:
        if last := _FRACTION.search(digits):
            other = ",."[last[1] == ","]
            whole = digits[: last.start()]
            decimal = (
                len(last[2]) != 3 or other in whole or whole == "0" or (len(whole) > 3 and whole.isdigit())
            )
            votes[last[1] if decimal else other] += 10 if decimal else 1
    return max(votes, key=votes.__getitem__, default=".")


def quantities(texts: Sequence[str]) -> Iterator[tuple[int, str, int | None]]:
    """For each number in the texts: its rank, its decimal point, and its decimals if they are fixed."""
    texts = [text for text in texts if text.strip("-–—")]
    count = mode([len(_found(text)) for text in texts] or [0])
    units = {unit for unit, _ in Counter(map(label, texts)).most_common(MOST_UNITS)}
    if count > MOST_NUMBERS or not mostly(
        len(_found(text)) == count and label(text) in units for text in texts
    ):
        return
    if count and (dates.convention(texts) or (count > 1 and not all(units))):
        return
    for rank in range(count):
        numbers = [found[rank][0] for text in texts if len(found := _found(text)) == count]
        length = mode(map(len, numbers))
        padded = (
            sum(len(each) > 1 and each[0] == "0" and each[1].isdigit() for each in numbers)
            > len(numbers) / 20
        )
        if not padded and not mostly(
            each.isdigit() and len(each) == length >= IDENTIFIER_DIGITS for each in numbers
        ):
            point = decimal_point(numbers)
            places, times = Counter(_decimals(each, point) for each in numbers).most_common(1)[0]
            yield rank, point, places if places and times >= 0.9 * len(numbers) else None


def fit(field: Field, samples: Sequence[Content]) -> Iterator[Probe]:
    if field.shape in (Shape.VALUE, Shape.WORDING):
        for rank, point, decimals in quantities([each.text for each in samples]):
            name = f"number-{rank + 1}" if rank else "number"
            subject = (
                "the second number in {}"
                if rank
                else "{}"
                if field.shape is Shape.VALUE
                else "the number in {}"
            )
            arguments = point, str(decimals or ""), str(rank)
            yield probe(field, name, FEATURE_KIND_NUMBER, *arguments, subject=subject, bits=rank)
    elif field.shape is Shape.COLUMN:
        cells = [cell.text for each in samples for cell in each.elements]
        for rank, point, decimals in islice(quantities(cells), 1):
            for name, words in TOTALS.items():
                arguments = point, str(decimals or ""), str(rank)
                yield probe(
                    field, name, FEATURE_KIND_NUMBER, *arguments, name, subject=words, bits=TOTAL_BITS
                )


def reader(probe: Probe) -> Reader:
    point, decimals, rank, *total = probe.arguments
    number = partial(parse, point=point, decimals=int(decimals) if decimals else None, rank=int(rank))
    read_one = of_text(number)
    if not total:
        return lambda content: read_one(content) if content.unread or content.text.strip("-–—") else BLANK

    def read_column(content: Content) -> Cell:
        cells = [each for each in content.elements if each.text or each.unread]
        values = [(value, each.box) for each in cells if (value := number(each.text)) is not None]
        if len(values) < len(cells) or not values:
            return UNREAD if cells else BLANK
        if total == ["sum"]:
            return Cell(round(sum(value for value, _ in values), 6))
        value, box = max(values) if total == ["highest"] else min(values)
        return Cell(value, box=box)

    return read_column
