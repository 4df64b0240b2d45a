"""A screenshot as the steps see it, when they are learnt and when they are taken."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from screenmine.layout import Box, Element, Layout
from screenmine.layout.elements import LABELLED, WORDED, centre, elements_of
from screenmine.layout.labels import fold
from screenmine.layout.templates import checksum
from screenmine.v1.screen_pb2 import Screen

LEVEL_EMS = 0.7
"""Elements whose middles are no farther apart than this stand in one line."""
STATUS_BAR = 0.9
"""Below this share of a screenshot's height, text may be a hint about the pointer or about loading."""

type Point = tuple[float, float]


class Sight:
    def __init__(self, screen: Screen, uncovered: Element | None = None) -> None:
        """`uncovered` takes the place of what a drawn pointer has garbled."""
        self.screen, self._uncovered = screen, uncovered

    @cached_property
    def layout(self) -> Layout:
        elements = elements_of(self.screen)
        if clear := self._uncovered:
            elements = [each for each in elements if not overlap(each.box, clear.box)]
            elements.append(clear)
        return Layout(elements, height=self.screen.height)

    @property
    def em(self) -> float:
        return self.layout.em

    @cached_property
    def elements(self) -> list[Element]:
        """Those of the application, without the browser's bars and the task bar."""
        return [each for at, each in enumerate(self.layout.elements) if at not in self.layout.furniture]

    @cached_property
    def labelled(self) -> dict[int, list[Element]]:
        """The application's texts and buttons, by the checksums of their labels."""
        found: dict[int, list[Element]] = {}
        for at, key in enumerate(self.layout.labels):
            if len(key) > 1 and at not in self.layout.furniture:
                found.setdefault(checksum(key), []).append(self.layout.elements[at])
        return found

    @cached_property
    def words(self) -> set[str]:
        """Those outside lists, which show other records too."""
        pairs = zip(self.layout.elements, self.layout.listed, strict=True)
        return words_of(each.text for each, listed in pairs if not (listed and each.type in LABELLED))

    @cached_property
    def content(self) -> set[tuple[str, bool]]:
        """Each text, and whether it is enabled."""
        shown = (each for each in self.elements if each.box[1] < STATUS_BAR * self.screen.height)
        return {(fold(each.text), each.enabled) for each in shown if each.text}

    def new_since(self, before: Sight) -> list[Element]:
        """The texts that did not stand in their places then."""
        old: dict[str, list[Box]] = {}
        for each in before.elements:
            old.setdefault(fold(each.text), []).append(each.box)
        texts = (each for each in self.elements if fold(each.text))
        return [
            each for each in texts if not any(overlap(box, each.box) for box in old.get(fold(each.text), ()))
        ]

    def line(self, y: float) -> list[Element]:
        """The elements at one height, from the left."""
        level = self.layout.between(y - LEVEL_EMS * self.em, y + LEVEL_EMS * self.em)
        return sorted((self.layout.elements[at] for _, at in level), key=lambda each: each.box)

    def text_at(self, point: Point) -> Element | None:
        """What the field at a point holds. A field whose frame is not detected shows only as its text."""
        line = [
            each for each in self.line(point[1]) if each.type in WORDED and each.box[0] <= point[0] + self.em
        ]
        return max(line, key=lambda each: (each.box[2] >= point[0], each.box[0]), default=None)


def words_of(texts: Iterable[str]) -> set[str]:
    return {key for text in texts for word in text.split() if len(key := fold(word)) > 1}


def overlap(a: Box, b: Box) -> bool:
    """Whether the middle of either lies in the other."""
    return any(
        box[0] <= x <= box[2] and box[1] <= y <= box[3] for box, (x, y) in ((a, centre(b)), (b, centre(a)))
    )


def distinct(elements: Sequence[Element]) -> Iterator[Element]:
    """Leaves out the second of two boxes round one thing."""
    for at, each in enumerate(elements):
        if not any(overlap(each.box, other.box) for other in elements[:at]):
            yield each


def lowest[T: float](values: Iterable[T], share: float = 0.1) -> T:
    """The least, but for the share that may be misread or a slip."""
    ordered = sorted(values)
    return ordered[int(share * len(ordered))]
