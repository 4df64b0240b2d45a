"""Several routines, suspended cases, values that are chosen, detours and doubts."""

import csv
import json
from collections import Counter
from pathlib import Path

import pytest
from google.protobuf.json_format import Parse
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree, html

from screenmine.report.timing import timing
from screenmine.v1.report_pb2 import Summary
from tests.report.diary import Diary, two_routines


@pytest.fixture(scope="module")
def files():
    return two_routines()


def page(files):
    return html.fromstring(files["report.html"].decode())


def cells(page, table):
    rows = page.xpath(f"({table})[1]/tbody/tr")
    return [[" ".join(cell.text_content().split()) for cell in row] for row in rows]


def named(content, tag, attribute="name"):
    return etree.fromstring(content).xpath(f"//*[local-name()='{tag}']/@{attribute}")


def test_the_routines_are_ranked_and_each_has_only_its_own_time(files):
    assert cells(page(files), "//table[@class='ranking']") == [
        ["Book an invoice", "40", "28 min 20 s", "42 s", "100%", "Nothing that was recorded."],
        ["Answer a letter", "10", "6 min 40 s", "40 s", "0%", "Decision 3 has no rule."],
    ]


def test_each_event_has_its_routine(files):
    events = csv.DictReader(files["events.csv"].decode("utf-8-sig").splitlines())
    assert Counter(one["routine"] for one in events) == {
        "Book an invoice": 180,
        "Answer a letter": 20,
        "": 11,
    }


def test_each_routine_has_its_own_exports_and_the_common_ones_hold_all(files):
    invoice, letter = (one.folder for one in Parse(files["summary.json"], Summary()).routines)
    assert named(files["process.bpmn"], "process") == ["Book an invoice", "Answer a letter"]
    assert named(files[f"{letter}/process.bpmn"], "userTask") == ["Inbox", "Reply"]
    assert named(files[f"{letter}/decisions.dmn"], "decision") == []
    for folder in "", f"{invoice}/":
        assert named(files[f"{folder}decisions.dmn"], "decision", "label") == ["ledger", "priority"]
    assert [files[name].count(b"<trace>") for name in ("log.xes", f"{letter}/log.xes")] == [50, 10]


def test_one_routine_keeps_its_files_in_the_results_own_folder():
    diary = Diary()
    diary.visit(diary.case(""), "Inbox")
    files = diary.render()
    assert {Path(name).parts[0] for name in files if "/" in name} == {"private"}
    assert files["events.csv"].endswith(b'"Inbox"\r\n')


def test_detours_are_timed_but_are_not_on_the_map(files):
    assert page(files).xpath("//*[@id='map-1']//a[@class='stop']/@title") == ["Inbox", "Form", "Form", "Form"]
    assert cells(page(files), "//table[@class='times']") == [
        ["In all", "28 min 20 s", "100%"],
        ["In Ledger", "21 min 40 s", "76%"],
        ["In Mail", "6 min 40 s", "24%"],
        ["On detours to Log 20 visits", "1 min 40 s", "6%"],
    ]


def test_cases_that_differ_only_in_their_choices_and_detours_go_the_same_way(files):
    routine = page(files).get_element_by_id("routine-1")
    assert "all whole cases go this way" in routine.text_content()
    assert routine.xpath("ol/li/text()") == ["Inbox", "Form"]


def test_values_that_no_rule_chooses_are_not_passed_on(files):
    assert {name for name, content in files.items() if b"Curt" in content and "private/" not in name} == set()
    assert b"Curt" in files["private/report.html"]
    assert b"Assets" in files["events.csv"]


def test_doubts_come_first(files):
    doubt = "Cases may start at 'Form' just as well."
    assert json.loads(files["summary.json"])["warnings"] == [doubt]
    assert page(files).xpath("//h1/following-sibling::*[1]//li/text()") == [doubt]


def test_a_break_is_nobodys_work_and_operators_are_compared():
    diary = Diary()
    for operator, seconds in ("Ada", 10), ("Bo", 30):
        for number in range(4):
            case = diary.case("Sort")
            diary.visit(case, "Inbox", 3600 if number == 2 else seconds, operator=operator)
            diary.visit(case, "Form", seconds, operator=operator)
    report = page(diary.render())
    assert cells(report, "//table[@class='operators']") == [
        ["Operator 1", "4", "15 s", "0", "0"],
        ["Operator 2", "4", "45 s", "0", "0"],
    ]
    assert "take 2 h 0 min" in report.get_element_by_id("about").text_content()


def test_the_headline_promises_no_more_than_cross_validation():
    diary = Diary()
    for amount in [*range(100, 400, 10), *range(500, 800, 10), 5000, 5100, 5200]:
        branch = "Pay" if amount < 450 else "Check" if amount < 900 else "Refuse"
        diary.visit(diary.case("Pay", amount), "Form", choice=f"way:{branch}")
    files = diary.render()
    [decision] = json.loads(files["decisions.json"])["decisions"]
    assert (
        page(files).get_element_by_id("handled").text == f"{decision['validation']['accuracy']:.0%}" != "100%"
    )


def test_an_event_with_an_end_starts_and_completes():
    diary = Diary()
    event = diary.visit(diary.case("Sort"), "Inbox")
    event.end.FromSeconds(event.time.seconds + 90)
    events = etree.fromstring(diary.render()["log.xes"]).xpath("//*[local-name()='event']")
    assert [[part.get("value") for part in event[1:3]] for event in events] == [
        ["start", "2026-05-28T20:26:50.000+00:00"],
        ["complete", "2026-05-28T20:28:20.000+00:00"],
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(0, 9000), min_size=1, max_size=20))
def test_every_second_of_a_recording_is_work_or_a_break(pauses):
    diary = Diary()
    for pause in pauses:
        diary.event(pause)
    times = timing(diary.log)
    assert sum(times.seconds) + times.idle == sum(pauses[1:])


@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "Form", "Pay"]),
            st.lists(st.sampled_from([":", "way:Left", "way:Right", "tone:Curt"]), min_size=1, max_size=3),
        ),
        min_size=1,
        max_size=6,
    )
)
@example([("Pay", ["way:Left"]), ("", ["way:Right"]), ("Form", ["way:Left"])])
def test_routines_may_share_a_decision_or_have_no_name(cases):
    diary = Diary()
    for routine, choices in cases:
        case = diary.case(routine)
        for choice in choices:
            diary.visit(case, "Form", choice=choice)
    files = diary.render()
    assert sum(one.cases for one in Parse(files["summary.json"], Summary()).routines) == len(cases)
    ids = page(files).xpath("//section[@class='decision']/@id")
    assert sorted(ids) == sorted(
        {link[1:] for link in page(files).xpath("//a[contains(@class,'gateway')]/@href")}
    )
