"""Decides what a picture that is passed on may show. Whatever is not named here is covered."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import mean

from screenmine.layout import Box, Element
from screenmine.layout.elements import (
    INPUTS,
    LABELLED,
    LINES,
    SWITCHES,
    WORDED,
    distance,
    elements_of,
    pointer,
)
from screenmine.layout.labels import fold
from screenmine.report.covering import Excerpt
from screenmine.report.findings import Findings
from screenmine.report.rulebook import OTHER
from screenmine.v1 import screen_pb2 as pb
from screenmine.v1.decision_pb2 import Evidence
from screenmine.v1.table_pb2 import Feature, FeatureKind

USED_SHARE, USED_CASES = 0.5, 3
"""What is clicked in this share of a screen's cases, and in so many, is a control and not a case's record."""

SAMPLED_CASES = 40
"""So many of a screen's cases tell which controls are used on it."""

SYMBOL_CASES = 2
"""An icon that looks the same in so many other cases of the evidence is a symbol, and no face."""

LOOK_TOLERANCE = 14
"""The mean difference of two looks, in levels of 255, that JPEG and a shifted box can account for."""

NAME_LETTERS = 3
"""Shorter parts of an operator's name are initials, or words such as `de` that captions have too."""

TESTED_SHARE = 0.5
"""How much of an element a mark must take in for the element to count as tested."""

_ADDRESS = re.compile(r"@|\w\.[a-z]{2,}\b")
"""An e-mail address, also one whose @ was misread."""
_LONG_NUMBER = re.compile(r"\d(?:[\s().,'/:-]{0,2}\d){6,}")
_AMOUNT_OR_DATE = re.compile(
    r"[1-9]\d{0,2}([\s.,']\d{3}){0,3}[.,]\d\d|[1-9]\d{0,8}[.,]\d\d|[1-9]\d{0,2}(,\d{3}){2}|[1-9]\d?(\.\d{3}){2}"
    r"|(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(,? \d\d?:\d\d(:\d\d)?)?"
)
_SPELT_DATE = re.compile(r"(\b\d\d?\.? [^\W\d]+\.?|[^\W\d]+\.? \d\d?,) \d{4}\b")
_QUANTITIES = (FeatureKind.FEATURE_KIND_NUMBER, FeatureKind.FEATURE_KIND_DATE)


def is_sensitive(text: str) -> bool:
    """Whether the text may hold an e-mail address, or a phone, card or account number."""
    numbers = (number[0] for number in _LONG_NUMBER.finditer(text))
    return bool(_ADDRESS.search(text)) or not all(map(_AMOUNT_OR_DATE.fullmatch, numbers))


def may_name_someone(text: str) -> bool:
    """Whether a word after the first has a capital, as in `Ada Lund` and `Hello, Ada`."""
    return any(word[0].isupper() for word in re.findall(r"[^\W\d_]+", text)[1:])


def words_in(*texts: str) -> list[str]:
    """The runs of letters, folded."""
    return [fold(word) for text in texts for word in re.findall(r"[^\W\d_]+", text)]


