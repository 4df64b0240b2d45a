"""Finds tables by their heads, and reads them by row and column."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import median

import numpy as np

from screenmine.features.extractors.probes import MOSTLY
from screenmine.features.pages import Page
from screenmine.layout.elements import LINES, WORDED, Box, centre, enclosing
from screenmine.layout.geometry import ALIGNED_EMS, NONE, ROW_GAP_EMS, TABLE_COLUMNS
from screenmine.layout.heads import is_filter_row
from screenmine.v1.fields_pb2 import Grid, Place

HEADED_SHARE = 0.25
"""A column head has at least two cells under it on this share of the screenshots."""
HEAD_REACH_EMS = 25
"""How far to the side a head may stand, as a centred one does over a wide column of short cells."""
TAKEN_EMS = 4
"""So much farther off, a head that has no cells yet is as likely as one that has."""
CAPTION_EMS = 20
SPARSE_EMS = 8
"""How far outside its filled columns a table may have another."""
LINE_EMS = 0.7
"""Elements whose middles are this close are on one line."""
ROW_EMS, TALL_ROW_EMS = 0.9, 7
"""How far a row's first line is from the pointer on it, and from the next row if it has several."""
PITCH_SLACK = 1.6
"""A row may be this much taller than usual, as when its text wraps."""

type Row = list[list[int]]
"""The elements in each column."""


def fit(pages: Sequence[Page]) -> list[Grid]:
    columns: dict[int, dict[Page, list[int]]] = defaultdict(dict)
    for page in pages:
        for head, cells in _headed_stacks(page):
            if len(cells) > len(columns[head].get(page, ())):
                columns[head][page] = cells
    heads = [head for head, seen in columns.items() if len(seen) >= max(2, HEADED_SHARE * len(pages))]

    tables: list[list[int]] = []
    for head in sorted(heads):
        table = next((each for each in tables if _share_rows(each[0], head, columns)), None)
        if table is None:
            tables.append(table := [])
        table.append(head)
    grids = []
    for table in tables:
        places = [_place(head, columns[head]) for head in table]
        places += _sparse_columns(places, next(iter(columns[table[0]])), heads)
        grids.append(_grid(places, _pitch(columns[table[0]]), next(iter(columns[table[0]]))))
    for line, page in _head_lines(pages).items():
        # Rows that are several lines tall make no stacks.
        if not any(
            2 * sum(each.worded and each.anchor in line for each in grid.columns) > len(line)
            for grid in grids
        ):
            grids = [grid for grid in grids if not any(each.anchor in line for each in grid.columns)]
            grids.append(_grid(list(_under_heads(line, page)), TALL_ROW_EMS, page))
    return grids


def _grid(columns: Sequence[Place], pitch: float, page: Page) -> Grid:
    heads = [page.elements[at].box for each in columns if (at := page.found[each.anchor]) != NONE]
    indents = [(box[0] - heads[0][0]) / page.em for box in heads]
    return Grid(columns=columns, pitch=pitch, indents=indents if len(heads) == len(columns) else ())


def _head_lines(pages: Sequence[Page]) -> dict[frozenset[int], Page]:
    """The anchors of each line of heads that is often seen, with a page that shows it."""
    shown = defaultdict(list)
    for page in pages:
        for line in page.heads:
            if len(anchors := frozenset(page.anchor_of[at] for at in line & page.fixed)) >= TABLE_COLUMNS:
                shown[anchors].append(page)
    return {line: each[0] for line, each in shown.items() if len(each) >= max(2, HEADED_SHARE * len(pages))}


def _under_heads(line: Collection[int], page: Page) -> Iterator[Place]:
    """Each column reaches as far as the next."""
    heads = sorted((page.elements[page.found[head]].box, head) for head in line)
    ends = [*(box[0] - round(page.em) for box, _ in heads[1:]), 0]
    for ((left, _, right, bottom), head), end in zip(heads, ends, strict=True):
        box = left, bottom, max(right, end), bottom + round(2 * page.em)
        yield Place(anchor=head, box=page.offsets(head, box), worded=True)


