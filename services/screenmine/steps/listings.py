"""Learns the table from which records are picked, and finds its rows again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median, mode
from typing import NamedTuple

from screenmine.layout import Box, Element
from screenmine.layout.elements import LINES, SWITCHES, centre, distance, enclosing
from screenmine.layout.labels import label
from screenmine.layout.templates import checksum
from screenmine.steps.sights import LEVEL_EMS, Point, Sight, distinct
from screenmine.steps.targets import STEADY_SHARE, Example
from screenmine.v1.steps_pb2 import Listing

HEADED_SHARE = 0.3
"""The heads are in sight at this share of the picks or more, though the list may be scrolled."""
PITCH_EMS = 6
"""The farthest that a row stands from the one above."""
COLUMN_EMS = 1
"""How far beside its head a cell may begin or end."""
LAST_COLUMN_EMS = 12
"""How far the cells of the last column may reach beyond its head."""
ICON_EMS = 4
"""The widest gap between the icons of a row."""
PICKED_SHARE = 0.9


class Row(NamedTuple):
    cells: list[Element]
    click: Box | None
    """None where the row does not have the usual icons."""

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.cells)


def fit(examples: Sequence[Example]) -> Listing | None:
    """None unless the clicks fall on ever other rows under the same heads."""
    lines = [[each for each in sight.line(y) if each.text] for sight, (_, y) in examples]
    picked = {_key(each) for line in lines for each in line}
    shown = Counter(
        key
        for sight, (_, y) in examples
        for key, alike in sight.labelled.items()
        if key not in picked and all(each.box[3] < y for each in alike)
    )
    wording = {key for key, count in shown.items() if count >= max(2, HEADED_SHARE * len(examples))}
    found = [_heads_over(sight, line, wording) for (sight, _), line in zip(examples, lines, strict=True)]
    counts = Counter(key for heads in found for key in heads)
    most = max(counts.values(), default=0)
    listing = Listing(heads=sorted(key for key, count in counts.items() if count >= STEADY_SHARE * most))
    rows = [
        (sight, point, cells) for sight, point in examples if (cells := cells_at(listing, sight, point[1]))
    ]
    if len(rows) < HEADED_SHARE * len(examples) or 2 * len(
        {Row(cells, None).text for *_, cells in rows}
    ) <= len(rows):
        return None
    listing.head, listing.icon, listing.icons = mode(
        _place(listing, sight, point) for sight, point, _ in rows
    )
    if not listing.icon and 2 * sum(_is_on_text(sight, point) for sight, point, _ in rows) < len(rows):
        _add_offset(listing, [(sight, point) for sight, point, _ in rows])
    labels = Counter(
        key for *_, cells in rows for key in {_key(each) for each in cells if each.text.isalpha()}
    )
    listing.shows.extend(sorted(key for key, count in labels.items() if count >= PICKED_SHARE * len(rows)))
    return listing


def find(listing: Listing, sight: Sight) -> list[Row]:
    """From the top."""
    head = _heads(listing, sight).get(listing.head)
    levels = list(_levels(listing, sight))
    icons = _icons(sight, levels, head, listing.icon) if head and listing.icon else []
    rows = []
    for y in levels:
        cells, half = cells_at(listing, sight, y), round(sight.em / 3)
        if listing.icon or listing.HasField("offset"):
            x = (
                icons[abs(listing.icon) - 1]
                if icons and len(icons) == listing.icons
                else _offset_place(listing, sight, y)
            )
            click = (round(x) - half, round(y) - half, round(x) + half, round(y) + half) if x else None
        else:
            click = next((each.box for each in cells if head and is_under(each, head, sight.em)), None)
        rows.append(Row(cells, click))
    return rows


def is_due(listing: Listing, row: Row) -> bool:
    """Whether it shows what the picked rows had in common."""
    return set(listing.shows) <= {_key(each) for each in row.cells}


def cells_at(listing: Listing, sight: Sight, y: float) -> list[Element]:
    """The texts of the table's row at some height."""
    if not (heads := list(_heads(listing, sight).values())):
        return []
    left, _, right, bottom = enclosing(each.box for each in heads)
    span = left - COLUMN_EMS * sight.em, right + LAST_COLUMN_EMS * sight.em
    line = [each for each in sight.line(y) if each.text and each.box[2] > span[0] and each.box[0] < span[1]]
    filled = sum(any(is_under(each, head, sight.em) for each in line) for head in heads)
    return line if y > bottom and 2 * filled > len(heads) else []


def is_under(cell: Element, head: Element, em: float) -> bool:
    slack = COLUMN_EMS * em
    return (
        cell.box[0] < head.box[2] + slack and cell.box[2] > head.box[0] - slack and cell.box[1] > head.box[1]
    )


def _is_on_text(sight: Sight, point: Point) -> bool:
    return any(each.text and distance(each.box, point) <= sight.em for each in sight.line(point[1]))


