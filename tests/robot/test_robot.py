"""The robot on a make-believe application, whose screens are given as elements."""

import json
from contextlib import nullcontext
from copy import deepcopy
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from robot.api import TestSuite as Suite

from screenmine import InputError
from screenmine.layout.elements import centre, distance
from screenmine.report import robot_task
from screenmine.robot import keys, live, records
from screenmine.robot.journal import Journal
from screenmine.robot.moves import next_action
from screenmine.robot.running import Robot
from screenmine.v1 import robot_pb2 as pb
from screenmine.v1.robot_pb2 import RobotState
from tests import claims
from tests.office import Desk, mine


class Pretence:
    """A desk on the claims. `before` is called with each action, and may upset things."""

    acts = True

    def __init__(self, count=6, before=lambda _: None, **window):
        self.claims, self.before, self.actions = claims.Claims(Desk(seed=5, **window), count), before, []
        self.due = {each["id"]: claims.due(each) for each in self.claims.waiting}

    def look(self):
        return self.claims.desk._screen("now", self.claims.sheet())

    def is_as_seen(self):
        return True

    def wait_for_change(self, _):
        return False

    def do(self, action):
        self.actions.append(action)
        if self.before(action):
            return
        if action.verb == "type":
            self.claims.type(action.value)
        elif action.verb == "scroll":
            self.claims.scroll = max(self.claims.scroll + 40 * action.notches, 0) * bool(self.claims.open)
        elif action.verb == "click":
            parts = self.claims.sheet().parts
            [hit] = [each for each in parts if not distance(self.claims.desk._box(each), centre(action.box))]
            self.claims.click(hit.get("name") or hit["text"])


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path / "journal.jsonl")


def work(desk, journal, cases=None, routine=None):
    return list(Robot(routine or claims.mined().routine, desk, journal).work(cases))


@pytest.mark.parametrize("window", [{}, {"scale": 1.3, "shift": (90, 40)}])
def test_it_does_each_case_as_the_clerk_would_wherever_the_window_stands(journal, window):
    desk = Pretence(**window)
    *done, last = work(desk, journal)
    assert desk.claims.done == desk.due
    assert [each.done for each in done] == [True] * 6
    assert last.stop.reason == pb.STOP_REASON_NO_RECORD


def test_next_action_changes_nothing_and_says_what_it_read():
    desk, routine, now = Pretence(), claims.mined().routine, datetime(2026, 5, 20)
    claim, state, read = desk.claims.waiting[0], RobotState(), {}
    while True:
        given = deepcopy((routine, state, desk.look()))
        move = next_action(*given, now)
        assert given == (routine, state, desk.look())
        assert move == next_action(*given, now)
        read |= {each.name: each.text for each in move.read}
        if move.done:
            break
        desk.do(move.action)
        state = move.state
    assert read["Receipt"] == claim["id"]
    assert f"{claim['amount']}.00" in read.values()


def test_it_scrolls_to_what_is_out_of_sight(journal):
    desk = Pretence(shift=(0, 0))
    desk.before = lambda action: setattr(desk.claims, "scroll", -240) if not desk.claims.open else None
    desk.do = lambda action, do=desk.do: (
        setattr(desk.claims, "scroll", 0) if action.verb == "scroll" else do(action)
    )
    assert work(desk, journal, 1)[0].done
    assert desk.claims.done.items() < desk.due.items()


def upset(desk, how):
    claim = desk.claims.waiting[0]
    match how:
        case "dialog":
            desk.claims.dialog = True
        case "other record":
            desk.before = lambda action: (
                action.verb == "type" and setattr(desk.claims, "open", desk.claims.waiting[1])
            )
        case "lost keys":
            desk.before = lambda action: action.verb == "type"
        case "dead button":
            desk.before = lambda action: action.text == "Press 'Approve'"
        case "new kind":
            claim["kind"] = "Bicycle"
        case "garbled amount":
            claim["amount"] = "l?z"
        case "near the limit":
            claim["amount"] = 501
        case "filled in":
            desk.claims.entries["Reference"] = "PAID"


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ("dialog", pb.STOP_REASON_UNKNOWN_SCREEN),
        ("other record", pb.STOP_REASON_OTHER_RECORD),
        ("lost keys", pb.STOP_REASON_NOT_TAKEN),
        ("dead button", pb.STOP_REASON_NOT_TAKEN),
        ("new kind", pb.STOP_REASON_UNEXPLAINED_DECISION),
        ("garbled amount", pb.STOP_REASON_UNREAD),
        ("near the limit", pb.STOP_REASON_UNEXPLAINED_DECISION),
        ("filled in", pb.STOP_REASON_ALREADY_DONE),
    ],
)
def test_it_hands_over_and_saves_nothing(journal, how, reason):
    upset(desk := Pretence(), how)
    [move] = work(desk, journal)
    assert (move.stop.reason, desk.claims.done) == (reason, {})
    assert [each.text for each in desk.actions].count("Press 'Approve'") == (how == "dead button")


