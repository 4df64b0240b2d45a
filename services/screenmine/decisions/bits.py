"""Description length: the bits to name a tree's columns, and the bits for the branches that remain."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np

from screenmine.decisions.cells import Floats, Ints, fields_of
from screenmine.v1.table_pb2 import Feature

# A Beta prior on the share of slips under a rule, in observations: about one in forty, often none.
_SLIPS, _NO_SLIPS = 0.5, 20.0
# The chance that no rule holds at a leaf. Low, so that a missing condition costs more than stating it.
_UNRULY = 1 / 16
# The chance that a further question is about any column; the rest goes in halves to the columns
# already asked about and to the other features of their fields.
_FRESH = 0.5
# Bits per place in the table: too few to outweigh anything, they settle ties for the first column.
_TIE = 1e-7


def entropy(counts: Ints) -> Floats:
    """Total bits of the observations, where the first axis counts each branch."""
    total = counts.sum(axis=0)
    terms = _x_log_x(int(total.max(initial=0)).bit_length())
    bits: Floats = terms.take(total) - terms.take(counts).sum(axis=0)
    return bits


def gain(yes: Ints, no: Ints) -> Floats:
    """The bits of entropy that each split removes."""
    return entropy(yes + no) - entropy(yes) - entropy(no)


@lru_cache
def _x_log_x(magnitude: int) -> Floats:
    x = np.arange(2**magnitude, dtype=np.float64)
    return x * np.log2(np.maximum(x, 1))


@lru_cache(maxsize=1 << 14)
def chance_bits(counts: tuple[int, ...]) -> float:
    """The bits for branches that are taken at random, each with odds of its own."""
    return _urn_bits(counts, [0.5] * len(counts))


@lru_cache(maxsize=1 << 14)
def leaf_bits(counts: tuple[int, ...]) -> float:
    """The bits for the branches at a leaf: as a rule and its slips, or as chance if that is shorter."""
    kept = max(counts)
    slips = sum(counts) - kept
    rule = math.log2(len(counts)) + _urn_bits((kept, slips), (_NO_SLIPS, _SLIPS))
    rule += slips * math.log2(max(len(counts) - 1, 1))
    return min(rule - math.log2(1 - _UNRULY), chance_bits(counts) - math.log2(_UNRULY))


def _urn_bits(counts: Sequence[int], prior: Sequence[float]) -> float:
    nats = math.lgamma(sum(counts) + sum(prior)) - math.lgamma(sum(prior))
    nats -= sum(math.lgamma(count + a) - math.lgamma(a) for count, a in zip(counts, prior, strict=True))
    return nats / math.log(2)


class Names:
    """The bits to name columns. A column or field that the tree uses already is cheap."""

    def __init__(self, features: Sequence[Feature], odds: Floats, preferred: Collection[int]) -> None:
        """`odds` is each column's chance of being the first that a rule tests."""
        self._odds = odds.copy()
        if chosen := list(preferred):
            self._odds[chosen] += odds[chosen] / odds[chosen].sum()
            self._odds /= 2
        self._ties = _TIE * np.arange(len(features))
        self._fields = [fields_of(feature) for feature in features]
        self._readers: dict[str, list[int]] = defaultdict(list)
        for column, fields in enumerate(self._fields):
            for field in fields:
                self._readers[field].append(column)
        self._first: list[float] = (self._ties - np.log2(self._odds)).tolist()
        self._totals: dict[tuple[int, ...], float] = {(): 0.0}
        self._kin: dict[frozenset[int], tuple[frozenset[int], float]] = {}

    def total(self, columns: Sequence[int]) -> float:
        """The bits to name all of these, the plainest first."""
        return self._total(tuple(sorted(columns, key=self._first.__getitem__)))

    def after(self, used: frozenset[int]) -> Floats:
        """The bits to name each column, once these are named."""
        bits = np.array(self._first)
        if used:
            bits -= math.log2(_FRESH)
            for column in self._kin_of(used)[0]:
                bits[column] = self._next(column, used)
        return bits

    def _total(self, columns: tuple[int, ...]) -> float:
        if columns not in self._totals:
            before = columns[:-1]
            self._totals[columns] = self._total(before) + self._next(columns[-1], frozenset(before))
        return self._totals[columns]

    def _next(self, column: int, used: frozenset[int]) -> float:
        if not used:
            return self._first[column]
        kin, kin_odds = self._kin_of(used)
        odds = float(self._odds[column])
        again = (column in used) / len(used) + (column in kin) * odds / kin_odds
        return _TIE * column - math.log2(_FRESH * odds + (1 - _FRESH) * again / 2)

    def _kin_of(self, used: frozenset[int]) -> tuple[frozenset[int], float]:
        """The columns that share a field with these, and their odds together."""
        if used not in self._kin:
            kin = frozenset().union(*(self._readers[f] for column in used for f in self._fields[column]))
            self._kin[used] = kin, float(self._odds[sorted(kin)].sum())
        return self._kin[used]