def _add_offset(listing: Listing, examples: Sequence[Example]) -> None:
    """If the clicks keep to one narrow place. A row that is clicked anywhere is clicked on its text."""
    shown = (_heads(listing, sight) for sight, _ in examples)
    whole = max(shown, key=len)
    total = sum(map(_width, whole.values()))
    listing.widths.update({key: _width(head) / total for key, head in whole.items()})
    for from_switch in (True, False):
        offsets = [
            ((x - start) / width, sight.em / width)
            for sight, (x, y) in examples
            if (ruler := _ruler(listing, sight, y, from_switch))
            for start, width in [ruler]
        ]
        usual = median([offset for offset, _ in offsets] or [0])
        narrow = sum(abs(offset - usual) <= em / 2 for offset, em in offsets)
        if narrow > PICKED_SHARE * len(offsets) and 2 * narrow > len(examples):
            listing.offset, listing.from_switch = usual, from_switch
            return


def _offset_place(listing: Listing, sight: Sight, y: float) -> float | None:
    ruler = _ruler(listing, sight, y, listing.from_switch) if listing.HasField("offset") else None
    return ruler[0] + listing.offset * ruler[1] if ruler else None


def _ruler(listing: Listing, sight: Sight, y: float, from_switch: bool) -> tuple[float, float] | None:
    """Where an offset starts, and its unit. The heads' width shows the zoom more finely than an em does."""
    heads = _heads(listing, sight)
    switches = [centre(each.box)[0] for each in distinct(sight.line(y)) if each.type in SWITCHES]
    measured = [key for key in heads if listing.widths.get(key)]
    if not measured or (len(switches) != 1 if from_switch else listing.head not in heads):
        return None
    width = sum(_width(heads[key]) for key in measured) / sum(listing.widths[key] for key in measured)
    return switches[0] if from_switch else heads[listing.head].box[0], width


def _width(element: Element) -> int:
    return max(element.box[2] - element.box[0], 1)


def _key(element: Element) -> int:
    return checksum(label(element.text))


def _heads_over(sight: Sight, line: Sequence[Element], wording: set[int]) -> set[int]:
    """The line of wording that stands over the most cells of a row. Of several, the lowest."""
    over = [
        (centre(head.box)[1], key, cell)
        for key in wording
        for head in sight.labelled.get(key, ())
        for cell in line
        if is_under(cell, head, sight.em)
    ]
    levels = sorted({y for y, _, _ in over}, reverse=True)
    lines = ([each for each in over if abs(each[0] - y) <= LEVEL_EMS * sight.em] for y in levels)
    heads = max(lines, key=lambda each: len({cell for *_, cell in each}), default=[])
    return {key for _, key, _ in heads}


def _heads(listing: Listing, sight: Sight) -> dict[int, Element]:
    """A head's words may stand elsewhere too, so the line that has the most of them counts."""
    shown = [(key, each) for key in listing.heads for each in sight.labelled.get(key, ())]
    levels = sorted((centre(each.box)[1] for _, each in shown), reverse=True)
    lines = (
        {key: each for key, each in shown if abs(centre(each.box)[1] - y) <= LEVEL_EMS * sight.em}
        for y in levels
    )
    heads = max(lines, key=len, default={})
    return heads if 2 * len(heads) > len(listing.heads) else {}


def _levels(listing: Listing, sight: Sight) -> Iterator[float]:
    if not (heads := list(_heads(listing, sight).values())):
        return
    last = max(centre(each.box)[1] for each in heads)
    for y, at in sight.layout.between(last, sight.layout.workspace[1]):
        element = sight.layout.elements[at]
        if y - last > PITCH_EMS * sight.em:
            return
        is_cell = element.type in LINES and any(is_under(element, head, sight.em) for head in heads)
        if is_cell and y - last > sight.em and (cells := cells_at(listing, sight, y)):
            yield (last := median(centre(each.box)[1] for each in cells))


def _icons(sight: Sight, levels: Sequence[float], head: Element, side: int) -> list[float]:
    """The middles of the columns of icons next to a column of text, the nearest first.

    A column counts if most rows have it, so that one missed or doubled icon does not change the count.
    """
    start = centre(head.box)[0]
    lines = (list(distinct([each for each in sight.line(y) if not each.text])) for y in levels)
    away = sorted(
        far
        for line in lines
        for each in line
        if (far := (centre(each.box)[0] - start) * (1 if side > 0 else -1)) > 0
    )
    columns: list[list[float]] = []
    for far in away:
        if columns and far - columns[-1][0] <= sight.em * LEVEL_EMS:
            columns[-1].append(far)
        else:
            columns.append([far])
    run: list[float] = []
    for far in (median(each) for each in columns if 2 * len(each) > len(levels)):
        if run and far - run[-1] > ICON_EMS * sight.em:
            break
        run.append(far)
    return [start + (far if side > 0 else -far) for far in run]


def _place(listing: Listing, sight: Sight, point: Point) -> tuple[int, int, int]:
    """The nearest head, which icon beside it is clicked, and of how many."""
    heads = _heads(listing, sight)
    key = min(heads, key=lambda key: distance(heads[key].box, (point[0], heads[key].box[1])))
    side = 1 if point[0] > centre(heads[key].box)[0] else -1
    icons = _icons(sight, list(_levels(listing, sight)), heads[key], side)
    rank = min(range(len(icons)), key=lambda at: abs(icons[at] - point[0]), default=None)
    if rank is None or abs(icons[rank] - point[0]) > sight.em:
        return key, 0, 0
    return key, side * (rank + 1), len(icons)
