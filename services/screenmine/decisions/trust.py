"""Withholds a rule whose exceptions are too many to be slips: it lacks a condition that is not proven yet."""

from collections.abc import Iterator

from screenmine.decisions import bits
from screenmine.decisions.cells import Rows, Sample
from screenmine.decisions.tree import OPEN, Leaf, Node

# A rule stands if this share of its observations at most go otherwise, or if slips would do as much at
# least this often.
_FEW, _PLAUSIBLE = 0.15, 0.01


def trusted(sample: Sample, root: Node, rows: Rows) -> Node:
    def tallies(node: Node, rows: Rows) -> Iterator[tuple[int, int]]:
        """How many observations keep to each rule, and how many do not."""
        if not isinstance(node, Leaf):
            for child, reaching in zip((node.yes, node.no), node.route(rows), strict=True):
                yield from tallies(child, reaching)
        elif node.branch is not None:
            yield (kept := sample.counts(rows)[node.branch]), rows.bit_count() - kept

    def judged(node: Node, rows: Rows) -> Node:
        if not isinstance(node, Leaf):
            yes, no = node.route(rows)
            return node._replace(yes=judged(node.yes, yes), no=judged(node.no, no))
        kept, slips = next(tallies(node, rows), (0, 0))
        if slips <= _FEW * (kept + slips):
            return node
        return (
            node
            if bits.chance_of_slips(kept, slips, all_kept - kept, all_slips - slips) >= _PLAUSIBLE
            else OPEN
        )

    all_kept, all_slips = map(sum, zip((0, 0), *tallies(root, rows), strict=True))
    return judged(root, rows)
