from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.planted import column, table
from screenmine.decisions.answers import check_rule
from screenmine.decisions.cells import Sample, to_rows
from screenmine.decisions.flatten import flatten
from screenmine.decisions.tree import Leaf, Split, ask

EVERY_CASE = list(product([False, True], [False, True], [*"abcd", None], [0, 1, 2, 3, None]))
DATA = table(
    ["x", "y"] * 50, *(column(f"f{n}", values) for n, values in enumerate(zip(*EVERY_CASE, strict=True)))
)
SAMPLE = Sample(DATA.observations, DATA.columns)

questions = st.one_of(
    st.builds(ask, st.just(SAMPLE), st.integers(0, 1), st.just(frozenset([1])), st.none()),
    st.builds(ask, st.just(SAMPLE), st.just(2), st.frozensets(st.integers(0, 3)), st.booleans()),
    st.builds(ask, st.just(SAMPLE), st.just(3), st.sampled_from([0.5, 1.0, 2.5]), st.booleans()),
)
conjunctions = st.lists(questions | questions.map(lambda q: q.opposite()), min_size=1, max_size=3).map(tuple)
leaves = st.builds(Leaf, st.sampled_from([0, 1, None]))
trees = st.recursive(leaves, lambda below: st.builds(Split, conjunctions, below, below), max_leaves=8)


def taking(node, branch, rows):
    if isinstance(node, Leaf):
        return rows if node.branch == branch else 0
    yes, no = node.route(rows)
    return taking(node.yes, branch, yes) | taking(node.no, branch, no)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(trees)
def test_the_rules_say_what_the_tree_says_and_none_can_be_spared(tree):
    rules = flatten(SAMPLE, tree).rules
    for number, branch in enumerate(SAMPLE.branches):
        holding = [
            check_rule(rule, SAMPLE.by_id, SAMPLE.size).holds for rule in rules if rule.branch == branch
        ]
        votes = sum(holds.astype(int) for holds in holding)
        assert to_rows(votes > 0) == taking(tree, number, SAMPLE.rows)
        assert all((votes[holds] == 1).any() for holds in holding)
