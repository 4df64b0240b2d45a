"""Learns a screen's own wording from its screenshots."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import median, mode

import numpy as np
from numpy.typing import NDArray

from screenmine.features.extractors import dates
from screenmine.features.pages import Page, Wording
from screenmine.layout.geometry import LIST_ROWS, NONE, TABLE_COLUMNS
from screenmine.layout.heads import is_filter_row
from screenmine.layout.labels import is_garbled, respellings
from screenmine.v1.fields_pb2 import Anchor, Place
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_BUTTON

FIXED_SHARE = 0.88
"""A label on this share of the visits is on all of them, but for OCR and for what covers it."""
SCROLLED_SHARE = 0.25
"""The heads of a long table are in sight on at least this share of the visits."""
OPTIONAL_SHARE, OPTIONAL_VISITS = 0.06, 3
"""A label that recurs this often, and is no field's value, is optional wording, such as a banner."""
LONG_LETTERS = 12
"""Two spellings of so long a label are one anchor even if both are frequent: greyed-out text is misread."""
FOLLOWING_COST = 3
MOST_TWINS = 6
WORD_SHARE = 0.35
"""A word of an anchor that is rarer than this is its data, such as a number, and no misreading."""
STEADY_SHARE = 0.8
DATE_START = len("September 1")

_MEASURE = re.compile(r"\W?\d[\d.,' ]*[^\W\d]+\W?|[A-Z]{3} ?\d[\d.,' ]*")

type Visits = Sequence[Sequence[Page]]
type Sightings = dict[Page, list[int]]


def fixed_anchors(visits: Visits) -> list[Anchor]:
    seen = _sightings(visits, lambda page, at: not (at in page.layout.furniture or _is_measure(page, at)))
    listing = _always_lists([page for pages in visits for page in pages])

    def is_fixed(count: int, sightings: Sightings) -> bool:
        headed = sum(any(line.intersection(at) for line in page.heads) for page, at in sightings.items())
        if 2 * headed > len(sightings):
            return count >= (SCROLLED_SHARE if listing else FIXED_SHARE) * len(visits)
        return count >= FIXED_SHARE * len(visits) and not (_is_entry(sightings) or _is_filter(sightings))

    found = {key: each for key, (count, each) in seen.items() if is_fixed(count, each) and _steady(each)}
    return _extended([], found, visits, optional=False)


def _is_measure(page: Page, index: int) -> bool:
    """Whether it is a value with its unit, such as `45 kg`, which has the same letters in every case."""
    before = page.layout.left[index]
    return bool(
        _MEASURE.fullmatch(page.elements[index].text) and before != NONE and page.layout.labels[before]
    )


def _always_lists(pages: Collection[Page]) -> bool:
    """Whether a long table is always in sight. A short one may be missing, which can decide."""
    long = sum(sum(page.layout.listed) >= LIST_ROWS * TABLE_COLUMNS for page in pages)
    return long >= FIXED_SHARE * len(pages)


def with_optional_anchors(
    anchors: list[Anchor], visits: Visits, taken: Mapping[Page, set[int]]
) -> list[Anchor]:
    """`taken` holds the elements that are known to be values."""

    def loose(page: Page, index: int) -> bool:
        return not (
            index in taken[page]
            or index in page.anchor_of
            or index in page.hints
            or page.layout.listed[index]
        )

    known = {anchor.label for anchor in anchors}
    found = {
        key: sightings
        for key, (count, sightings) in _sightings(visits, loose).items()
        if count >= max(OPTIONAL_VISITS, OPTIONAL_SHARE * len(visits))
        and key not in known
        and len(key) > 2
        and mode(map(len, sightings.values())) == 1
    }
    legible = {
        key: sightings
        for key, sightings in found.items()
        if not any(_misreads(key, sightings, other, theirs) for other, theirs in found.items())
    }
    return _extended(anchors, legible, visits, optional=True)


def _misreads(key: str, sightings: Sightings, other: str, theirs: Sightings) -> bool:
    """Whether a button's label is another's that lost letters, and so is never seen beside it."""
    page, (index, *_) = next(iter(sightings.items()))
    shorter = page.elements[index].type == ELEMENT_TYPE_BUTTON and (len(key), len(sightings)) < (
        len(other),
        len(theirs),
    )
    return shorter and is_garbled(key, other) and sightings.keys().isdisjoint(theirs)


def _align(anchors: Sequence[Anchor], visits: Visits) -> None:
    sought = Wording(anchors)
    for pages in visits:
        for page in pages:
            page.align(sought)


def wording(anchor: int, pages: Sequence[Page]) -> str:
    """How an anchor reads, without the words that change."""
    texts = [page.elements[page.found[anchor]].text for page in pages if page.found[anchor] != NONE]
    counts = Counter(word for text in texts for word in set(text.split()))
    steady = [word for word in mode(texts or [""]).split() if counts[word] >= WORD_SHARE * len(texts)]
    return " ".join(steady).strip(" :*.…")


