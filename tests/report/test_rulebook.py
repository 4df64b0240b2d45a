from collections import Counter

import pytest

from screenmine import decisions
from screenmine.report import tree
from screenmine.report.plots import plots
from screenmine.report.rulebook import Rulebook
from tests import depot


@pytest.fixture
def book(mined):
    return Rulebook(mined.decisions[0].rules, mined.tables[0])


def leaves(node, path=()):
    if not node.answers:
        yield path, node
    for answer, child in node.answers:
        yield from leaves(child, (*path, answer))


@pytest.mark.parametrize("seed", range(6))
def test_the_table_and_the_tree_say_what_predict_says(seed):
    table = depot.varied_table(seed)
    decision = decisions.fit(table)
    answers = [answer.branch for answer in decisions.apply(decision.tree, table)]
    book = Rulebook(decision.rules, table)
    assert decision.explained
    assert set(book.followed) == {seen.row for seen in table.observations if answers[seen.row] == seen.branch}
    reached = Counter()
    for _, leaf in leaves(tree.grow(book)):
        reached[leaf.branch] += leaf.count if leaf.branch else 0
    # A rule can answer a case that the tree cannot follow, for want of a value that this rule does not test.
    known = [
        all(one.observed[row] is not None for one in book.inputs.values()) for row in range(len(answers))
    ]
    assert (
        Counter(one for one, read in zip(answers, known, strict=True) if one and read)
        <= reached
        <= Counter(answers)
    )


def test_the_tree_asks_first_what_every_rule_tests(book):
    assert {path: leaf.branch for path, leaf in leaves(tree.grow(book))} == {
        (depot.HOSTILE,): "Seize",
        (f"not {depot.HOSTILE}", "> 5,000"): "Insure",
        (f"not {depot.HOSTILE}", "≤ 5,000"): "Dispatch",
    }


def test_a_condition_and_its_opposite_are_shown_once(book):
    texts = [condition.text for condition in book.distinct_conditions()]
    assert texts == [f"'Status' is {depot.HOSTILE}", "'Value' is above 5,000"]


def test_a_plot_has_only_the_cases_in_which_its_threshold_decides(book):
    [plot] = plots(book)
    assert plot.strips.keys() == {"Dispatch", "Insure"}
    assert plot.gap[0].place < plot.threshold.place < plot.gap[1].place
    assert [dot.case for dot in plot.strips["Dispatch"] if dot.place > plot.threshold.place] == ["10"]