def _sparse_columns(dense: Sequence[Place], page: Page, heads: Collection[int]) -> Iterator[Place]:
    """The other heads on the same line, whose cells are mostly empty, as those of flags are."""
    spans = [span for place in dense if (span := page.box_of(place))]
    if len(spans) < 2:
        return
    first, (start, top, end, bottom) = page.found[dense[0].anchor], enclosing(spans)
    for index in sorted(page.fixed):
        left, _, right, _ = page.elements[index].box
        among = start - SPARSE_EMS * page.em < left < end + SPARSE_EMS * page.em
        apart = all(right < span[0] or span[2] < left for span in spans)
        if (
            among
            and apart
            and page.layout.are_level(first, index)
            and (head := page.anchor_of[index]) not in heads
        ):
            yield Place(anchor=head, box=page.offsets(head, (left, top, right, bottom)))


def _headed_stacks(page: Page) -> Iterator[tuple[int, list[int]]]:
    """Stacks of values under an anchor. A stack whose values each have a caption is a form, not a column."""
    layout = page.layout
    under = {
        upper: index
        for index, upper in enumerate(layout.stacked_on)
        if upper != NONE and upper not in page.fixed and index not in page.fixed
    }
    heads = [index for index in page.fixed if page.elements[index].type in LINES]
    stacks = []
    for top in sorted(under.keys() - under.values()):
        cells = [top]
        while cells[-1] in under and len(cells) < len(under) + 1:
            cells.append(under[cells[-1]])
        # What stands over the heads, such as a spreadsheet's column letter, may line up with the cells.
        if len(cells) > 3 and layout.gap(*cells[:2]) > layout.gap(*cells[1:3]) + 1:
            del cells[0]
        tools = len(cells) == 2 and not any(page.elements[cell].type in LINES for cell in cells)
        if not tools and 2 * sum(_is_captioned(page, cell) for cell in cells) <= len(cells):
            stacks.append(cells)
    if not heads or not stacks:
        return
    boxes = layout.boxes[heads] / page.em
    spans = (
        np.array([enclosing(page.elements[at].box for at in cells) for cells in stacks])[..., None] / page.em
    )
    aside = np.maximum(boxes[:, 0] - spans[:, 2], spans[:, 0] - boxes[:, 2]).clip(0)
    drop = spans[:, 1] - boxes[:, 3]
    costs = np.where(
        (drop > -0.3) & (drop <= ROW_GAP_EMS) & (aside <= HEAD_REACH_EMS), aside + 2 * drop, np.inf
    )
    for number in np.argsort(costs.min(1), kind="stable").tolist():
        if costs[number, head := int(costs[number].argmin())] < np.inf:
            yield page.anchor_of[heads[head]], stacks[number]
            # Numbers at the right of their column may stand nearer to the next head than to their own.
            costs[aside[:, head] > 0, head] += TAKEN_EMS


def _is_captioned(page: Page, index: int) -> bool:
    layout = page.layout
    before, after = layout.left[index], layout.right[index]
    return (
        before in page.fixed
        and page.layout.are_level(before, index)
        and layout.gap(before, index) <= CAPTION_EMS
    ) or (after in page.fixed and layout.gap(index, after) <= 1.5)


def _middle(page: Page, index: int) -> float:
    return centre(page.elements[index].box)[1]


def _share_rows(first: int, second: int, columns: Mapping[int, dict[Page, list[int]]]) -> bool:
    """Whether their cells are level. Under one line of heads, a column may have gaps."""
    a, b = columns[first], columns[second]

    def holds(page: Page) -> bool:
        level, (fewer, more) = page.layout.are_level, sorted((a[page], b[page]), key=len)
        if any({page.found[first], page.found[second]} <= line for line in page.heads):
            return all(any(level(cell, other) for other in more) for cell in fewer[:4])
        return all(map(level, fewer[:4], more, strict=False))

    both = [page for page in a if page in b]
    return 2 * sum(map(holds, both)) > len(both) > 0


def _place(head: int, seen: dict[Page, list[int]]) -> Place:
    boxes = []
    for page, cells in seen.items():
        left, _, right, _ = enclosing(page.elements[index].box for index in (*cells, page.found[head]))
        _, top, _, bottom = page.elements[cells[0]].box
        boxes.append(page.offsets(head, (left, top, right, bottom)))
    return Place(anchor=head, box=np.median(boxes, axis=0).tolist(), worded=True)