def _sightings(visits: Visits, eligible: Callable[[Page, int], bool]) -> dict[str, tuple[int, Sightings]]:
    """For each label: on how many visits it is seen, and as which elements."""
    counts = Counter(key for pages in visits for page in pages for key in page.layout.labels)
    meant = respellings(counts) | respellings(
        Counter({key: n for key, n in counts.items() if len(key) >= LONG_LETTERS}), rarity=1
    )
    where: dict[str, Sightings] = defaultdict(dict)
    visited: Counter[str] = Counter()
    for pages in visits:
        keys = set()
        for page in pages:
            for index, key in enumerate(page.layout.labels):
                if len(key) > 1 and eligible(page, index) and not _is_date(page.elements[index].text):
                    if meant.get(key, key) not in page.layout.labels:
                        key = meant[key]
                    keys.add(key)
                    where[key].setdefault(page, []).append(index)
        visited.update(keys)
    return {key: (visited[key], sightings) for key, sightings in where.items()}


@lru_cache(maxsize=2**14)
def _is_date(text: str) -> bool:
    """One that starts with its day or its month is a value, though its letters recur."""
    return any(map(str.isdigit, text[:DATE_START])) and bool(dates.convention([text]))


def _steady(sightings: Sightings) -> bool:
    """Wording stands on the screen a fixed number of times, and a value in a column does not."""
    times, count = Counter(map(len, sightings.values())).most_common(1)[0]
    return times == 1 or (times <= MOST_TWINS and count >= STEADY_SHARE * len(sightings))


def _is_filter(sightings: Sightings) -> bool:
    page, twins = next(iter(sightings.items()))
    return is_filter_row(page.layout, twins) and all(page.layout.are_level(twins[0], at) for at in twins)


def _is_entry(sightings: Sightings) -> bool:
    """An entry of a list moves about, or stays for good beside other entries that never change either."""
    listed = [(page, at) for page, at in sightings.items() if all(page.layout.listed[index] for index in at)]
    if 2 * len(listed) <= len(sightings):
        return False
    above = Counter(page.layout.labels[page.layout.above[at[0]]] for page, at in listed if len(at) == 1)
    beside = Counter(_entry_beside(page, at[0]) for page, at in listed)
    del beside[""]
    steady = STEADY_SHARE * len(listed)
    return max(above.values(), default=0) < steady or max(beside.values(), default=0) >= steady


def _entry_beside(page: Page, index: int) -> str:
    layout = page.layout
    beside = layout.right[index] if layout.right[index] != NONE else layout.left[index]
    return page.elements[beside].text if beside != NONE and layout.listed[beside] else ""


def _extended(
    anchors: list[Anchor], found: Mapping[str, Sightings], visits: Visits, optional: bool
) -> list[Anchor]:
    """Adds anchors for these labels, each placed by the nearest fixed anchor that has no twin."""
    examples = [
        (key, page, index) for key, sightings in found.items() for page, index in _examples(sightings)
    ]
    twins = Counter(key for key, _, _ in examples)
    added = []
    for key, example, index in examples:
        sightings = found[key] if twins[key] == 1 else {example: [index]}
        width = median(
            float(page.layout.boxes[at[0], 2] - page.layout.boxes[at[0], 0]) / page.em
            for page, at in sightings.items()
        )
        added.append(Anchor(label=key, width=max(width, 0.1), optional=optional, twin=twins[key] > 1))
    sought = Wording(anchors := [*anchors, *added])
    for page in {page for _, page, _ in examples}:
        page.align(sought)
    for anchor, (_, page, index) in zip(added, examples, strict=True):
        if sure := [at for at in sorted(page.fixed - {index}) if not sought.twins[page.anchor_of[at]]]:
            number = page.anchor_of[sure[remoteness(page, [index], sure).argmin()]]
            anchor.place.CopyFrom(
                Place(anchor=number, box=page.offsets(number, page.elements[index].box), worded=True)
            )
    _align(anchors, visits)
    return anchors


def _examples(sightings: Sightings) -> Iterator[tuple[Page, int]]:
    usual = mode(map(len, sightings.values()))
    page, indices = next((page, at) for page, at in sightings.items() if len(at) == usual)
    return ((page, index) for index in indices)


def remoteness(page: Page, elements: list[int], anchors: list[int]) -> NDArray[np.float32]:
    """From each element to each anchor. An element moves with what precedes it, rather than what follows."""
    own, theirs = page.layout.boxes[elements, None], page.layout.boxes[anchors]
    gaps = np.maximum(own[..., :2] - theirs[:, 2:], theirs[:, :2] - own[..., 2:]).clip(0)
    follows = (theirs[:, :2] > own[..., 2:]).any(-1) & (theirs[:, 3] > own[..., 1])
    return np.asarray((np.linalg.norm(gaps, axis=-1) / page.em + 1) * np.where(follows, FOLLOWING_COST, 1))
