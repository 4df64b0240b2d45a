"""The description length of whole trees, and the branches at their leaves."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from screenmine.decisions import bits
from screenmine.decisions.cells import Rows
from screenmine.decisions.questions import Questions
from screenmine.decisions.tree import OPEN, Leaf, Node, Split

# A conjunction of more questions is no condition that a person checks at a glance.
MOST_CONJOINED = 3
# The share of a leaf's observations from which on those that went otherwise are no slips.
_MOST_SLIPS = 0.3
# The chances that a node is a split, and that a conjunction goes on.
_SPLIT, _AND = 0.4, 1 / 3
_LEAF_BITS = -math.log2(1 - _SPLIT)
# By the number of questions. Each of several has a sense to state, and their order means nothing.
_SPLIT_BITS = {
    size: size * (size > 1) - math.log2(_SPLIT * _AND ** (size - 1) * (1 - _AND) * math.factorial(size))
    for size in range(1, MOST_CONJOINED + 1)
}


class Scored(NamedTuple):
    tree: Node
    bits: float
    """For the tree and the branches together."""
    stated: float
    """For the tree alone."""
    leaves: frozenset[Rows]
    columns: frozenset[int]


class Scorer:
    """Judges trees by the observations in `rows`."""

    def __init__(self, questions: Questions, rows: Rows) -> None:
        self.questions = questions
        self.rows = rows
        self.counts = cache(questions.sample.counts)

    def score(self, tree: Node) -> Scored:
        # That the root is a split goes without saying.
        stated, remaining = math.log2(_SPLIT), 0.0
        leaves, columns = [], []
        pending = [(tree, self.rows)]
        while pending:
            node, rows = pending.pop()
            if isinstance(node, Leaf):
                leaves.append(rows)
                continue
            yes, no = node.route(rows)
            pending += (node.yes, yes), (node.no, no)
            stated += _SPLIT_BITS[len(node.questions)]
            for question in node.questions:
                columns.append(question.column)
                stated += question.bits
            if yes | no != rows:
                # Whether a cell was seen may follow from the choice, so it must save nothing.
                remaining += bits.chance_bits(self.counts(rows)) - bits.chance_bits(self.counts(yes | no))
        stated += _LEAF_BITS * len(leaves) + self.questions.names.total(columns)
        remaining += bits.remaining([self.counts(rows) for rows in leaves])
        return Scored(tree, stated + remaining, stated, frozenset(leaves), frozenset(columns))

    def shortest(self, trees: Iterable[Node]) -> list[Scored]:
        """Of trees that part the observations alike only the shortest, and those in order of length."""
        distinct: dict[frozenset[Rows], Scored] = {}
        for one in sorted(map(self.score, trees), key=lambda one: one.bits):
            distinct.setdefault(one.leaves, one)
        return list(distinct.values())

    def settled(self, trees: Iterable[Node]) -> list[Scored]:
        """The shortest of the trees that still ask something once their leaves name branches."""
        return [one for one in self.shortest(self._settle(tree, self.rows) for tree in trees) if one.columns]

    def commonest(self, rows: Rows) -> int:
        counts = self.counts(rows)
        return counts.index(max(counts))

    def leaf(self, rows: Rows) -> Leaf:
        kept = max(self.counts(rows))
        return Leaf(self.commonest(rows)) if kept > (1 - _MOST_SLIPS) * rows.bit_count() else OPEN

    def _settle(self, node: Node, rows: Rows) -> Node:
        """Names each leaf's branch, and drops the splits that change no answer."""
        if isinstance(node, Leaf):
            return self.leaf(rows)
        yes_rows, no_rows = node.route(rows)
        if not yes_rows or not no_rows:
            return self._settle(node.yes if yes_rows else node.no, rows)
        yes, no = self._settle(node.yes, yes_rows), self._settle(node.no, no_rows)
        return self.leaf(rows) if isinstance(yes, Leaf) and yes == no else Split(node.questions, yes, no)
