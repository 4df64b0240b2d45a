"""Each kind of change does what it says, or says why not."""

import json
from functools import cache

import pytest

from screenmine import corrections
from screenmine.errors import InputError
from screenmine.review import questions
from screenmine.v1.corrections_pb2 import Corrections
from tests import depot, office
from tests.review import misread

STATUS = {"feature": "parcel/status/value", "operator": "is", "value": "Blocked"}


@cache
def miner(name="plain"):
    return misread.miner(getattr(misread, name)())


@pytest.fixture
def session(tmp_path):
    return misread.session(miner(), tmp_path)


def add(session, kind, **fields):
    """Events are given by their rows. Case n has the rows 3n - 3, 3n - 2 and 3n - 1."""
    name = session.miner.events.name
    fields |= {key: name(fields[key]) for key in ("at", "other") if key in fields}
    fields |= {"events": [*map(name, fields["events"])]} if "events" in fields else {}
    session.add(corrections.change({"kind": kind, **fields}))
    return session.now.discovered


def rows(found):
    return [sorted({row for visit in case.visits for row in visit.rows}) for case in found.cases.values()]


def first(session, text):
    return next(row for row, screen in session.now.discovered.screens.items() if text in screen.texts)


def test_cases_are_cut_joined_and_moved(session):
    assert rows(add(session, "cut", at=2))[:3] == [[0, 1], [2], [3, 4, 5]]
    assert rows(add(session, "join", at=3, other=2))[:2] == [[0, 1], [2, 3, 4, 5]]
    add(session, "move", at=7, name="Returns")
    found = add(session, "move", at=10, other=7)
    assert rows(found.routines["Returns"]) == [[6, 7, 8], [9, 10, 11]]


def test_a_dropped_case_stays_out_and_a_cut_stays_in_after_their_screen_is_ignored(session):
    add(session, "drop", events=[3, 4, 5])
    add(session, "cut", at=8)
    assert rows(add(session, "ignore", at=3))[:3] == [[1, 2], [7], [8]]
    assert session.now.unmet == {}
    assert rows(add(session, "keep", at=0))[:2] == [[0, 1, 2], [6, 7]]


def test_a_stretch_of_events_is_set_aside(session):
    assert rows(add(session, "set_aside", at=3, other=8))[:2] == [[0, 1, 2], [9, 10, 11]]


def test_a_split_counts_digits_and_outlives_a_merge(tmp_path):
    session = misread.session(miner("screens"), tmp_path)
    showing = [row for row, screen in session.now.discovered.screens.items() if "Form 60" in screen.texts]
    add(session, "split", at=showing[0], text="form 60", name="Customs")
    add(session, "merge", at=first(session, "Form 30"), other=1)
    assert session.now.screenshots["customs"] == showing
    assert session.now.unmet == {}


def test_an_action_becomes_a_detour_and_a_decision_again(session):
    held = first(session, "Blocked")
    found = add(session, "detour", at=held)
    assert found.visits[held + 1][1].detour
    assert misread.rules(session) == {}
    add(session, "decision", at=held)
    assert len(misread.rules(session)) == 2
    assert session.now.verdicts.replaced == {0}


def test_an_action_that_was_taken_for_a_habit_becomes_a_decision(tmp_path):
    desk = office.Desk()
    for number in range(12):
        desk.pick(parcel := desk.parcel())
        sheet = office.parcel_sheet(parcel, ["Save", "Weigh"])
        for button in ["Weigh"] * (number == 5) + ["Save"]:
            desk.do("parcel", sheet, button)
    session = misread.session(misread.miner(desk), tmp_path)
    assert session.now.learnt.decisions == []
    add(session, "decision", at=11)
    [decision] = session.now.learnt.decisions
    assert [each.branch for each in decision.observations] == ["Not Weigh"] * 5 + ["Weigh"] + [
        "Not Weigh"
    ] * 6


def test_a_rival_is_preferred_and_a_field_rejected_though_a_branch_is_renamed(session):
    held = first(session, "Blocked")
    assert "'Status'" in misread.rules(session)["Hold the parcel"]
    add(session, "prefer", at=1, feature="parcel/lane/value", instead_of="parcel/status/value")
    add(session, "branch", at=held, name="Wait")
    assert misread.rules(session)["Wait"] == "'Lane' is Customs"
    add(session, "reject", at=1, feature="parcel/lane")
    assert misread.rules(session) == {}
    assert list(session.now.unmet) == [0]


