import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine import corrections
from screenmine.errors import InputError
from screenmine.v1.corrections_pb2 import Corrections
from tests import depot

EVERY_KIND = """
rename: {Queue: Inbox}
merge:
  - activities: [Insure, Dispatch]
split:
  - {activity: Parcel details, text: Pending, name: Pending parcel}
ignore: [Audit trail]
start: Queue
drop_cases: [007, 7, 1.png]
drop_variants_below: 2
decisions:
  after-receipt: {remove: true}
  after-parcel-details:
    rename: {No: 1.50}
    reject: [parcel-details/value]
    prefer: [parcel-details/status/value]
cover:
  - {activity: Queue, box: [0, 0, 90, 20]}
changes:
  - {kind: cut, at: 2026-05-20T06:00:09Z}
"""


def read(tmp_path, text):
    (tmp_path / "c.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return corrections.read(tmp_path / "c.yaml")


def test_every_kind_of_entry_is_read_and_names_stay_as_written(tmp_path):
    found = read(tmp_path, EVERY_KIND)
    assert {field.name for field, _ in found.ListFields()} == set(Corrections.DESCRIPTOR.fields_by_name)
    assert found.drop_cases == ["007", "7", "1.png"]
    assert found.decisions["after-parcel-details"].rename == {"No": "1.50"}
    assert found.decisions["after-receipt"].remove


def test_a_file_of_comments_corrects_nothing(tmp_path):
    assert read(tmp_path, "# nothing yet\n") == Corrections()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("start: A\nrenam: {A: B}", "line 2: renam: there is no such correction"),
        ("ignore: A", "line 1: ignore: this should be a list"),
        ("rename:\n  A: B\n  A: C", "line 3: 'A' stands twice"),
        ("start: A\nignore: [A, B", "line 2: expected ',' or ']'"),
        ("split:\n  - {activity: A, name: B}", "line 2: split: text: Field required"),
        ("cover:\n  - box: [0, 0, 9, 9]\n  - box: [9, 0, 0, 9]", "line 3: cover: box: a box is [left, top"),
        (
            "decisions:\n  d: {reject: [x], prefer: [x]}",
            "line 2: decisions: d: 'x' is both rejected and preferred",
        ),
        ("- A", "line 1: this should be lines of 'name: value'"),
        ("ignore: &a [A]\ndrop_cases: *a", "line 2: a name that starts with * needs quote marks"),
        ("ignore: " + "[" * 2000, "nested too deeply"),
        (b"start: \xff", "is not UTF-8"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=r"c\.yaml") as refusal:
        read(tmp_path, text)
    assert message in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.yaml: No such file"):
        corrections.read(tmp_path / "gone.yaml")


@settings(derandomize=True, max_examples=40, deadline=None)
@given(name=st.text(min_size=1))
def test_any_name_survives_the_file(tmp_path_factory, name):
    assert read(tmp_path_factory.getbasetemp(), yaml.safe_dump({"rename": {name: name}})).rename == {
        name: name
    }


def test_corrections_still_apply_after_more_cases_are_recorded():
    entries = {
        "rename": {"Queue": "Inbox"},
        "drop_cases": ["1.png"],
        "decisions": {
            "after-receipt": {"remove": True},
            "after-parcel-details": {"rename": {"Seize": "Keep"}},
        },
    }
    for cases in 24, 40:
        files = depot.mine(depot.record(cases), **entries).render()
        summary = json.loads(files["summary.json"])
        assert (summary["cases"], summary["unmatched_corrections"]) == (cases - 1, [])
        assert b'"Inbox"' in files["events.csv"]
        assert b'"Keep"' in files["events.csv"]
        assert len(json.loads(files["decisions.json"])["decisions"]) == 1


def test_entries_that_no_longer_match_are_reported():
    files = depot.mine(
        depot.record(24),
        rename={"Tray": "Inbox"},
        split=[{"activity": "Receipt", "text": "Void", "name": "Void receipt"}],
        drop_cases=["9999.png"],
        decisions={
            "after-lunch": {"remove": True},
            "after-parcel-details": {"rename": {"Burn": "x"}, "reject": ["age"]},
        },
        cover=[{"activity": "Lobby", "box": [0, 0, 9, 9]}],
    ).render()
    assert json.loads(files["private/summary.json"])["unmatched_corrections"] == [
        "rename: no activity is called 'Tray'.",
        "cover: no activity is called 'Lobby'.",
        "split: no screenshot of 'Receipt' shows 'Void'.",
        "drop_cases: the log has no screenshot or case id '9999.png'.",
        "decisions: there is no decision 'after-lunch'.",
        "decisions: after-parcel-details: rename: no branch is called 'Burn'.",
        "decisions: after-parcel-details: reject: no feature or field is called 'age'.",
    ]
    assert files["report.html"].count(b"A correction no longer matches") == 7
    assert b"Tray" not in files["report.html"] + files["summary.json"]


def test_entries_that_do_not_do_what_they_say_are_reported():
    files = depot.mine(
        depot.record(24),
        rename={"Receipt": "Insure", "Seize": " "},
        split=[{"activity": "Dispatch", "text": "Route", "name": "Routed"}],
        ignore=["Queue"],
        drop_cases=["0.png"],
        decisions={"after-parcel-details": {"prefer": ["parcel-details/fragile"]}},
    ).render()
    assert json.loads(files["private/summary.json"])["unmatched_corrections"] == [
        "split: every screenshot of 'Dispatch' shows 'Route'.",
        "rename: the name 'Insure' is taken.",
        "rename: the new name of 'Seize' is blank.",
        "drop_cases: '0.png' is of a screen that is set aside, and so names no case.",
        "decisions: after-parcel-details: prefer: "
        "the cases do not prove that 'parcel-details/fragile' decides.",
    ]
