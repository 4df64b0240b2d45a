import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.planted import SHAPES, column, table
from screenmine import decisions
from screenmine.decisions.cells import Sample
from screenmine.decisions.papers import chaid, greedy
from screenmine.errors import InputError
from screenmine.v1 import table_pb2

every_learner = pytest.mark.parametrize("learner", decisions.LEARNERS)


def said(data, learner):
    return {(rule.text, rule.branch) for rule in decisions.fit(data, learner).rules}


@every_learner
@pytest.mark.parametrize("limit", [50, 37])
def test_amounts_approved_above_a_limit_give_one_threshold(learner, limit):
    amounts = np.arange(1, 101)
    data = table(np.where(amounts > limit, "approve", "refuse"), column("amount", amounts))
    assert said(data, learner) == {
        (f"'amount' is above {limit}", "approve"),
        (f"'amount' is at most {limit}", "refuse"),
    }


@every_learner
def test_a_date_is_said_as_a_date(learner):
    due = column("due", [20500, 20510] * 15, kind=table_pb2.FEATURE_KIND_DATE)
    assert said(table(["x", "y"] * 15, due), learner) == {
        ("'due' is on or before 2026-02-21", "x"),
        ("'due' is after 2026-02-21", "y"),
    }


@every_learner
@pytest.mark.parametrize(
    ("values", "branches", "rules"),
    [
        ([80, 130, None], "xyx", {("'a' is at most 100 (or blank)", "x"), ("'a' is above 100", "y")}),
        ([80, 130, None], "xyy", {("'a' is at most 100", "x"), ("'a' is above 100 (or blank)", "y")}),
        ([80, 130, None], "xxy", {("'a' is not blank", "x"), ("'a' is blank", "y")}),
        (["p", "q", None], "xyy", {("'a' is p", "x"), ("'a' is q (or blank)", "y")}),
        (["p", "p", None], "xxy", {("'a' is not blank", "x"), ("'a' is blank", "y")}),
        ([True, False, None], "xyx", {("'a' is on (or blank)", "x"), ("'a' is off", "y")}),
    ],
)
def test_the_rule_says_where_blank_goes(learner, values, branches, rules):
    data = table(list(branches) * 12, column("a", values * 12))
    assert said(data, learner) == rules
    assert [answer.branch for answer in decisions.apply(decisions.fit(data, learner).tree, data)][:3] == [
        *branches
    ]


@every_learner
def test_an_invoice_number_never_beats_the_true_flag(learner):
    flag = np.random.default_rng(0).random(500) < 0.5
    data = table(
        np.where(flag, "x", "y"), column("invoice", [f"INV-{n}" for n in range(500)]), column("a", flag)
    )
    assert said(data, learner) == {("'a' is on", "x"), ("'a' is off", "y")}


@every_learner
def test_a_table_of_two_by_two_gives_four_rules(learner):
    data, _ = SHAPES["two flags, four branches"].plant(0, 40, 10)
    decision = decisions.fit(data, learner)
    assert [len(rule.conditions) for rule in decision.rules] == [2, 2, 2, 2]
    assert decision.validation.accuracy == 1


CELLS = [
    st.booleans(),
    st.sampled_from("abcde"),
    st.integers(-3, 3),
    st.floats(-1e15, 1e15, allow_nan=False),
]


@st.composite
def tables(draw):
    size = draw(st.integers(0, 24))
    branches = draw(st.lists(st.sampled_from(["x", "y", "z", ""]), min_size=size, max_size=size))
    kinds = draw(st.lists(st.sampled_from(CELLS), max_size=4))
    cells = [
        draw(st.lists(kind | kind | st.sampled_from([None, ...]), min_size=size, max_size=size))
        for kind in kinds
    ]
    repeats = draw(st.sampled_from([1, 4]))
    return table(branches * repeats, *(column(f"f{n}", values * repeats) for n, values in enumerate(cells)))


@every_learner
@settings(max_examples=40, derandomize=True, deadline=None)
@given(data=tables())
def test_any_table_gives_rules_whose_exceptions_are_their_wrong_answers(learner, data):
    decision = decisions.fit(data, learner)
    answers = zip(data.observations, decisions.apply(decision.tree, data), strict=True)
    wrong = {seen.row for seen, answer in answers if seen.branch and answer.branch not in ("", seen.branch)}
    assert wrong == {exception.row for rule in decision.rules for exception in rule.exceptions}
    assert decision.explained == bool(decision.rules)


def test_c45_prunes_a_split_that_only_one_slip_speaks_for():
    # Quinlan's example of pruning: leaves of 6, 9 and 1 cases, of which only the last differs.
    data = table(["x"] * 15 + ["y"], column("a", ["n"] * 6 + ["y"] * 9 + ["u"]))
    assert decisions.fit(data, "id3").explained
    assert not decisions.fit(data, "c45").explained


def test_c45_prefers_a_flag_to_a_category_of_the_same_gain():
    data = table(["x", "y"] * 12, column("many", list("abcdef") * 4), column("flag", [True, False] * 12))
    assert [decisions.fit(data, learner).tree.features[0].id for learner in ("id3", "c45")] == [
        "many",
        "flag",
    ]


def test_chaid_merges_alike_values_and_pays_for_the_ways_to_merge():
    data = table(list("xxyy") * 5, column("a", list("pqrs") * 5))
    [tally] = greedy.tallies(Sample(data.observations, data.columns), np.ones(20))
    merged = chaid.merge(tally)
    assert (merged.groups, merged.chi_square) == ([[0, 1], [2, 3]], 20)
    # Chi-square reaches 20 with p = 7.744e-6, and four values form two groups in seven ways.
    assert merged.p == pytest.approx(7 * 7.744e-6, rel=1e-3)


def test_an_unknown_learner_is_refused():
    with pytest.raises(InputError, match="no learner 'oak'"):
        decisions.fit(table([]), "oak")
