"""Tells the heads of a table from one screenshot, where its rows may be as constant as they are."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from screenmine.layout.elements import LABELLED, enclosing
from screenmine.layout.geometry import LEVEL_EMS, NONE, ROW_GAP_EMS, TABLE_COLUMNS, Layout


def head_lines(layout: Layout) -> Iterator[set[int]]:
    """Each line of words with no number, over a line that has some."""
    for line in _lines_of_words(layout):
        left, _, right, bottom = enclosing(layout.elements[at].box for at in line)
        under = [
            (middle, at)
            for middle, at in layout.between(bottom, bottom + 2 * ROW_GAP_EMS * layout.em)
            if layout.elements[at].type in LABELLED and left < layout.elements[at].box[2]
            if layout.elements[at].box[0] < right
        ]
        if is_filter_row(layout, [at for _, at in _first_line(layout, under)]):
            under = under[len(_first_line(layout, under)) :]
        cells = [layout.elements[at].text for _, at in _first_line(layout, under)]
        if len(cells) >= max(TABLE_COLUMNS, len(line) / 2) and any(map(_has_digit, cells)):
            yield set(line)


def is_filter_row(layout: Layout, line: Sequence[int]) -> bool:
    """Some tables have a field under each head, with the same hint in all."""
    texts = [text for at in line if (text := layout.elements[at].text)]
    return len(texts) >= TABLE_COLUMNS and len(set(texts)) == 1


def _lines_of_words(layout: Layout) -> Iterator[list[int]]:
    for first, before in enumerate(layout.left):
        if before != NONE and layout.are_level(before, first):
            continue
        line = [first]
        while (
            (after := layout.right[line[-1]]) != NONE and after not in line and layout.are_level(first, after)
        ):
            line.append(after)
        # A spreadsheet numbers its heads' row too, and another window may stand beside it.
        for numbered, run in groupby(line, lambda at: _has_digit(layout.elements[at].text)):
            words = [at for at in run if len(layout.labels[at]) > 1]
            if not numbered and len({layout.labels[at] for at in words}) >= TABLE_COLUMNS:
                yield words


def _first_line(layout: Layout, placed: Sequence[tuple[float, int]]) -> list[tuple[float, int]]:
    return list(takewhile(lambda each: each[0] - placed[0][0] <= 2 * LEVEL_EMS * layout.em, placed))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
