"""The default learner: a beam search for the tree that describes the branches taken in the fewest bits."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from screenmine.decisions import bits
from screenmine.decisions.cells import Rows, Sample
from screenmine.decisions.questions import Questions
from screenmine.decisions.tree import OPEN, Leaf, Node, Question, Split, questions_in
from screenmine.decisions.trust import trusted

# Bits that a tree must save. Naming its columns has already paid for the search, and shuffled branches
# break even less than once in a hundred: see benchmarks/shuffle.py.
PROOF_BITS = 0.0
# Bits by which further columns must beat a proven tree without them. Short of that they mostly excuse slips.
_EARNED_BITS = 2.0
# Trees kept at each size, and questions tried at each leaf.
_BEAM, _QUESTIONS = 6, 5
# Further questions tried after the last one that paid: two by two takes two more than its first split.
_PATIENCE = 2
# A tree of more questions, or a conjunction of more, is no rule that a person follows by heart.
_MOST_QUESTIONS, _MOST_CONJOINED = 40, 3
# Trees whose questions are each reconsidered at the end.
_POLISHED = 2
# The share of a leaf's observations beyond which those that went otherwise are no slips.
_MOST_SLIPS = 0.3
# Observations under which some pair of questions always fits.
_LEAST_FOR_PAIR = 12
# The chances that a node is a split, and that a conjunction goes on.
_SPLIT, _AND = 0.4, 1 / 3
_LEAF_BITS = -math.log2(1 - _SPLIT)
# By the number of questions. Each of several has a sense to state, and their order means nothing.
_SPLIT_BITS = {
    size: size * (size > 1) - math.log2(_SPLIT * _AND ** (size - 1) * (1 - _AND) * math.factorial(size))
    for size in range(1, _MOST_CONJOINED + 1)
}


class Explanation(NamedTuple):
    tree: Node
    bits_saved: float
    bits_stated: float
    """The bits to state the tree, which more observations would not add to."""


def grow(questions: Questions, rows: Rows) -> Node:
    """The best tree if it is proven, and otherwise a leaf that names no branch."""
    return proven(questions.sample, explanations(questions, rows), rows)


def proven(sample: Sample, found: Sequence[Explanation], rows: Rows) -> Node:
    return trusted(sample, found[0].tree, rows) if found and found[0].bits_saved >= PROOF_BITS else OPEN


def explanations(questions: Questions, rows: Rows) -> list[Explanation]:
    """The best tree that was met for each set of columns, best first."""
    return _Search(questions, rows).run() if rows else []


class _Scored(NamedTuple):
    tree: Node
    bits: float
    stated: float
    leaves: frozenset[Rows]
    columns: frozenset[int]


class _Search:
    def __init__(self, questions: Questions, rows: Rows) -> None:
        self._questions = questions
        self._sample = questions.sample
        self._rows = rows
        self._counts = cache(self._sample.counts)
        self._offers = cache(self._offer)

    def run(self) -> list[Explanation]:
        beam = [self._score(OPEN)]
        met: list[_Scored] = []
        least, idle = math.inf, 0
        for _ in range(_MOST_QUESTIONS):
            grown = [tree for one in beam for tree in self._grown(one.tree, self._rows, one.columns)]
            beam = self._shortest([*grown, *self._crossed(beam[0].tree, self._rows)])[:_BEAM]
            settled = self._shortest(self._settle(one.tree, self._rows) for one in beam)
            met += [one for one in settled if one.columns]
            shortest = min((one.bits for one in met), default=math.inf)
            least, idle = shortest, 0 if shortest < least else idle + 1
            if not beam or idle >= _PATIENCE:
                break
        met.sort(key=lambda one: one.bits)
        met += [self._polish(one) for one in met[:_POLISHED]]
        best: dict[frozenset[int], _Scored] = {}
        for one in sorted(met, key=lambda one: one.bits):
            best.setdefault(one.columns, one)
        chance = bits.chance_bits(self._counts(self._rows))
        paying = [one for one in best.values() if chance - one.bits >= PROOF_BITS]
        return [
            Explanation(one.tree, chance - one.bits, one.stated)
            for one in best.values()
            if not any(less.columns < one.columns and less.bits < one.bits + _EARNED_BITS for less in paying)
        ]

    def _score(self, tree: Node) -> _Scored:
        # That the root is a split goes without saying.
        stated, remaining = math.log2(_SPLIT), 0.0
        leaves, columns = [], []
        pending = [(tree, self._rows)]
        while pending:
            node, rows = pending.pop()
            if isinstance(node, Leaf):
                leaves.append(rows)
                stated += _LEAF_BITS
                continue
            yes, no = node.route(rows)
            pending += (node.yes, yes), (node.no, no)
            stated += _SPLIT_BITS[len(node.questions)]
            for question in node.questions:
                columns.append(question.column)
                stated += question.bits
            if yes | no != rows:
                # Whether a cell was seen may follow from the choice, so it must save nothing.
                remaining += bits.chance_bits(self._counts(rows)) - bits.chance_bits(self._counts(yes | no))
        stated += self._questions.names.total(columns)
        remaining += bits.remaining([self._counts(rows) for rows in leaves])
        return _Scored(tree, stated + remaining, stated, frozenset(leaves), frozenset(columns))

    def _shortest(self, trees: Iterable[Node]) -> list[_Scored]:
        """Of trees that part the observations alike only the shortest, and those in order of length."""
        distinct: dict[frozenset[Rows], _Scored] = {}
        for one in sorted(map(self._score, trees), key=lambda one: one.bits):
            distinct.setdefault(one.leaves, one)
        return list(distinct.values())

    def _offer(self, rows: Rows, used: frozenset[int]) -> list[Question]:
        classes = tuple(rows & taken for taken in self._sample.taken if rows & taken)
        return self._questions.best(classes, used, _QUESTIONS) if len(classes) > 1 else []

    def _grown(self, node: Node, rows: Rows, used: frozenset[int]) -> Iterator[Node]:
        """The trees with one more question: at a leaf, or joined to the split above a leaf."""
        if isinstance(node, Leaf):
            for question in self._offers(rows, used):
                yield Split((question,), OPEN, OPEN)
            return
        yes, no = node.route(rows)
        for child in self._grown(node.yes, yes, used):
            yield Split(node.questions, child, node.no)
        for child in self._grown(node.no, no, used):
            yield Split(node.questions, node.yes, child)
        sides = [(node, yes)] if len(node.questions) < _MOST_CONJOINED else []
        if len(node.questions) == 1:
            sides.append((Split((node.questions[0].opposite(),), node.no, node.yes), no))
        for side, inside in sides:
            if isinstance(side.yes, Leaf):
                for question in self._offers(inside, used):
                    yield Split((*side.questions, question), OPEN, side.no)
                    yield Split((*side.questions, question.opposite()), OPEN, side.no)

    def _crossed(self, node: Node, rows: Rows) -> Iterator[Node]:
        """The trees in which a leaf without a rule becomes a table of two questions by two."""
        if isinstance(node, Split):
            yes, no = node.route(rows)
            yield from (node._replace(yes=child) for child in self._crossed(node.yes, yes))
            yield from (node._replace(no=child) for child in self._crossed(node.no, no))
        elif rows.bit_count() >= _LEAST_FOR_PAIR and self._leaf(rows) == OPEN:
            pair = self._questions.pair(rows, rows & self._sample.taken[self._commonest(rows)])
            if len(pair) == 2:
                inner = Split((pair[1],), OPEN, OPEN)
                yield Split((pair[0],), inner, inner)

    def _commonest(self, rows: Rows) -> int:
        counts = self._counts(rows)
        return counts.index(max(counts))

    def _leaf(self, rows: Rows) -> Leaf:
        kept = max(self._counts(rows))
        return Leaf(self._commonest(rows)) if kept > (1 - _MOST_SLIPS) * rows.bit_count() else OPEN

    def _settle(self, node: Node, rows: Rows) -> Node:
        """Names each leaf's branch, and drops the splits that change no answer."""
        if isinstance(node, Leaf):
            return self._leaf(rows)
        yes_rows, no_rows = node.route(rows)
        if not yes_rows or not no_rows:
            return self._settle(node.yes if yes_rows else node.no, rows)
        yes, no = self._settle(node.yes, yes_rows), self._settle(node.no, no_rows)
        return self._leaf(rows) if isinstance(yes, Leaf) and yes == no else Split(node.questions, yes, no)

    def _polish(self, best: _Scored) -> _Scored:
        """A question was chosen before those below it, which may show that another is better, or none."""
        while True:
            revised = (self._settle(tree, self._rows) for tree in self._revised(best.tree, self._rows, best))
            better = [one for one in self._shortest(revised) if one.columns and one.bits < best.bits]
            if not better:
                return best
            best = better[0]

    def _revised(self, node: Node, rows: Rows, whole: _Scored) -> Iterator[Node]:
        """The trees with one question dropped or replaced."""
        if isinstance(node, Leaf):
            return
        yes, no = node.route(rows)
        yield from (node.yes, node.no)
        yield from (node._replace(yes=child) for child in self._revised(node.yes, yes, whole))
        yield from (node._replace(no=child) for child in self._revised(node.no, no, whole))
        right_yes, right_no = self._right(node.yes, rows, yes), self._right(node.no, rows, no)
        columns = [question.column for question in questions_in(whole.tree)]
        for place, old in enumerate(node.questions):
            others = node.questions[:place] + node.questions[place + 1 :]
            if others:
                yield node._replace(questions=others)
            deciding, _ = node._replace(questions=others).route(rows)
            classes = deciding & right_yes & ~right_no, deciding & right_no & ~right_yes
            if all(classes):
                used = frozenset(c for c in columns if c != old.column or columns.count(c) > 1)
                retuned = self._questions.about(old.column, classes)
                for new in filter(None, [retuned, *self._questions.best(classes, used, _QUESTIONS)]):
                    yield node._replace(questions=(*others, new))
                    yield node._replace(questions=(*others, new.opposite()))

    def _right(self, node: Node, rows: Rows, own: Rows) -> Rows:
        """Which of `rows` the subtree would answer rightly, where `own` are those that reach it now."""
        if isinstance(node, Leaf):
            return rows & self._sample.taken[self._commonest(own)]
        (yes, no), (own_yes, own_no) = node.route(rows), node.route(own)
        return self._right(node.yes, yes, own_yes) | self._right(node.no, no, own_no)
