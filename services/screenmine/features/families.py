"""Finds the fields of documents that come in many layouts, where `Total` may also be `Amount due`.

Captions are of one family if they never stand on the same document and their values play the same role: the
same kind of value, as large beside the others and as prominent. An identifier is known by its first letters
instead.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from math import log
from statistics import median

from screenmine.features.anchors import FIXED_SHARE, OPTIONAL_VISITS, Visits
from screenmine.features.extractors import dates
from screenmine.features.pages import Page
from screenmine.features.slots import ACROSS_A_CARD_EMS, UNDER_COST, UNDER_EMS
from screenmine.layout.elements import WORDED
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import Spelling, label, respellings
from screenmine.v1.fields_pb2 import Family

COVERED_SHARE = 0.6
"""A family's captions are on at least this share of the documents."""
ROLE_DISTANCE = 1.0
"""Two values play different roles if one is about three times the other, as shares of the document's largest.
"""
PROMINENCE = 2
"""How much more than the size of a value its size of type says of its role."""

_AMOUNT = re.compile(r"\D{0,5}\d[\d.,' ]*[.,] ?\d\d\D{0,5}")
_COUNT = re.compile(r"[(\[]\d{1,3}[)\]]$")
_NUMBER = re.compile(r"\d{1,4}(?:[.,]\d+)? ?[^\d\s]{0,4}")
_IDENTIFIER = re.compile(r"\b([A-Z][A-Z0]{0,3})[-/#]\s?\d{3}|\b([A-Z]{2,4})\s?\d{4}")


@dataclass(eq=False)
class _Captions:
    labels: list[str]
    kind: str
    visits: set[int] = field(default_factory=set)
    roles: list[tuple[float, float]] = field(default_factory=list)

    @property
    def role(self) -> tuple[float, float]:
        return median(each[0] for each in self.roles), median(each[1] for each in self.roles)


def fit(visits: Visits) -> Iterator[tuple[Family, str]]:
    """Each family, with its most frequent caption in the screen's own words."""
    yield from _by_captions(visits)
    shown: dict[str, dict[int, str]] = defaultdict(dict)
    for number, pages in enumerate(visits):
        for page in pages:
            for index, prefix in _identifiers(page):
                caption = _caption(page, index)
                shown[prefix].setdefault(number, page.elements[caption].text if caption != NONE else "")
    for prefix, captions in sorted(shown.items()):
        if OPTIONAL_VISITS <= len(captions) <= len(visits) - OPTIONAL_VISITS:
            yield Family(prefix=prefix), Counter(captions.values()).most_common(1)[0][0].strip(" :.")


def find(page: Page, family: Family) -> int:
    if not family.labels:
        return next((index for index, prefix in _identifiers(page) if prefix == family.prefix), NONE)
    known = Spelling(family.labels)
    fitting = (
        index
        for index, caption, kind in _captioned(page)
        if kind == family.kind and known(caption) in family.labels
    )
    return next(fitting, NONE)


def _identifiers(page: Page) -> Iterator[tuple[int, str]]:
    """A list of other records has identifiers too, but many with the same letters."""
    found = [
        (index, (match[1] or match[2]).replace("0", "O"))
        for index, each in enumerate(page.elements)
        if index not in page.layout.furniture and (match := _IDENTIFIER.search(each.text))
    ]
    counts = Counter(prefix for _, prefix in found)
    return ((index, prefix) for index, prefix in found if counts[prefix] <= 2)


@lru_cache(maxsize=2**14)
def _kind(text: str) -> str:
    if not any(map(str.isdigit, text)):
        return ""
    if _COUNT.search(text):
        return "count"
    if dates.convention([text]):
        return "date"
    return "amount" if _AMOUNT.fullmatch(text) else "number" if _NUMBER.fullmatch(text) else ""


