import json
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from screenmine import api
from screenmine.steps import changes
from screenmine.steps.changes import Change
from tests import claims
from tests.office import mine


def steps_in(result, name="steps.json"):
    [routine] = json.loads(result.files[name])["routines"]
    return {step["text"]: step for step in routine["steps"]}


def test_the_steps_leave_out_wrong_rows_and_remarks_and_name_their_branches():
    steps = steps_in(claims.mined().result)
    assert {text: step["branches"] for text, step in steps.items()} == {
        "Pick the record's row": [],
        "Tick 'Audited'": ["Approve"],
        "Fill in 'Reference'": ["Approve"],
        "Choose in 'Ledger'": ["Office ledger", "Travel ledger"],
        "Press 'Approve'": ["Approve"],
        "Press 'Reject'": ["Reject"],
    }
    order = list(steps)
    assert order[0] == "Pick the record's row"
    assert (
        order.index("Fill in 'Reference'")
        < order.index("Choose in 'Ledger'")
        < order.index("Press 'Approve'")
    )
    assert steps["Press 'Approve'"]["effect"]["text"] == "Open claims comes up"
    assert not any(step["doubt"] for step in steps.values())


@pytest.mark.parametrize("with_text", [True, False])
def test_a_transfer_is_traced_whether_or_not_the_log_has_what_was_typed(with_text):
    result = claims.mined().result if with_text else mine(claims.record(with_text=False)).result
    [transfer] = json.loads(result.files["steps.json"])["transfers"]
    assert (transfer["from"], transfer["to"], transfer["text"]) == (
        "Receipt",
        "Reference",
        "'PAY-', then 'Receipt'",
    )
    assert transfer["support"] == transfer["cases"] >= 18
    source, filled = steps_in(result)["Fill in 'Reference'"]["entry"]["evidence"][:2]
    assert (source["box"][1], filled["box"][1]) == (120, 494)


def test_the_report_and_the_bpmn_have_the_steps():
    files = claims.mined().result.files
    page = etree.HTML(files["report.html"])
    assert len(page.xpath("//ol[contains(@class, 'procedure')]/li//*[@class='mark']")) == 6
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    tasks = etree.XML(files["process.bpmn"]).xpath(
        "//*[local-name()='userTask']/*[local-name()='documentation']"
    )
    assert any("Fill in 'Reference' ('PAY-', then 'Receipt'), for Approve." in each.text for each in tasks)


def test_a_constant_that_may_be_a_name_stays_private():
    mined = mine(claims.record(remark=lambda _: "Ask Marchbank"))
    assert (
        steps_in(mined.result, "private/steps.json")["Fill in 'Remark'"]["entry"]["text"] == "'Ask Marchbank'"
    )
    entry = steps_in(mined.result)["Fill in 'Remark'"]["entry"]
    assert (entry["origin"], entry["text"], entry["withheld"]) == ("constant", "a fixed text", True)
    passed_on = [file for name, file in mined.result.files.items() if not name.startswith("private/")]
    assert not any(b"Marchbank" in file for file in [*passed_on, mined.routine.SerializeToString()])


def test_what_is_typed_and_never_shown_is_not_learnt():
    desk = claims.record(remark=lambda _: "Hunter2Secret")
    for screen in desk.screens.values():
        screen.texts[:] = [text.replace("Hunter2Secret", "••••••") for text in screen.texts]
    result = mine(desk).result
    assert steps_in(result, "private/steps.json")["Fill in 'Remark'"]["entry"]["origin"] == "secret"
    assert b"Hunter2" not in result.files["private/steps.json"]


def test_a_value_that_nothing_gives_is_unexplained():
    result = mine(claims.record(remark=lambda number: f"Call {number * 7919 % 1000}x")).result
    assert steps_in(result)["Fill in 'Remark'"]["entry"]["origin"] == "unexplained"


def test_a_log_without_screenshots_gives_each_fields_column_and_change(tmp_path):
    lines, time = ["timestamp,event_type,target,text,app,window"], datetime(2026, 3, 2, 9)
    for number in range(12):
        first, last, day = f"Ann{'abcdefghijkl'[number]}", f"Lund{'mnopqrstuvwx'[number]}", 13 + number
        read = {"column A": first, "column B": last, "column C": f"{day}/04/1990", "column D": f"{day}5.5"}
        entered = {"Name": f"{last.upper()} {first}", "Born": f"1990-04-{day}", "Fee": f'"{day}5,50"'}
        events = [f"left_click,{name},{text},Sheets,Pupils" for name, text in read.items()]
        events += [f"keystroke,{name},{text},Browser,Form" for name, text in entered.items()]
        for event in [*events, "left_click,Submit,,Browser,Form"]:
            lines.append(f"{(time := time + timedelta(seconds=2)).isoformat()},{event}")
    (tmp_path / "log.csv").write_text("\n".join(lines))
    transfers = json.loads(api.mine(tmp_path / "log.csv").files["steps.json"])["transfers"]
    assert {each["to"]: each["text"] for each in transfers} == {
        "Name": "'column B' in upper case, then ' ', then 'column A'",
        "Born": "the date in 'column C', as YYYY-MM-DD",
        "Fee": "the number in 'column D', with a decimal comma and 2 decimals",
    }


def test_a_number_is_respelt_but_never_rounded():
    assert Change(number=(".", ",", "2"))("€ 1,234.5") == "1234,50"
    assert Change(number=(".", ",", "0"))("12.5") is None


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.text("abcXYZ019", min_size=1, max_size=5), min_size=2, max_size=5),
    st.sampled_from(changes.SEPARATORS),
    st.data(),
)
def test_every_part_of_a_text_is_found_by_some_change(parts, separator, data):
    text, wanted = separator.join(parts), data.draw(st.sampled_from(parts)).upper()
    assert wanted in [change(text) for change in changes.into(text, wanted)]
