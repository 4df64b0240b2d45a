"""The logs of other tools."""

import gzip

import pytest

from benchmarks import log_samples
from screenmine import logs
from screenmine.v1.log_pb2 import EventType


def kinds(log):
    return [EventType.Name(event.type).removeprefix("EVENT_TYPE_").lower() for event in log.events]


def column(log, name):
    return [getattr(event, name) for event in log.events]


def table(*rows, **shared):
    names = {name: "" for row in rows for name in row}
    return log_samples.table([{"timestamp": "10:00"} | names | shared | row for row in rows])


def smartrpa(*rows):
    return table(
        *rows, category="Browser", application="Edge", browser_url="https://me:pw@shop.test/order/41?k=1"
    )


def test_the_papers_layout_is_read_without_its_variant(read, write):
    write("1_img.png")
    log = read(
        "trace_id;activity_id;auto_variant;Timestamp;MorKeyb;Coor_X;Coor_Y;Click;TextInput;NameApp;Screenshot\n"
        "1;A;2;10:00:29;1;610;279;1;NaN;Mail;1_img.png\n"
        "1;B;2;10:00:31;0;NaN;NaN;NaN;hello;Mail;NaN\n"
    ).log
    assert kinds(log) == ["left_click", "keystroke"]
    assert column(log, "text") == ["", "hello"]
    assert column(log, "screenshot") == ["1_img.png", ""]
    assert (column(log, "case_id"), column(log, "activity")) == (["1", "1"], ["A", "B"])
    assert not any(column(log, "attributes"))


def test_a_log_may_hold_only_screenshots_times_and_titles(read, write):
    write("a.png")
    (event,) = read("screenshot,timestamp,header\na.png,1773433814543,Inbox\n").log.events
    assert (event.window, event.time.ToMilliseconds(), event.type) == ("Inbox", 1773433814543, 0)


def test_smartrpas_concept_name_is_an_event_type(read):
    button = {"tag_category": "BUTTON", "tag_innerText": "Pay", "mouse_coord": "[778, -49]", "xpath": "/a"}
    log = read(smartrpa({"concept:name": "clickButton", **button}, {"concept:name": "newTab"})).log
    assert not log.has_activities
    assert (kinds(log), column(log, "target")) == (["left_click", "unspecified"], ["Pay", "new tab"])
    click = log.events[0]
    assert (click.x, click.y, click.window, click.attributes) == (778, -49, "shop.test/order/*", {})


def test_a_control_with_a_new_name_on_each_visit_has_one_target(read):
    field = {"event_type": "changeField", "tag_category": "INPUT", "tag_type": "text"}
    visits = [
        ("qWxZrtPlmKjhGfds", "/a"),
        ("ZmnBvcXlkJhgFdsA", "/a"),
        ("pLkmNjbHvgCfxDzs", "/b"),
        ("billingPostCode", "/c"),
    ]
    log = read(smartrpa(*({**field, "tag_name": name, "xpath_full": path} for name, path in visits))).log
    first, again, other, named = column(log, "target")
    assert first == again != other
    assert named == "billingPostCode"


def test_a_password_is_erased_wherever_the_log_repeats_it(read):
    field = {"tag_category": "INPUT", "tag_type": "password"}
    recording = read(
        smartrpa(
            {"event_type": "copy", "clipboard_content": "hunter2"},
            {"event_type": "clickTextField", **field},
            {"event_type": "keypress", "typed_word": "hunter2 ENTER"},
            {"event_type": "changeField", "tag_value": "hunter2", **field},
            {"event_type": "click"},
            {"event_type": "keypress", "typed_word": "hello"},
        )
    )
    assert b"hunter2" not in recording.log.SerializeToString()
    assert recording.log.events[-1].text == "hello"


