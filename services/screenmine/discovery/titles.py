"""Tells the wording of windows' titles from their data, as in `Anna Berg - Customer - CRM`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from screenmine.layout.labels import label

MOST_WORDINGS = 4
"""Where more texts than this take turns in one part of otherwise equal titles, they are data."""

_SEPARATOR = re.compile(r" [-–—|·‹›<>»/:] |: |/")
_DATA = re.compile(r"\S*[@\d]\S*")


def parts_of(title: str) -> tuple[str, ...]:
    """Without the words that hold a number or an address."""
    return tuple(" ".join(_DATA.sub("", part).split()) for part in _SEPARATOR.split(title))


def wordings(titles: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The parts of each title that are no data."""
    counts = Counter(titles)
    split = {title: parts_of(title) for title in counts}
    rivals: dict[tuple[int, tuple[str, ...]], Counter[str]] = defaultdict(Counter)
    for title, count in counts.items():
        for at, part in enumerate(parts := split[title]):
            rivals[at, parts[:at] + parts[at + 1 :]][part] += count

    def is_wording(parts: tuple[str, ...], at: int) -> bool:
        alike = rivals[at, parts[:at] + parts[at + 1 :]]
        # Among data, wording stands out by how often it comes.
        return len(alike) <= MOST_WORDINGS or alike[parts[at]] > alike.total() / (2 * MOST_WORDINGS) > 1

    return {
        title: tuple(part for at, part in enumerate(parts) if label(part) and is_wording(parts, at))
        for title, parts in split.items()
    }
