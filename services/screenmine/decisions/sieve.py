"""Ranks all columns at once, by a few coarse questions about each, held as bits."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from screenmine.decisions import bits
from screenmine.decisions.cells import Cells, Floats, Mask, Rows, Sample, is_ordered, to_mask

# Thresholds tried per number. The sieve only picks columns, and the exact threshold is sought later.
_CUTS = 12
# Observations. A column in which fewer stand out, as by a misreading, is less likely to decide.
_STAND_OUT = 3
# Coarse questions looked at per ranking: enough to get past the near copies of a few columns.
_DEPTH = 64
# Bits that chance gains per value of a category and degree of freedom, doubled for the value's name.
_BITS_PER_VALUE = 1.4
# The search for pairs is quadratic, so it takes this many of the plainest questions that send at least
# this share each way, and this many observations.
_PAIR_QUESTIONS, _PAIR_SHARE, _PAIR_ROWS = 768, 0.2, 256
# A narrower table is charged as if it had this many plain columns, or chance would break even too often.
_LEAST_COLUMNS = 16
# Bits. Keeps a column's odds within what a float can hold.
_MOST_EXTRA_BITS = 200.0


class Sieve:
    def __init__(self, sample: Sample) -> None:
        self._size = sample.size
        self._words = (sample.size + 63) // 64
        packed, self._column, self.odds = self._index(sample)
        self._sides = np.ascontiguousarray(packed.transpose(2, 0, 1))
        """By word, side (yes, no) and question."""
        columns, self._starts, sizes = np.unique(self._column, return_index=True, return_counts=True)
        self._cut_bits = np.repeat(np.log2(sizes), sizes)
        ordered = np.array([is_ordered(sample.columns[column].feature) for column in columns], np.bool_)
        self._has_sets = ~ordered & (sizes > 3)
        unordered = np.flatnonzero(np.repeat(~ordered, sizes))
        naming = self._cut_bits - np.log2(self.odds[self._column])
        self._plainest = unordered[np.argsort(naming[unordered], kind="stable")]

    def _index(self, sample: Sample) -> tuple[NDArray[np.uint64], NDArray[np.intp], Floats]:
        """The coarse questions, the column of each, and each column's odds of being named."""
        blocks = [np.zeros((2, 0, (self._size + 7) // 8), np.uint8)]
        odds = np.array([2.0 ** -min(c.feature.extra_bits, _MOST_EXTRA_BITS) for c in sample.columns])
        distinct: dict[bytes, float] = {}
        for column, cells in enumerate(sample.columns):
            yes = _coarse(cells)
            sides = np.stack([yes, ~yes & (cells.seen | cells.blank)])
            blocks.append(np.packbits(sides, axis=2, bitorder="little"))
            if len(yes):
                odds[column] *= min(max(sides.sum(axis=2).min(axis=0).max(), 1) / _STAND_OUT, 1)
                # Copies of a column give chance no further try, so they count once.
                key = min(blocks[-1].tobytes(), blocks[-1][::-1].tobytes())
                distinct[key] = max(distinct.get(key, 0.0), odds[column])
        packed = np.concatenate(blocks, axis=1)
        packed = np.pad(packed, [(0, 0), (0, 0), (0, 8 * self._words - packed.shape[2])])
        owners = np.repeat(np.arange(len(odds)), np.array([b.shape[1] for b in blocks[1:]], np.intp))
        return packed.view(np.uint64), owners, odds / max(sum(distinct.values()), _LEAST_COLUMNS)

    def scores(self, classes: tuple[Rows, ...]) -> Floats:
        """About how many bits each coarse question saves in telling these sets of rows apart."""
        masks = np.stack([self._to_words(rows) for rows in classes])
        counts = np.bitwise_count(self._sides & masks[:, :, None, None]).sum(axis=1, dtype=np.intp)
        gains = bits.gain(counts[:, 0], counts[:, 1])
        scores: Floats = gains - self._cut_bits
        if self._has_sets.any():
            # No one value of a category stands out where a set of them decides, but together they do.
            together = np.add.reduceat(gains - _BITS_PER_VALUE * (len(classes) - 1), self._starts)
            first = self._starts[self._has_sets]
            scores[first] = np.maximum(scores[first], together[self._has_sets])
        return scores

    def ranked(self, scores: Floats, naming: Floats) -> Iterator[tuple[int, Rows, Rows]]:
        """The best columns, each with the sides of its best coarse question."""
        costs = naming[self._column] - scores
        top = np.argpartition(costs, _DEPTH)[:_DEPTH] if len(costs) > _DEPTH else np.arange(len(costs))
        top = top[np.lexsort((top, costs[top]))]
        met: set[int] = set()
        for question, column in zip(top.tolist(), self._column[top].tolist(), strict=True):
            if column not in met:
                met.add(column)
                yield column, *self._rows_of(question)

    def pair(self, rows: Rows, target: Rows) -> list[tuple[int, Rows, Rows]]:
        """Two questions whose answers agree just where `target` holds, or just where it does not.

        Neither of such a pair saves a bit alone, so no ranking finds them.
        """
        sides = self._sides[:, :, self._plainest]
        sizes = np.bitwise_count(sides & self._to_words(rows)[:, None, None]).sum(axis=0)
        even = np.flatnonzero(sizes.min(axis=0) >= _PAIR_SHARE * rows.bit_count())[:_PAIR_QUESTIONS]
        if len(even) < 2:
            return []
        members = np.flatnonzero(to_mask(rows, self._size))
        members = members[:: -(-len(members) // _PAIR_ROWS)]
        packed = np.ascontiguousarray(sides[:, :, even].transpose(1, 2, 0)).view(np.uint8)
        yes, no = np.unpackbits(packed, axis=2, bitorder="little")[:, :, members].astype(np.float32)
        signs, wanted = yes - no, to_mask(target, self._size)[members]
        # Whole numbers, so that the product is exact whatever order the processor sums in.
        centred = (wanted * len(members) - wanted.sum()).astype(np.float32)
        agreement = np.abs((signs * centred) @ signs.T)
        best = self._plainest[even[list(divmod(int(agreement.argmax()), len(even)))]]
        return [(int(self._column[question]), *self._rows_of(question)) for question in best]

    def _to_words(self, rows: Rows) -> NDArray[np.uint64]:
        return np.frombuffer(rows.to_bytes(8 * self._words, "little"), np.uint64)

    def _rows_of(self, question: int) -> tuple[Rows, Rows]:
        yes, no = (int.from_bytes(self._sides[:, side, question].tobytes(), "little") for side in (0, 1))
        return yes, no


def _coarse(cells: Cells) -> Mask:
    """For each coarse question about a column, the observations that answer yes."""
    values = np.sort(cells.values[cells.seen])
    distinct = values[np.flatnonzero(values[1:] != values[:-1])]  # all but the greatest
    if len(distinct) < 2 or is_ordered(cells.feature):
        if len(distinct) > _CUTS:
            quantiles = values[np.arange(1, _CUTS + 1) * len(values) // (_CUTS + 1)]
            distinct = np.unique(np.minimum(quantiles, distinct[-1]))
        yes = cells.values > distinct[:, None]
    else:
        yes = cells.values == np.append(distinct, values[-1])[:, None]
    if len(values) and cells.blank.any():
        return np.vstack([yes, yes | cells.blank, cells.blank])
    return yes