def test_a_blank_passes_no_threshold_even_if_a_rule_says_so(journal):
    desk, routine = Pretence(), deepcopy(claims.mined().routine)
    for condition in (
        each for tree in routine.trees.values() for rule in tree.rules for each in rule.conditions
    ):
        condition.blank = condition.interval.HasField("at_most")
    desk.claims.waiting[0]["amount"], look = 900, desk.look

    def overlook():
        screen = look()
        for at, text in enumerate(screen.texts):
            screen.texts[at] = text * (text != "900.00")
        return screen

    desk.look = overlook
    [move] = work(desk, journal, 1, routine)
    assert (move.stop.reason, desk.claims.done) == (pb.STOP_REASON_UNREAD, {})


def test_two_buttons_that_fit_alike_are_ambiguous(journal):
    desk = Pretence()
    sheet = desk.claims.sheet
    desk.claims.sheet = lambda: sheet().button("Approve", 700, 702 - 32) if desk.claims.open else sheet()
    routine = deepcopy(claims.mined().routine)
    for step in routine.procedures[0].steps:
        del step.target.landmarks[: 4 * (step.target.kind == "words")]
    [move] = work(desk, journal, routine=routine)
    assert (move.stop.reason, desk.claims.done) == (pb.STOP_REASON_AMBIGUOUS_TARGET, {})


def test_a_withheld_or_unexplained_value_is_left_to_a_person(journal):
    routine = mine(claims.record(remark=lambda _: "Ask Marchbank")).routine
    [move] = work(desk := Pretence(), journal, routine=routine)
    assert (move.stop.reason, desk.claims.entries) == (pb.STOP_REASON_UNEXPLAINED_VALUE, {})


def test_a_restart_does_not_commit_a_case_twice(journal, tmp_path):
    def crash(action):
        if action.text == "Press 'Approve'":
            raise KeyboardInterrupt

    desk = Pretence(before=crash)
    first = desk.claims.waiting[0]["id"]
    with pytest.raises(KeyboardInterrupt):
        work(desk, journal)
    with (tmp_path / "journal.jsonl").open("a") as file:
        file.write('{"record": "cut sh')
    desk.before = lambda _: None
    desk.claims.leave()
    work(desk, journal)
    assert desk.claims.done.keys() == desk.due.keys() - {first}
    entries = [json.loads(line) for line in (tmp_path / "journal.jsonl").read_text().splitlines()]
    assert [each["event"] for each in entries].count("done") == 5


def test_without_leave_to_act_it_does_nothing_and_notes_nothing(journal, tmp_path):
    desk, told = Pretence(), []
    desk.acts = False
    list(Robot(claims.mined().routine, desk, journal, tell=told.append).work())
    assert [each.action.text for each in told] == ["Pick the record's row"]
    assert (desk.actions, list(tmp_path.iterdir())) == ([], [])


def test_an_action_is_dropped_if_the_screen_changed_while_it_was_read(journal):
    desk = Pretence()

    def is_as_seen():
        was, desk.claims.dialog = desk.claims.dialog, bool(desk.claims.open)
        return was == desk.claims.dialog

    desk.is_as_seen = is_as_seen
    [move] = work(desk, journal)
    assert (move.stop.reason, len(desk.actions)) == (pb.STOP_REASON_UNKNOWN_SCREEN, 1)


@pytest.mark.parametrize(
    "state", [RobotState(step=99), RobotState(actions=1), RobotState(routine="None such")]
)
def test_a_state_that_it_never_gave_is_refused(state):
    with pytest.raises(InputError):
        next_action(claims.mined().routine, state, Pretence().look(), datetime(2026, 5, 20))


def test_a_record_is_known_again_after_a_change_or_a_slip_and_its_neighbour_is_not():
    assert records.is_same("2082 Irene Hamilton Holiday Open", "2082 lrene Hamiltan Holiday Declined")
    assert not records.is_same("Order 17 Open", "Order 18 Open")
    assert not records.is_same("La casa del río", "La carta del río")


def test_keys_are_understood_as_recorders_spell_them():
    spelt = ["Ctrl+E", "[Control+Page_Up]", "Esc", "ctrl++"]
    assert list(map(keys.parts_of, spelt)) == [["ctrl", "e"], ["ctrl", "pageup"], ["escape"], ["ctrl", "+"]]


def test_the_robot_framework_task_does_the_same_cases(journal, tmp_path, monkeypatch):
    desk, routine = Pretence(4), claims.mined().routine
    monkeypatch.setattr(live, "robot", lambda _, name, **__: nullcontext(Robot(routine, desk, journal, name)))
    (tmp_path / "task.robot").write_bytes(claims.mined().result.files["task.robot"])
    result = Suite.from_file_system(tmp_path / "task.robot").run(output=None, console="none")
    assert (result.return_code, desk.claims.done) == (0, desk.due), result.suite.tests[0].message


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["${{1/0}}", "%{HOME}", "\\", "#", "a=b", " ", "\n", "\t", "'", "\xa0", "é"]),
        min_size=1,
    ).map("".join)
)
def test_text_from_a_screen_stays_text_in_the_task(text):
    wanted = f"bytes.fromhex('{text.encode().hex()}').decode()"
    task = f"""*** Tasks ***\nCheck
    ${{text}} =    Set Variable    {robot_task._cell(text)}
    Should Be True    $text == {wanted}
    IF    $text {robot_task._cell(f"!= {text!r}", in_expression=True)}    Fail"""
    assert Suite.from_string(task).run(output=None, console="none").return_code == 0
