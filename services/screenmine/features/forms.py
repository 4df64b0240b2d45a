"""Learns where an activity's fields are, and what to call them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log2

from screenmine.features import anchors, choices, families, grids, slots, spots
from screenmine.features.extractors.parts import extension
from screenmine.features.extractors.probes import mostly
from screenmine.features.fields import Content, Field, Shape
from screenmine.features.pages import Page
from screenmine.layout.elements import SWITCHES, noun
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import slug, unique
from screenmine.v1.fields_pb2 import Form, Place
from screenmine.v1.screen_pb2 import ELEMENT_TYPE_UNSPECIFIED, ElementType
from screenmine.v1.table_pb2 import Source

# How much less likely than a captioned field each kind is to decide anything, in bits.
UNCAPTIONED_BITS = 1.5
NUMBERED_CELL_BITS = 5
COLUMN_BITS = 2
CAPTION_LINES_EMS = 3.5
"""A text that starts this far under the top of a caption belongs to it."""
SELDOM_SHARE = 0.2
PICKED_SHARE = 0.5
"""From a table that is clicked on this share of the visits the operator picks a row, and reads no other."""


def learn(form: Form, visits: anchors.Visits) -> dict[str, str]:
    """Fills in how the form finds its fields, and gives the caption of each choice and family."""
    pages = [page for each in visits for page in each]
    fixed = anchors.fixed_anchors(visits)
    form.grids.extend(grids.fit(pages))
    cells = {page: grids.cells(page, form.grids) for page in pages}
    _, taken = slots.fit(pages, cells)
    form.anchors.extend(anchors.with_optional_anchors(fixed, visits, taken))
    found, taken = slots.fit(pages, cells)
    form.slots.extend(found)
    form.spots.extend(spots.fit(pages, taken))
    captions = {}
    for number, (choice, anchor) in enumerate(choices.fit(pages, found)):
        form.choices.append(choice)
        captions[f"choice/{number}"] = (
            " / ".join(choice.names) if anchor is None else anchors.wording(anchor, pages)
        )
    for number, (family, caption) in enumerate(families.fit(visits)):
        form.families.append(family)
        captions[f"family/{number}"] = caption
    return captions


class Namer:
    """Describes the fields of one form, in the screen's own words."""

    def __init__(self, form: Form, name: str, pages: Sequence[Page], captions: Mapping[str, str]) -> None:
        self._form, self._name, self._pages, self._captions = form, name, pages, captions
        self._grouped = {slot for choice in form.choices for slot in choice.slots}
        self._optional_bits = UNCAPTIONED_BITS + log2(1 + sum(anchor.optional for anchor in form.anchors)) / 2
        self._ids: set[str] = set()

    def fields(
        self, samples: Mapping[str, Sequence[Content]], visits: int, deciding: bool
    ) -> Iterator[Field]:
        """The plainest kinds first, since the first of equally good explanations is the one given."""
        order = ["choice", "slot", "family", "log", "entered", "rows", "spot", "anchor", "cell", "column"]
        for key in sorted(samples, key=lambda key: [*order, kind := key.split("/")[0]].index(kind)):
            types = Counter(each.type for content in samples[key] for each in content.elements[:1])
            usual = max(types, key=types.__getitem__, default=ELEMENT_TYPE_UNSPECIFIED)
            if described := self._describe(key, usual, samples, visits):
                shape, caption, subject, bits = described
                self._ids.add(name := unique(slug(caption) or slug(key), self._ids, "-"))
                activity = self._form.activity
                source = Source(field=f"{activity}/{name}", activity=activity, caption=caption, type=usual)
                kind, _, number = key.partition("/")
                if kind == "slot" and self._form.anchors[self._form.slots[int(number)].anchor].optional:
                    source.optional_bits = self._optional_bits
                source.nameless = bits - source.optional_bits >= UNCAPTIONED_BITS
                yield Field(key, shape, subject, source, bits, deciding)

    def _describe(
        self, key: str, usual: ElementType, samples: Mapping[str, Sequence[Content]], visits: int
    ) -> tuple[Shape, str, str, float] | None:
        form, thing = self._form, noun(usual)
        match key.split("/"):
            case ["slot", number] if int(number) not in self._grouped:
                slot = form.slots[int(number)]
                caption = self._wording(slot.anchor)
                bits = slot.rank + self._optional_bits * form.anchors[slot.anchor].optional
                plain = (slot.worded or usual in SWITCHES) and not slot.rank
                return (
                    Shape.VALUE,
                    caption,
                    f"'{caption}'" if plain else f"the {thing} beside '{caption}'",
                    bits,
                )
            case ["choice", _]:
                return Shape.VALUE, self._captions[key], f"'{self._captions[key]}'", 0
            case ["family", number]:
                family = form.families[int(number)]
                caption, prefix = self._captions[key], family.prefix
                named = (
                    f"'{caption}'{' or the like' * (len(family.labels) != 1)}" if caption else "a reference"
                )
                return Shape.VALUE, caption or prefix, f"{named} ({prefix}…)" if prefix else named, 0.5
            case ["spot", number]:
                spot = form.spots[int(number)]
                caption = self._wording(spot.anchor)
                subject = "an attachment" if self._is_file(spot) else f"the {thing} {_side(spot)} '{caption}'"
                left, top, _, _ = spot.box
                captioned = (
                    spot.worded and 1 < top < CAPTION_LINES_EMS and left < 1 and self._is_alone(spot.anchor)
                )
                return Shape.VALUE, caption, subject, 1 if captioned else UNCAPTIONED_BITS + spot.worded
            case ["anchor", number]:
                caption = self._wording(int(number))
                optional = (
                    not all(each.elements for each in samples[key]) and form.anchors[int(number)].optional
                )
                return (
                    Shape.WORDING,
                    caption,
                    f"'{caption}'",
                    optional * self._optional_bits,
                )
            case ["rows" | "column" | "cell" as kind, number, *rest]:
                return self._describe_table(kind, int(number), rest, samples, visits)
            case ["log", *name]:
                return Shape.VALUE, "/".join(name), f"'{'/'.join(name)}'", 0
            case ["entered"]:
                return Shape.VALUE, self._name, f"'{self._name}'", 0
            case ["heading"]:
                return Shape.PROSE, "", f"the heading of {self._name}", 0
            case ["prose"]:
                return Shape.PROSE, "", f"the text of {self._name}", 0.5
            case ["screen"]:
                return Shape.SCREEN, "", self._name, 0
            case ["at", position]:
                return Shape.WORDING, position, f"'{position}'", 0
        return None

    def _describe_table(
        self,
        kind: str,
        number: int,
        rest: Sequence[str],
        samples: Mapping[str, Sequence[Content]],
        visits: int,
    ) -> tuple[Shape, str, str, float] | None:
        picked = len(samples.get(f"cell/{number}/0/clicked", ())) >= PICKED_SHARE * visits
        columns = self._form.grids[number].columns
        head = self._wording(columns[int(rest[0]) if rest else 0].anchor)
        if kind == "rows":
            return Shape.ROWS, head, f"rows under '{head}'", 3 * picked
        if kind == "cell" and rest[1] == "clicked":
            return (Shape.VALUE, head, f"'{head}' of the clicked row", 1) if picked else None
        if picked:
            return None
        if kind == "column":
            return Shape.COLUMN, head, f"the column '{head}'", COLUMN_BITS
        if (
            len(samples.get(f"cell/{number}/0/2", ())) < SELDOM_SHARE * visits and rest[1] == "1"
        ):  # Such as the result of a search.
            return Shape.VALUE, head, f"'{head}'", 0.5
        return Shape.VALUE, head, f"'{head}' in row {rest[1]}", NUMBERED_CELL_BITS - (rest[1] == "1")

    def _is_alone(self, anchor: int) -> bool:
        """Whether it has its line to itself, as a text area's caption does and a menu's entry does not."""
        shown = ((page, at) for page in self._pages if (at := page.found[anchor]) != NONE)
        return mostly(
            page.fixed.isdisjoint((page.layout.left[at], page.layout.right[at])) for page, at in shown
        )

    def _is_file(self, spot: Place) -> bool:
        """Whether a file's name stands there, or beside it, in some cases only."""
        found = [(page, spots.find(page, spot)[1]) for page in self._pages]
        shown = [(page, at) for page, at in found if at != NONE]
        lines = (
            [page.elements[each].text for each in (at, page.layout.right[at]) if each != NONE]
            for page, at in shown
        )
        return len(shown) < len(found) and mostly(
            any(extension(text.split(" (")[0]) for text in line) for line in lines
        )

    def _wording(self, anchor: int) -> str:
        return anchors.wording(anchor, self._pages)


def _side(spot: Place) -> str:
    _, top, _, bottom = spot.box
    return "under" if top > 1 else "above" if bottom < 0 else "beside"
