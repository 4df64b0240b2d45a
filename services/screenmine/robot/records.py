"""Tells whether two rows of a list are one record, though a cell has changed or is misread."""

from rapidfuzz import fuzz

from screenmine.layout.labels import fold, label
from screenmine.steps.sights import words_of

SAME_NUMBERS = 0.75
"""Two rows of one record share so many of their numbers. With up to three, that is all of them."""
SAME_LETTERS, SAME_LETTERS_ALONE = 70, 93
"""In percent, how alike their letters are: where the numbers agree, and where there are none."""


def is_same(record: str, row: str) -> bool:
    """In doubt it is: to skip a record costs little, and to do one twice much."""
    numbers = {word for word in map(fold, record.split()) if any(map(str.isdigit, word))}
    if not numbers:
        return fuzz.partial_ratio(label(record), label(row)) >= SAME_LETTERS_ALONE
    shared = len(numbers.intersection(map(fold, row.split())))
    is_alike = not label(record) or fuzz.partial_ratio(label(record), label(row)) >= SAME_LETTERS
    return shared >= SAME_NUMBERS * len(numbers) and is_alike


def share_shown(record: str, words: set[str]) -> float:
    own = words_of([record])
    return len(own & words) / max(len(own), 1)