class Censor:
    """Picks what may be seen of a screenshot: its heading, the controls that are used, and what is tested.

    That a text never changes does not make it safe: nor does the operator's name, or a page of customers.
    """

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._operators = {word for word in words_in(*findings.operators) if len(word) >= NAME_LETTERS}
        self._wording: dict[int, list[Excerpt]] = {}

    def wording(self, row: int) -> list[Excerpt]:
        """The screen's heading, and the labels of the controls that are used on it."""
        if row not in self._wording:
            labels, regions = self._labels[self._findings.activity_at(row).id], self.regions(row)
            controls = [Excerpt(one, (True,)) for one in self._texts(row) if fold(one.text) in labels]
            self._wording[row] = [
                one
                for one in (*self._heading(row), *controls)
                if not any(_shared(one.element.box, region) for region in regions)
            ]
        return self._wording[row]

    def target(self, row: int) -> str:
        """The label of the control that an event is on, if that may be seen."""
        label = self._clicked(row)
        return label.text if label and Excerpt(label, (True,)) in self.wording(row) else ""

    def tested(
        self, row: int, box: Box, feature: Feature, evidence: Sequence[Evidence] = ()
    ) -> list[Excerpt]:
        """What the feature tests of the elements under a mark. The `evidence` tells a symbol from a face."""
        marked = self._marked(row, box)
        alike = Counter(one.type in WORDED for one in marked)
        others = [
            one for mark in evidence if mark.row != row for one in self._marked(mark.row, as_box(mark.box))
        ]
        excerpts = (
            Excerpt(one, (True,))
            if len(marked) == 1 and sum(_same_icon(one, other) for other in others) >= SYMBOL_CASES
            else _excerpt(feature, one, alone=alike[one.type in WORDED] == 1)
            for one in marked
            if not is_sensitive(one.text)
        )
        return [one for one in excerpts if any(one.words) and not one.element.unread]

    def caption(self, row: int, box: Box, feature: Feature) -> Element | None:
        """The caption nearest to a mark, of those by which the rules name the feature anyway."""
        names = [words for source in feature.sources if (words := words_in(source.caption))]
        digits = {digit for source in feature.sources for digit in source.caption if digit.isdigit()}
        captions = [
            one
            for one in elements_of(self._findings.screens[row])
            if words_in(one.text) in names and all(each in digits for each in one.text if each.isdigit())
            if not is_sensitive(one.text)
        ]
        return min(captions, key=lambda one: distance(one.box, box[:2]), default=None)

    def regions(self, row: int) -> list[Box]:
        """What the analyst asked to have covered. A cover whose screen is not found holds on every screen."""
        names = self._names_of_relatives[self._findings.activity_at(row).id]
        known = set().union(*self._names_of_relatives.values())
        covers = self._findings.corrections.cover
        boxes = [one.box for one in covers if one.activity in names or one.activity not in known]
        boxes += [one.box for one in self._findings.corrections.changes if one.kind == "cover"]
        return [as_box(box) for box in boxes if len(box) == 4]

    @cached_property
    def _names_of_relatives(self) -> dict[str, set[str]]:
        """For each activity, its own names and those of the activities that it was split from."""
        names = {one.id: {one.name, *one.found_as} for one in self._findings.activities.values()}
        for half in (one for one in self._findings.activities.values() if one.shows):
            for other in self._findings.activities.values():
                if other.templates == half.templates:
                    names[half.id] |= names[other.id]
        return names

    def _marked(self, row: int, box: Box) -> list[Element]:
        elements = elements_of(self._findings.screens[row])
        return [one for one in elements if _shared(one.box, box) > TESTED_SHARE * _area(one.box)]

    def _texts(self, row: int) -> list[Element]:
        elements = elements_of(self._findings.screens[row])
        return [one for one in elements if one.type in LABELLED and fold(one.text) and not one.unread]

    def _heading(self, row: int) -> list[Excerpt]:
        """The text that the activity is named after, less the words that are not in the name."""
        activity = self._findings.activity_at(row)
        offers = []
        for name in (activity.name, *activity.found_as):
            said = set(map(fold, name.split())) - {""}
            for one in self._texts(row):
                words = [fold(word) for word in one.text.split()]
                if 2 * (hits := len(said.intersection(words))) > len(said):
                    shown = (True,) if said >= set(words) - {""} else tuple(word in said for word in words)
                    offers.append(((hits, one.box[3] - one.box[1]), Excerpt(one, shown)))
        return [max(offers, key=lambda offer: offer[0])[1]] if offers else []

    @cached_property
    def _labels(self) -> dict[str, set[str]]:
        """For each activity, the labels of its controls, folded. A name that is passed on is no secret."""
        process = self._findings.discovery.process
        names = {fold(one.name) for one in process.activities if not one.aside}
        labels: dict[str, set[str]] = defaultdict(set)
        for activity, cases in self._samples.items():
            for one in self._used(cases):
                if fold(one.text) in names or self._is_wording(one, activity):
                    labels[activity].add(fold(one.text))
        for point in process.decision_points:
            labels[point.activity].update(fold(branch.name) for branch in point.branches)
        return labels

    @cached_property
    def _samples(self) -> dict[str, list[list[int]]]:
        """For each activity, its events with a screenshot in some cases across the recording."""
        rows: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row, (case, visit) in self._findings.visits.items():
            if row in self._findings.screens:
                rows[visit.activity][case.id].append(row)
        return {name: [*of.values()][:: len(of) // SAMPLED_CASES + 1] for name, of in rows.items()}

    def _used(self, cases: Sequence[Sequence[int]]) -> Iterator[Element]:
        """One example of each label that is clicked in many of the cases."""
        clicked = [{fold(one.text): one for row in rows if (one := self._clicked(row))} for rows in cases]
        examples = {label: one for labels in clicked for label, one in labels.items()}
        for label, count in Counter(label for labels in clicked for label in labels).items():
            if count >= max(USED_CASES, USED_SHARE * len(cases)):
                yield examples[label]

    def _clicked(self, row: int) -> Element | None:
        """The button or the text under the pointer, or the caption of the input or switch that is there."""
        if not (point := pointer(self._findings.log.events[row])):
            return None
        elements = elements_of(self._findings.screens[row])
        under = (one for one in elements if one.type in WORDED | SWITCHES and not distance(one.box, point))
        target = min(under, key=lambda one: _area(one.box), default=None)
        if target is None or target.type in LABELLED:
            return target
        left, top, right, bottom = target.box
        level = [one for one in self._texts(row) if top <= (one.box[1] + one.box[3]) / 2 <= bottom]
        if target.type in SWITCHES:
            return min((one for one in level if one.box[0] > left), key=lambda one: one.box[0], default=None)
        return max((one for one in level if one.box[2] < right), key=lambda one: one.box[2], default=None)

    def _is_wording(self, label: Element, activity: str) -> bool:
        """The operator's own menu is clicked in every case too. Two signs of it are one too many."""
        text = label.text
        if (
            is_sensitive(text)
            or any(map(str.isdigit, text))
            or not self._operators.isdisjoint(words_in(text))
        ):
            return False
        elsewhere = (cases[0][0] for other, cases in self._samples.items() if other != activity)
        is_on_other_screens = any(
            fold(one.text) == fold(text) and _shared(one.box, label.box)
            for row in elsewhere
            for one in self._texts(row)
        )
        return (label.type != pb.ELEMENT_TYPE_BUTTON) + may_name_someone(text) + is_on_other_screens < 2


def as_box(edges: Sequence[int]) -> Box:
    left, top, right, bottom = edges
    return left, top, right, bottom


def _excerpt(feature: Feature, element: Element, alone: bool) -> Excerpt:
    """As much of the element as tells no more than the feature's value does.

    An element that is not `alone` under its mark is being counted, not read.
    """
    is_category = feature.kind == FeatureKind.FEATURE_KIND_CATEGORY
    if element.type not in WORDED:
        # A picture or an icon may be a face, which only a rule on its look has a reason to show.
        is_picture = element.type in (pb.ELEMENT_TYPE_IMAGE, pb.ELEMENT_TYPE_ICON)
        return Excerpt(element, (alone and is_category if is_picture else True,))
    if not element.text or feature.presence:
        # An input that was read as empty may hold text that was overlooked.
        return Excerpt(element, (not element.text and element.type not in LINES | INPUTS,))
    values = [name for name in feature.categories if name != OTHER]
    if fold(element.text) in map(fold, values):
        return Excerpt(element, (True,))
    said = {*words_in(feature.subject, feature.when_true, feature.when_false, *values)}
    # An amount may have its currency, and a date its month.
    is_quantity = (
        feature.kind in _QUANTITIES or feature.HasField("comparison") or _SPELT_DATE.search(element.text)
    )
    unsaid = {*words_in(element.text)} - said
    if alone and not is_category and any(map(str.isdigit, element.text)) and len(unsaid) <= bool(is_quantity):
        return Excerpt(element, (True,))
    words = ((word, words_in(word)) for word in element.text.split())
    return Excerpt(
        element,
        tuple(
            bool(letters) and said >= {*letters} and not any(map(str.isdigit, word))
            for word, letters in words
        ),
    )


def _same_icon(one: Element, other: Element) -> bool:
    if not (one.type == other.type == pb.ELEMENT_TYPE_ICON and one.look and other.look):
        return False
    return mean(abs(a - b) for a, b in zip(one.look, other.look, strict=True)) <= LOOK_TOLERANCE


def _area(box: Box) -> int:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def _shared(one: Box, other: Box) -> int:
    return _area((max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])))