def test_the_forks_screenshots_are_shifted_to_before_their_events(read, write):
    rows = [
        {"timestamp": f"10:0{n}", "x": "11", "y": "4", "text": "", "app": "A", "screenshot": f"shots/{n}.png"}
        for n in range(3)
    ]
    for row in rows:
        write(row["screenshot"])
    log = read(log_samples.after_the_click(rows)).log
    assert column(log, "screenshot") == ["", "shots/1.png", "shots/2.png"]
    assert column(log, "x") == [11] * 3


def test_any_log_can_be_shifted_in_the_order_of_time(read, write):
    for name in "abcd":
        write(name)
    table = "timestamp,event_type,screenshot\n10:02,click,c\n10:00,,a\n10:01,click,b\n10:03,,d\n"
    assert column(read(table, taken="after").log, "screenshot") == ["b", "a", "a", "d"]


def ui_logger(*rows):
    return table(*({"target.id": "", **row} for row in rows), targetApp="Chrome")


def test_rpa_ui_logger_gives_each_control_its_value(read):
    field = {"target.tagName": "INPUT", "target.name": "country", "target.value": "old", "userID": "ada"}
    box = {"target.tagName": "INPUT", "target.type": "checkbox", "target.name": "abroad"}
    log = read(
        ui_logger(
            {"eventType": "clickTextField", **field},
            {"eventType": "paste", "content": "Chile", **field},
            {"eventType": "clickCheckbox", "target.checked": "TRUE", **box},
            {"eventType": "clickCheckbox", "userID": "ADA", **box},
        )
    ).log
    assert column(log, "target") == ["country", "country", "abroad", "abroad"]
    assert column(log, "text") == ["", "Chile", "true", "false"]
    assert set(column(log, "operator")) == {"ada"}


def test_a_cell_of_a_list_is_named_by_its_column_and_one_of_a_form_by_itself(read):
    cells = [cell for case in range(2, 8) for cell in (f"A{case}", "C3")]
    rows = ({"eventType": "getCell", "target.workbookName": "a.xlsx", "target.id": cell} for cell in cells)
    assert set(column(read(ui_logger(*rows)).log, "target")) == {"column A", "C3"}


@pytest.mark.parametrize(("name", "pack"), [("a.xes", bytes), ("a.xes.gz", gzip.compress)])
def test_xes_gives_cases_activities_and_data(read, name, pack):
    event = {"concept:name": "Check", "time:timestamp": "2026-03-02T10:00:00+01:00", "org:resource": "Ada"}
    text = log_samples.xes({"007": [event | {"lifecycle:transition": "complete"}], "7": [event]})
    nested = (
        '<int key="amount" value="5"><string key="unit" value="EUR"/></int><int key="variant" value="1"/>'
    )
    log = read(pack(text.replace("</trace>", nested + "</trace>").encode()), name).log
    assert (column(log, "case_id"), column(log, "activity")) == (["007", "7"], ["Check"] * 2)
    assert (log.events[0].operator, log.events[0].attributes) == ("Ada", {"amount": "5"})


def test_openadapt_gives_the_frames_from_before_and_only_named_text(write):
    events = [
        {"i": 0, "kind": "click", "x": 7, "y": 4, "t": 1.25},
        {"i": 1, "kind": "type", "text": "hunter2", "t": 2},
        {"i": 2, "kind": "type", "text": "All well", "param": "note", "t": 3},
        {"i": 3, "kind": "key", "key": "Enter", "t": 4},
    ]
    write("meta.json", '{"created_at": "2026-07-08T16:00:00+00:00"}')
    write("frames/0000_before.png")
    log = logs.read([write("events.jsonl", log_samples.json_lines(events)).parent]).log
    assert kinds(log) == ["left_click", "keystroke", "keystroke", "keystroke"]
    assert column(log, "text") == ["", "", "All well", "Enter"]
    assert log.events[0].screenshot == "frames/0000_before.png"
    assert log.events[0].time.ToJsonString() == "2026-07-08T16:00:01.250Z"
