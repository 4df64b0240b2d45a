"""Finds the elements that stand beside a caption."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from screenmine.features.pages import Page
from screenmine.layout.elements import INPUTS, LABELLED, LINES, SWITCHES, WORDED, channels
from screenmine.layout.geometry import NONE
from screenmine.layout.labels import CAPTION_WORDS, is_address
from screenmine.v1.fields_pb2 import Slot

# The widest gaps from a caption, in ems.
BEFORE_EMS = 2.5
UNDER_EMS = 2.2
AFTER_EMS = 20
ACROSS_A_CARD_EMS = 70
"""A value may stand this far from its caption where both have the same background."""
SAME_FILL = 16
"""Grey levels."""
NEXT_PART_EMS = 2
"""Within this gap, the next element is part of the same value: a unit, an icon."""
MOST_PARTS = 8
UNDER_COST = 6
"""A caption above its value is as close as one beside it at this many times the gap."""
FILLED_SHARE = 0.7
"""A neighbour that is there less often than this is so by coincidence, or is better found by its place."""

type Key = tuple[int, str, bool, int]


def find(page: Page, slot: Slot) -> int:
    """Where a value is blank, the next caption is the neighbour, but it stands farther off."""
    if (caption := page.found[slot.anchor]) == NONE:
        return NONE
    index = _neighbours(page, caption).get((slot.side, slot.worded, slot.rank), NONE)
    return (
        NONE if index in page.fixed and page.layout.gap(caption, index) > slot.gap + NEXT_PART_EMS else index
    )


def _neighbours(page: Page, caption: int) -> dict[tuple[str, bool, int], int]:
    if caption not in page.beside:
        found = _beside(page, caption) if page.elements[caption].type in LINES else ()
        page.beside[caption] = {position: index for position, index in found if not _is_hint(page, index)}
    return page.beside[caption]


def _is_hint(page: Page, index: int) -> bool:
    """The preview of a link gives the next click away."""
    return index in page.layout.furniture or (index in page.hints and is_address(page.elements[index].text))


def _beside(page: Page, caption: int) -> Iterator[tuple[tuple[str, bool, int], int]]:
    layout, elements = page.layout, page.elements
    before = layout.left[caption]
    if before != NONE and elements[before].type not in WORDED and layout.gap(before, caption) <= BEFORE_EMS:
        yield ("before", False, 0), before
        if elements[before].type in SWITCHES:
            return

    under = layout.below[caption]
    heads = page.fixed.intersection((before, layout.right[caption]))  # A table's rows are farther apart.
    if (
        under != NONE
        and under not in page.fixed
        and layout.gap(caption, under) <= UNDER_EMS * (1 + bool(heads and elements[under].type in LINES) / 2)
    ):
        indent = abs(elements[under].box[0] - elements[caption].box[0]) / page.em
        if indent <= 1.5 or layout.stacked_on[under] == caption:
            yield ("under", elements[under].type in WORDED, 0), under

    ranks = [0, 0]
    last = caption
    while (after := layout.right[last]) != NONE and sum(ranks) < MOST_PARTS:
        one_card = elements[after].type not in LABELLED or _alike(
            elements[after].fill, elements[caption].fill
        )
        reach = NEXT_PART_EMS if ranks[True] else ACROSS_A_CARD_EMS if one_card else AFTER_EMS
        worded = elements[after].type in WORDED
        if layout.gap(last, after) > (reach if worded or last == caption else NEXT_PART_EMS) or (
            after in page.fixed and ranks[True]
        ):
            return
        yield ("after", worded, ranks[worded]), after
        if after in page.fixed:  # A value that is nearly always the same passes for an anchor.
            return
        ranks[worded] += 1
        last = after


def _alike(a: int, b: int) -> bool:
    return a == b or all(abs(x - y) < SAME_FILL for x, y in zip(channels(a), channels(b), strict=True))


def fit(pages: Sequence[Page], cells: Mapping[Page, set[int]]) -> tuple[list[Slot], dict[Page, set[int]]]:
    """The slots that are usually filled, each element in its nearest; and the elements that they hold."""
    filled: dict[Key, list[tuple[Page, int]]] = defaultdict(list)
    for page in pages:
        for caption, anchor in page.anchor_of.items():
            for position, index in _neighbours(page, caption).items():
                filled[anchor, *position].append((page, index))
    shown = Counter(anchor for page in pages for anchor in page.anchor_of.values())

    gaps = {}
    for key, found in filled.items():
        values = [(page, index) for page, index in found if index not in page.fixed]
        if values and len(found) >= FILLED_SHARE * shown[key[0]] and _captions(key, *values[0]):
            gaps[key] = median(page.layout.gap(page.found[key[0]], index) for page, index in values[:15])

    slots = []
    taken = {page: set(cells[page]) for page in pages}
    for key in sorted(gaps, key=lambda key: gaps[key] * (UNDER_COST if key[1] == "under" else 1)):
        slot = Slot(anchor=key[0], side=key[1], worded=key[2], rank=key[3], gap=gaps[key])
        held = [(page, index) for page, index in filled[key] if find(page, slot) != NONE]
        captions = {page.anchor_of[index] for page, index in held if index in page.fixed}
        if 2 * sum(index not in taken[page] for page, index in held) > len(held) and len(captions) <= 1:
            slots.append(slot)
            for page, index in held:
                taken[page].add(index)
    return sorted(slots, key=lambda slot: (slot.anchor, slot.side, slot.worded, slot.rank)), taken


def _captions(key: Key, page: Page, index: int) -> bool:
    """Wording that comes and goes is often a sentence, which captions only a control or what follows it."""
    caption, value = page.found[key[0]], page.elements[index]
    brief = page.elements[caption].text.count(" ") < CAPTION_WORDS and any(map(str.isdigit, value.text))
    return caption in page.fixed or key[1] == "after" or value.type in INPUTS | SWITCHES or brief