def _caption(page: Page, index: int) -> int:
    """The words before a value, or just above it, whichever are the closer for their side."""
    layout = page.layout
    if len(label(page.elements[index].text)) > 2 and _COUNT.search(page.elements[index].text):
        return index  # Such as `Attachments (2)`.
    sides = (layout.left[index], 1, ACROSS_A_CARD_EMS), (layout.above[index], UNDER_COST, UNDER_EMS)
    worded = [
        (layout.gap(at, index) * cost, at)
        for at, cost, reach in sides
        if at != NONE
        and len(layout.labels[at]) > 2
        and not (
            layout.listed[at]
            and layout.listed[index]
            and layout.listed[layout.left[at]]
            and layout.left[at] != NONE
        )
        and layout.gap(at, index) <= reach
        and not _kind(page.elements[at].text)
    ]
    return min(worded, default=(0, NONE))[1]


def _captioned(page: Page) -> list[tuple[int, str, str]]:
    """Each value that has a caption: its index, the caption's label, and its kind."""
    return [
        (index, label(page.elements[caption].text), kind)
        for index, each in enumerate(page.elements)
        if each.type in WORDED and (kind := _kind(each.text)) and (caption := _caption(page, index)) != NONE
    ]


def _by_captions(visits: Visits) -> Iterator[tuple[Family, str]]:
    found = [[(page, *each) for page in pages for each in _captioned(page)] for pages in visits]
    meant = respellings(Counter(key for values in found for _, _, key, _ in values))
    groups: dict[tuple[str, str], _Captions] = {}
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for number, values in enumerate(found):
        sizes = [_size(page.elements[at].text) * (kind != "date") for page, at, _, kind in values]
        for (page, index, key, kind), size in zip(values, sizes, strict=True):
            largest = max(other for other, each in zip(sizes, values, strict=True) if each[3] == kind)
            key = meant.get(key, key)
            captions = groups.setdefault((key, kind), _Captions([key], kind))
            captions.visits.add(number)
            captions.roles.append(
                (log((size + 1) / (largest + 1)), log(max(page.layout.sizes[index] / page.layout.em, 0.1)))
            )
            words[key][page.elements[_caption(page, index)].text.split("(")[0].strip(" :.")] += 1
    for each in groups.values():
        if each.kind == "count" and len(each.visits) >= COVERED_SHARE * len(visits):
            yield Family(labels=each.labels, kind=each.kind), words[each.labels[0]].most_common(1)[0][0]
    for family in _joined(
        [each for each in groups.values() if 1 < len(each.visits) < FIXED_SHARE * len(visits)]
    ):
        if len(family.labels) > 1 and len(family.visits) >= COVERED_SHARE * len(visits):
            commonest = max(family.labels, key=lambda key: words[key].total())
            yield (
                Family(labels=sorted(family.labels), kind=family.kind),
                words[commonest].most_common(1)[0][0],
            )


def _size(text: str) -> int:
    """In its smallest unit, whatever marks its decimals."""
    return int("".join(filter(str.isdecimal, text))[:15] or 0)


def _joined(groups: Sequence[_Captions]) -> list[_Captions]:
    """Joins the most alike first."""
    roles = {each: each.role for each in groups}

    def distance(pair: tuple[_Captions, _Captions]) -> float:
        (size, height), (other_size, other_height) = roles[pair[0]], roles[pair[1]]
        return abs(size - other_size) + PROMINENCE * abs(height - other_height)

    family = {each: each for each in groups}
    pairs = [
        pair
        for pair in combinations(groups, 2)
        if pair[0].kind == pair[1].kind and distance(pair) <= ROLE_DISTANCE
    ]
    for a, b in sorted(pairs, key=distance):
        first, second = family[a], family[b]
        if first.visits.isdisjoint(second.visits):
            first.labels += second.labels
            first.visits |= second.visits
            family = {each: first if other is second else other for each, other in family.items()}
    return list(dict.fromkeys(family.values()))