def _pitch(seen: dict[Page, list[int]]) -> float:
    steps = ((_middle(page, cells[1]) - _middle(page, cells[0])) / page.em for page, cells in seen.items())
    return PITCH_SLACK * median(steps)


def rows(page: Page, grid: Grid) -> list[Row] | None:
    """The table's body, or None if its head is out of sight."""
    spans = [page.box_of(column) for column in grid.columns]
    shown = {number: span for number, span in enumerate(spans) if span}
    dense = [number for number, column in enumerate(grid.columns) if column.worded]
    dense_shown = len(shown.keys() & dense)
    if 2 * dense_shown <= len(dense):
        return None
    first = median(centre(span)[1] for span in shown.values())
    body: list[Row] = []
    reach = first + grid.pitch * page.em / 2
    for middle, line in _lines(page, enclosing(shown.values()), first - LINE_EMS * page.em):
        captions = len(page.fixed.intersection(line))
        if middle > reach or 2 * captions >= max(
            sum(page.elements[index].type in WORDED for index in line), 1
        ):
            break
        row = _by_column(page, line, spans)
        # Anything less is the wrapped text of the row above.
        if 2 * sum(map(bool, row)) > dense_shown and not is_filter_row(page.layout, line):
            body.append(row)
        reach = middle + grid.pitch * page.em
    return body


def pointed_row(page: Page, grid: Grid) -> Row | None:
    """The row under the pointer, in a table whose heads have scrolled out of sight.

    Any of the row's elements may be its first cell. That one is taken from which the most columns are filled.
    """
    if not page.pointer or len(grid.indents) < TABLE_COLUMNS:
        return None
    y, dense = page.pointer[1], [at for at, each in enumerate(grid.columns) if each.worded]
    line = [at for _, at in page.layout.between(y - ROW_EMS * page.em, y + ROW_EMS * page.em)]
    edges = np.array(
        [
            [indent + each.box[0], indent + each.box[2]]
            for indent, each in zip(grid.indents, grid.columns, strict=True)
        ]
    )
    edges = (edges - edges[dense[0], 0]) * page.em
    boxes = page.layout.boxes[line]

    def fit_from(origin: float) -> int:
        """How many columns have a cell that starts or ends with them."""
        off = np.abs(boxes[:, None, ::2] - (edges[dense] + origin)).min(2)
        return int((off <= ALIGNED_EMS * page.em).any(0).sum())

    origins = [*boxes[:, 0], *(boxes[:, 2] - edges[dense[0], 1])]
    origin = max(origins, key=fit_from, default=0)
    if not line or fit_from(origin) < max(TABLE_COLUMNS, MOSTLY * len(dense)):
        return None
    spans = [(round(left), 0, round(right), 0) for left, right in edges + origin]
    left, _, right, _ = enclosing(spans)
    inside = [at for at in line if left < page.elements[at].box[2] and page.elements[at].box[0] < right]
    return _by_column(page, inside, spans)


def _by_column(page: Page, line: Sequence[int], spans: Sequence[Box | None]) -> Row:
    row: Row = [[] for _ in spans]
    for (left, _, right, _), index in sorted((page.elements[index].box, index) for index in line):
        overlaps = [(min(right, span[2]) - max(left, span[0]), at) for at, span in enumerate(spans) if span]
        row[max(overlaps)[1]].append(index)
    return row


def _lines(page: Page, span: Box, top: float) -> Iterator[tuple[float, list[int]]]:
    """The elements within the span's width, line by line from `top` down."""
    start, last, line = top, top, list[int]()
    for middle, index in page.layout.between(top):
        left, _, right, _ = page.elements[index].box
        if right > span[0] and left < span[2]:
            if line and middle - last > LINE_EMS * page.em:
                yield start, line
                line = []
            start, last = start if line else middle, middle
            line.append(index)
    if line:
        yield start, line


def cells(page: Page, grids: Sequence[Grid]) -> set[int]:
    """The elements in tables. The entries of a mere list may be something else as well."""
    bodies = (rows(page, grid) or [] for grid in grids if len(grid.columns) > 1)
    return {index for body in bodies for row in body for cell in row for index in cell}
