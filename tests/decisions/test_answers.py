import pytest

from benchmarks.planted import column, table
from screenmine import decisions
from screenmine.v1 import decision_pb2, table_pb2
from screenmine.v1.screen_pb2 import Mark


def marked(one, *lefts):
    for row in range(len(one.values)):
        one.marks.add().marks.extend(Mark(row=row, box=[left, 0, left + 9, 9]) for left in lefts)
    return one


@pytest.fixture(scope="module")
def decision():
    lamp = marked(column("lamp", ["red", "red", "green", "green", "amber", "amber"] * 8), 10)
    total = marked(column("total~limit", [4870.5, 5120.0] * 24), 20, 30)
    return decisions.fit(table(["stop", "stop", "pay", "ask", "pay", "ask"] * 8, lamp, total))


def answer(decision, *columns):
    [only] = decisions.apply(decision.tree, table([""], *columns))
    return only


def test_an_answer_gives_its_rule_and_the_marks_of_this_case(decision):
    given = answer(
        decision, marked(column("lamp", ["green"]), 50), marked(column("total~limit", [9000]), 60, 70)
    )
    assert (given.branch, given.rule.text) == ("ask", "'lamp' is not red and 'total~limit' is above 5,000")
    assert [[shown.box[0] for shown in c.evidence] for c in given.rule.conditions] == [[50], [60, 70]]


@pytest.mark.parametrize(
    ("sight", "reason"),
    [
        (table_pb2.SIGHT_UNSEEN, decision_pb2.REASON_UNSEEN),
        (table_pb2.SIGHT_UNREAD, decision_pb2.REASON_UNREAD),
        (table_pb2.SIGHT_BLANK, decision_pb2.REASON_BLANK),
    ],
)
def test_a_driver_without_a_value_stops_only_the_rules_that_need_it(decision, sight, reason):
    total = column("total~limit", [...])
    total.sights[0] = sight
    refused = answer(decision, column("lamp", ["green"]), total)
    assert (refused.branch, refused.reason, refused.feature) == ("", reason, "total~limit")
    assert answer(decision, column("lamp", ["red"]), total).branch == "stop"


def test_a_category_never_seen_gets_no_answer(decision):
    refused = answer(decision, column("lamp", ["blue"]), column("total~limit", [1]))
    assert (refused.branch, refused.reason) == ("", decision_pb2.REASON_UNKNOWN)
    assert refused.reason_text == "'lamp' shows a value that no mined case showed"


def test_a_missing_column_is_unseen(decision):
    assert answer(decision).reason == decision_pb2.REASON_UNSEEN


def test_an_unexplained_decision_gets_no_answer():
    assert answer(decisions.fit(table(["x", "y"]))).reason == decision_pb2.REASON_UNEXPLAINED


def test_evidence_marks_both_elements_where_the_condition_decides_either_way(decision):
    [rule] = [rule for rule in decision.rules if rule.branch == "ask"]
    evidence = rule.conditions[1].evidence
    assert [shown.box[0] for shown in evidence] == [20, 30] * 8
    taken = {(shown.holds, decision.observations[shown.row].branch) for shown in evidence}
    assert taken == {(True, "ask"), (False, "pay")}


def test_the_gap_is_reported_but_the_stored_tree_holds_no_case_data(decision):
    gaps = {(gap.low, gap.high) for rule in decision.rules for c in rule.conditions for gap in c.gaps}
    assert gaps == {(4870.5, 5120)}
    assert not any(word in str(decision.tree) for word in ("4870", "5120", "evidence", "exceptions"))
