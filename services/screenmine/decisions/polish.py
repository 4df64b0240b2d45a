"""Second thoughts. Each question was chosen before those below it, which may show that another is better."""

from collections.abc import Iterator

from screenmine.decisions.cells import Rows
from screenmine.decisions.scoring import Scored, Scorer
from screenmine.decisions.tree import OPEN, Leaf, Node, Question, Split, leaves_of, questions_in, rewritten

# Questions tried in place of one, and for each half of a new conjunction.
_REPLACEMENTS, _HALVES = 5, 2
# Observations of a branch outside its main leaf that make it worth a split of its own.
_SCATTERED = 3


def polish(scorer: Scorer, best: Scored) -> Scored:
    """Changes one split at a time, as long as that shortens the description."""
    while True:
        revisions = _Revisions(scorer, best.tree)
        better = scorer.settled(rewritten(best.tree, scorer.rows, revisions.of))
        if not better or better[0].bits >= best.bits:
            return best
        best = better[0]


class _Revisions:
    def __init__(self, scorer: Scorer, tree: Node) -> None:
        self._scorer = scorer
        self._questions = scorer.questions
        self._taken = scorer.questions.sample.taken
        self._columns = [question.column for question in questions_in(tree)]

    def of(self, node: Node, rows: Rows) -> Iterator[Node]:
        if isinstance(node, Split):
            yield from (node.yes, node.no)
            yield from self._replaced(node, rows)
            yield from self._gathered(node, rows)

    def _replaced(self, node: Split, rows: Rows) -> Iterator[Node]:
        """With one question dropped, or chosen anew for the observations whose answer depends on it."""
        yes, no = node.route(rows)
        right_yes, right_no = self._right(node.yes, rows, yes), self._right(node.no, rows, no)
        for place, old in enumerate(node.questions):
            others = node.questions[:place] + node.questions[place + 1 :]
            if others:
                yield node._replace(questions=others)
            deciding, _ = node._replace(questions=others).route(rows)
            classes = deciding & right_yes & ~right_no, deciding & right_no & ~right_yes
            if all(classes):
                used = frozenset(c for c in self._columns if c != old.column or self._columns.count(c) > 1)
                retuned = self._questions.about(old.column, classes)
                for new in filter(None, [retuned, *self._questions.best(classes, used, _REPLACEMENTS)]):
                    yield node._replace(questions=(*others, new))
                    yield node._replace(questions=(*others, new.opposite()))

    def _right(self, node: Node, rows: Rows, own: Rows) -> Rows:
        """Which of `rows` the subtree would answer rightly, where `own` are those that reach it now."""
        if isinstance(node, Leaf):
            return rows & self._taken[self._scorer.commonest(own)]
        (yes, no), (own_yes, own_no) = node.route(rows), node.route(own)
        return self._right(node.yes, yes, own_yes) | self._right(node.no, no, own_no)

    def _gathered(self, node: Split, rows: Rows) -> Iterator[Node]:
        """With a split above that takes out one branch, which the subtree scatters over its leaves."""
        by_leaf = [self._scorer.counts(reaching) for _, reaching in leaves_of(node, rows)]
        for branch, counts in enumerate(zip(*by_leaf, strict=True)):
            if sum(counts) - max(counts) >= _SCATTERED:
                rest = _without(node, Leaf(branch))
                for first in self._towards(branch, rows):
                    yield Split((first,), OPEN, rest)
                    for second in self._towards(branch, rows & first.yes):
                        yield Split((first, second), OPEN, rest)

    def _towards(self, branch: int, rows: Rows) -> Iterator[Question]:
        """Questions whose yes speaks for a branch."""
        own, others = rows & self._taken[branch], rows & ~self._taken[branch]
        if own and others:
            for question in self._questions.best((own, others), frozenset(self._columns), _HALVES):
                speaks_for = (own & question.yes).bit_count() * (others & question.no).bit_count()
                against = (own & question.no).bit_count() * (others & question.yes).bit_count()
                yield question if speaks_for >= against else question.opposite()


def _without(node: Node, leaf: Leaf) -> Node:
    if isinstance(node, Leaf):
        return node
    yes, no = _without(node.yes, leaf), _without(node.no, leaf)
    return no if yes == leaf else yes if no == leaf else Split(node.questions, yes, no)