def test_a_stated_rule_stands_on_too_few_cases_to_prove_it(tmp_path):
    session = misread.session(misread.miner(misread.plain(7)), tmp_path)
    assert misread.rules(session) == {}
    [lead] = (one for one in questions.of(session.now) if one.topic == "Unproven lead")
    change = lead.answers[0].change
    session.add(corrections.change(change | {"when": json.loads(change["when"])}))
    assert misread.rules(session)[change["name"]] in lead.title


def test_a_drawn_field_is_read_in_new_cases_wherever_the_window_stands(tmp_path):
    session = misread.session(miner("driver"), tmp_path)
    add(session, "field", at=1, box=misread.STAMPS, name="Stamp")
    mined = office.Mined(office.job(misread.driver(), corrections=session.now.corrections))
    assert mined.rules["Hold the parcel"] == "'Stamp' is shown"
    desk = office.Desk(seed=1, scale=0.8, shift=(150, 90))
    for desk.case in "stamped", "plain":
        desk.pick(parcel := desk.parcel())
        sheet = office.parcel_sheet(parcel)
        desk.do("parcel", sheet.icon(500, 320) if desk.case == "stamped" else sheet, kind="unspecified")
    assert [each.branch for each in mined.predict(desk)] == ["Hold the parcel", "Ship the parcel"]


@pytest.mark.parametrize(
    ("kind", "fields", "why"),
    [
        ("name", {"at": 1, "name": " "}, "name: this needs a letter or a digit"),
        ("name", {"at": 1, "name": "Queue"}, "another screen is called 'Queue'"),
        ("split", {"at": 1, "text": "Net 60", "name": "Late"}, "does not show 'Net 60'"),
        ("split", {"at": 1, "text": "Sender", "name": "Late"}, "every screenshot of that screen shows"),
        ("field", {"at": 1, "box": [500, 400, 600, 500], "name": "Void"}, "nothing that was read"),
        ("decision", {"at": 2}, "no two cases do anything else"),
        ("branch", {"at": 0, "name": "Left"}, "nothing is decided at its event"),
        ("prefer", {"at": 1, "feature": "parcel/weight"}, "no rule can test this field"),
        ("rule", {"at": 1, "when": [STATUS, STATUS | {"value": "Cleared"}]}, "do not bear the rule out"),
        ("cut", {"at": 1, "name": "Left"}, "has no 'name'"),
    ],
)
def test_a_change_that_cannot_be_made_says_why_and_leaves_no_trace(session, kind, fields, why):
    with pytest.raises(InputError, match=why):
        add(session, kind, **fields)
    assert not session.file.exists()
    assert session.now.corrections == Corrections()


def test_mining_names_each_change_that_it_cannot_keep():
    changes = [{"kind": "cut", "at": "2020-01-01T00:00:00Z"}, {"kind": "fold"}, {"kind": "field", "box": [1]}]
    files = depot.mine(misread.plain(4), changes=changes).render()
    assert json.loads(files["private/summary.json"])["unmatched_corrections"] == [
        "change 1, cut: the recording has no event at '2020-01-01T00:00:00Z'.",
        "change 2, fold: there is no change of the kind 'fold'.",
        "change 3, field: the recording has no event at ''.",
    ]


def test_events_at_one_time_are_told_apart():
    desk = misread.plain(2)
    for event in desk.log.events:
        event.time.FromSeconds(60)
    events = misread.miner(desk).events
    assert events.name(2) == "1970-01-01T00:01:00Z#3"
    assert [events.row(events.name(row)) for row in range(6)] == [*range(6)]


def test_an_edit_of_the_file_is_taken_in_and_not_overwritten(session):
    add(session, "cut", at=2)
    session.file.write_text(session.file.read_text() + "rename: {Queue: Inbox}\n")
    add(session, "cut", at=5)
    stored = corrections.read(session.file)
    assert (stored.rename, len(stored.changes)) == ({"Queue": "Inbox"}, 2)


def test_a_tab_that_is_out_of_date_undoes_nothing(session):
    add(session, "cut", at=2)
    seen = session.now.version
    add(session, "cut", at=5)
    with pytest.raises(InputError, match="another tab"):
        session.undo(seen)
