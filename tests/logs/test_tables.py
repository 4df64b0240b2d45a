"""Tables as people save them."""

from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks import log_samples
from screenmine.errors import InputError
from screenmine.v1 import log_pb2

CLEAN = """timestamp,event_type,x,y,text,app
2026-03-13T08:30:14.543,left_click,1852,527,,Büro
2026-03-13T08:30:22.296,keystroke,,,610.97,Büro
"""

SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "separate accents": CLEAN.replace("ü", "u\u0308"),
    "headers as words": CLEAN.replace("timestamp,event_type", "Time Stamp,EVENT TYPE"),
    "a title": "Export of 13 March; all users\nDate,2026\n\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "an empty last column": CLEAN.replace("\n", ",\n"),
    "a repeated header": CLEAN + CLEAN.splitlines()[0],
    "decimal positions": CLEAN.replace("1852,527", "1852.0,527.0"),
    "thousands": CLEAN.replace("1852", '"1,852"'),
    "another name for a click": CLEAN.replace("left_click", "Mouse Click"),
}


def test_the_products_own_layout_is_read(read):
    log = read(CLEAN).log
    click, typing = log.events
    assert (click.row, click.type, click.x, click.y) == (0, log_pb2.EVENT_TYPE_LEFT_CLICK, 1852, 527)
    assert (typing.row, typing.text, typing.app, typing.HasField("x")) == (1, "610.97", "Büro", False)
    assert (log.name, log.has_cases, log.has_activities) == ("log.csv", False, False)


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_table_saved_another_way_gives_the_same_log(read, saved):
    assert read(saved).log == read(CLEAN).log


def test_a_workbook_gives_the_same_events(read):
    rows = [
        ["March"],
        [],
        CLEAN.splitlines()[0].split(","),
        [datetime(2026, 3, 13, 8, 30, 14, 543_000), "left_click", 1852, 527.0, None, "Büro"],
        [datetime(2026, 3, 13, 8, 30, 22, 296_000), "keystroke", None, None, 610.97, "Büro"],
    ]
    assert read(log_samples.workbook(rows), "log.XLSX").log.events == read(CLEAN).log.events


def test_an_encoding_that_was_assumed_is_told_and_can_be_named(read):
    table = CLEAN.replace("Büro", "Почта").encode("cp1251")
    assert "--encoding" in read(table).warnings[0]
    assert read(table, encoding="cp1251").log.events[0].app == "Почта"


def test_case_ids_stay_as_they_are(read):
    log = read("case_id,timestamp\nNA,10:00\nnull,10:01\n007,10:02\n7,10:03\n,10:04\n").log
    assert [event.case_id for event in log.events] == ["NA", "null", "007", "7", ""]
    assert log.has_cases


def test_a_click_on_a_monitor_left_of_the_main_one_keeps_its_position(read):
    (event,) = read("timestamp,x,y\n10:00,-960,540\n").log.events
    assert (event.x, event.y) == (-960, 540)


def test_other_columns_are_data_unless_they_give_the_outcome_away_or_are_secret(read):
    header = ",timestamp,Amount,Variant,auto_variant,Outcome,userPassword,xpath,Spinner"
    (event,) = read(f"{header}\n0,10:00,5,2,3,yes,hunter2,/a,on\n").log.events
    assert event.attributes == {"Amount": "5", "Spinner": "on"}


def test_columns_can_be_named(read):
    columns = ["timestamp=Wann", "case_id=vorgang", "ignore=Ergebnis", "attribute=User"]
    (event,) = read("Wann;Vorgang;Ergebnis;User\n10:00;A1;ja;Ada\n", columns=columns).log.events
    assert (event.case_id, event.operator, event.attributes) == ("A1", "", {"User": "Ada"})


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        ("", [], "log.csv: is empty"),
        ("timestamp,x\n", [], "log.csv: holds no events"),
        ("Wann,Was\n1,2\n", [], "'Wann', 'Was' with --column timestamp=HEADER"),
        (CLEAN, ["when"], "write ROLE=HEADER"),
        (CLEAN, ["app=Programm"], "app=programm names none of its columns"),
        (CLEAN.replace("527", "left"), [], "log.csv, line 2: y is 'left'"),
        (CLEAN.replace("527", "inf"), [], "line 2: y is 'inf'"),
        (CLEAN.replace("610.97", "610,97"), [], "line 3: has 7 cells, and the header 6"),
        (CLEAN.replace("610.97", '"610'), [], "line 3: a quoted cell does not end"),
        (CLEAN + ",,1852,527,,\n", [], "line 4: has no time, action or screenshot"),
        ("timestamp,x,x\n10:00,1,2\n", [], "two columns could hold the x"),
        (b"\x88ANY\r\n\x1a\n\0\0\0\rDATA\0\0\0\0\0", [], "is not a text table"),
    ],
)
def test_an_unusable_table_names_the_place_and_the_cause(read, table, columns, message):
    with pytest.raises(InputError, match=message):
        read(table, columns=columns)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.text('ab,;"\t|\né€中', min_size=1).map(str.strip), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_any_separator(read, texts, separator):
    table = log_samples.table([{"timestamp": "10:00", "text": text} for text in texts], separator)
    assert [event.text for event in read(table).log.events] == texts
