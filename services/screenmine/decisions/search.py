"""The default learner: a beam search for the tree that describes the branches taken in the fewest bits."""

import math
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from screenmine.decisions import bits
from screenmine.decisions.cells import Rows
from screenmine.decisions.polish import polish
from screenmine.decisions.questions import Questions
from screenmine.decisions.scoring import MOST_CONJOINED, Scored, Scorer
from screenmine.decisions.tree import OPEN, Leaf, Node, Question, Split, rewritten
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
# A tree of more questions is no rule that a person follows by heart.
_MOST_QUESTIONS = 40
# Trees whose questions are each reconsidered at the end.
_POLISHED = 2
# Observations under which some pair of questions always fits.
_LEAST_FOR_PAIR = 12


class Explanation(NamedTuple):
    tree: Node
    bits_saved: float
    bits_stated: float
    """The bits to state the tree, which more observations would not add to."""


def grow(questions: Questions, rows: Rows) -> Node:
    """The best tree, proven or not: a fold of a barely proven decision is too small to prove it again."""
    found = explanations(questions, rows)
    return trusted(questions.sample, found[0].tree, rows) if found else OPEN


def explanations(questions: Questions, rows: Rows) -> list[Explanation]:
    """The best tree that was met for each set of columns, best first."""
    if not rows:
        return []
    scorer = Scorer(questions, rows)
    met = sorted(_Beam(scorer).run(), key=lambda one: one.bits)
    met += [polish(scorer, one) for one in met[:_POLISHED]]
    best: dict[frozenset[int], Scored] = {}
    for one in sorted(met, key=lambda one: one.bits):
        best.setdefault(one.columns, one)
    chance = bits.chance_bits(scorer.counts(rows))
    paying = [one for one in best.values() if chance - one.bits >= PROOF_BITS]
    return [
        Explanation(one.tree, chance - one.bits, one.stated)
        for one in best.values()
        if not any(less.columns < one.columns and less.bits < one.bits + _EARNED_BITS for less in paying)
    ]


class _Beam:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._taken = scorer.questions.sample.taken
        self._offers = cache(self._offer)

    def run(self) -> Iterator[Scored]:
        scorer = self._scorer
        beam = [scorer.score(OPEN)]
        least, idle = math.inf, 0
        for _ in range(_MOST_QUESTIONS):
            trees = list(rewritten(beam[0].tree, scorer.rows, self._crossed))
            for one in beam:
                trees += rewritten(one.tree, scorer.rows, partial(self._grown, one.columns))
            beam = scorer.shortest(trees)[:_BEAM]
            settled = scorer.settled(one.tree for one in beam)
            yield from settled
            shortest = min((one.bits for one in beam + settled), default=math.inf)
            least, idle = min(shortest, least), 0 if shortest < least else idle + 1
            if not beam or idle >= _PATIENCE:
                return

    def _offer(self, rows: Rows, used: frozenset[int]) -> list[Question]:
        classes = tuple(rows & taken for taken in self._taken if rows & taken)
        return self._scorer.questions.best(classes, used, _QUESTIONS) if len(classes) > 1 else []

    def _grown(self, used: frozenset[int], node: Node, rows: Rows) -> Iterator[Node]:
        """With one more question: a leaf as a split, or a split above a leaf as a conjunction."""
        if isinstance(node, Leaf):
            yield from (Split((question,), OPEN, OPEN) for question in self._offers(rows, used))
            return
        sides = [node] if len(node.questions) < MOST_CONJOINED else []
        if len(node.questions) == 1:
            sides.append(Split((node.questions[0].opposite(),), node.no, node.yes))
        for side in sides:
            if isinstance(side.yes, Leaf):
                for question in self._offers(side.route(rows)[0], used):
                    yield Split((*side.questions, question), OPEN, side.no)
                    yield Split((*side.questions, question.opposite()), OPEN, side.no)

    def _crossed(self, node: Node, rows: Rows) -> Iterator[Node]:
        """A leaf without a rule as a table of two questions by two."""
        if isinstance(node, Leaf) and rows.bit_count() >= _LEAST_FOR_PAIR and self._scorer.leaf(rows) == OPEN:
            pair = self._scorer.questions.pair(rows, rows & self._taken[self._scorer.commonest(rows)])
            if len(pair) == 2:
                inner = Split((pair[1],), OPEN, OPEN)
                yield Split((pair[0],), inner, inner)
