from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from screenmine import discovery
from screenmine.discovery.recognition import Recogniser, template
from screenmine.discovery.targets import target_of
from screenmine.layout import Layout
from screenmine.layout.elements import elements_of
from screenmine.v1.corrections_pb2 import Corrections, DecisionCorrections, Merge, Split
from screenmine.v1.log_pb2 import Event
from screenmine.v1.process_pb2 import Activity
from screenmine.v1.screen_pb2 import Screen
from tests.office import Desk, Sheet, groups, outcome_sheet, parcel_sheet, placed


def work(desk, between, cases=16):
    for number in range(cases):
        desk.case = f"{desk.operator}{number}"
        desk.pick(parcel := desk.parcel())
        between(desk, parcel, number)
    return desk


def ship_or_hold(desk, parcel, number, sheet=None):
    way = "Hold" if number % 3 == 1 else "Ship"
    desk.do("parcel", sheet or parcel_sheet(parcel), way)
    desk.do(way, outcome_sheet(f"{way} the parcel", parcel), "Save")


def assert_matches_truth(desk):
    found = desk.discover()
    for true, mined in zip(
        zip(*desk.truth, strict=True), zip(*placed(found, len(desk.truth)), strict=True), strict=True
    ):
        assert groups(mined) == groups(true)
    return found


def branches(found):
    return [sorted(branch.name for branch in point.branches) for point in found.process.decision_points]


def test_screens_that_differ_only_in_their_title_stay_apart_and_are_named_by_it():
    found = assert_matches_truth(work(Desk(), ship_or_hold))
    names = [activity.name for activity in found.process.activities]
    assert names == ["Queue", "Parcel", "Ship the parcel", "Hold the parcel"]
    assert branches(found) == [["Hold the parcel", "Ship the parcel"]]
    assert [len(variant.cases) for variant in found.variants] == [11, 5]


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.03]))
def test_a_screen_stays_one_activity_when_it_moves_is_scaled_or_is_misread(seed, noise):
    def moving(desk, parcel, number):
        ship_or_hold(desk, parcel, number)
        desk.scale = desk.random.choice([0.9, 1, 1.25, 2])
        desk.shift = desk.random.randrange(200), desk.random.randrange(80)

    assert_matches_truth(work(Desk(seed, noise), moving, 20))


def test_a_log_of_only_screenshots_and_times_gives_the_same_process():
    found = assert_matches_truth(work(Desk(), ship_or_hold).without("x", "y", "type"))
    assert branches(found) == [["Hold the parcel", "Ship the parcel"]]


def test_a_small_dialog_is_apart_from_the_page_beneath_it():
    def confirming(desk, parcel, number):
        desk.do("parcel", sheet := parcel_sheet(parcel), "Ship")
        desk.do("confirm", sheet.dialog("Confirm", "Ship it today?", "Yes", "Not now"), "Yes")

    assert not branches(assert_matches_truth(work(Desk(), confirming)))


def test_a_window_without_buttons_is_apart_from_the_list_that_stays_beneath_it():
    desk = Desk()
    for number in range(12):
        desk.case, parcel = str(number), desk.parcel()
        rows = [
            [each["id"], each["sender"], each["town"]]
            for each in (parcel, *(desk.parcel() for _ in range(7)))
        ]
        sheet = Sheet("Queue").table(["Number", "Sender", "Town"], rows, 130)
        desk.do("queue", sheet, parcel["id"])
        sheet.text("Release", 700, 300).text("Reprint", 800, 300).text("Archive", 900, 300)
        desk.do("window", sheet.pair("Weight", "2", 340, 700).pair("Length", "3", 340, 1000), "Release")
    assert_matches_truth(desk)


def test_a_list_a_record_and_its_form_are_apart_though_they_have_the_same_words():
    desk, heads = Desk(), ["Number", "Sender", "Town"]
    for number in range(12):
        desk.case, parcel = str(number), desk.parcel()
        rows = [list(each.values()) for each in (parcel, *(desk.parcel() for _ in range(7)))]
        desk.do("list", Sheet("Parcels").table(heads, rows, 130), parcel["id"])
        record, form = Sheet("Parcels"), Sheet("Parcels").button("Save", 40, 300).button("Cancel", 200, 300)
        for line, (head, value) in enumerate(zip(heads, parcel.values(), strict=True)):
            record.pair(head, value, 130 + 40 * line).pair(
                ["Weight", "Length", "Width"][line], "2", 130 + 40 * line, 600
            )
            form.input(head, value, 130 + 40 * line)
        desk.do("record", record, "Depots")
        desk.do("form", form, "Save")
    assert_matches_truth(desk)


def test_a_dialog_over_a_dimmed_page_is_apart_from_it_even_without_buttons():
    def confirming(desk, parcel, number):
        desk.do("parcel", sheet := parcel_sheet(parcel), "Ship")
        dimmed = Sheet(menu=())
        dimmed.parts = [part | {"fill": 0x707070} for part in sheet.parts]
        desk.do("confirm", dimmed.text("Really?", 420, 300).text("YES", 560, 360), "YES")

    assert_matches_truth(work(Desk(), confirming))


def test_an_open_menu_is_no_activity_even_if_its_entries_pass_for_buttons():
    def through_a_menu(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel, ["Actions"]), "Actions")
        sheet = parcel_sheet(parcel, ["Actions"])
        for line, entry in enumerate(["Ship", "Hold", "Reprint"]):
            sheet.button(entry, 700, 94 + 32 * line)
        ship_or_hold(desk, parcel, number, sheet)

    assert len(branches(assert_matches_truth(work(Desk(), through_a_menu)))) == 1


def test_an_optional_section_with_its_own_button_makes_no_new_activity():
    def sometimes_insured(desk, parcel, number):
        sheet = parcel_sheet(parcel)
        if number % 2:
            sheet.text("Insurance", 40, 220).input("Policy", "1", 250).input("Insurer", "", 290).button(
                "Claim", 40, 330
            )
        ship_or_hold(desk, parcel, number, sheet)

    assert_matches_truth(work(Desk(), sometimes_insured))


def test_a_message_is_one_activity_whatever_its_subject_and_text():
    subjects = ["Where is my box", "Wrong address given", "Damaged on arrival"]

    def reading(desk, parcel, number):
        sheet = Sheet(subjects[number % 3]).pair("From", parcel["sender"], 110).button("Reply", 700, 60)
        for line in range(4):
            sheet.text(f"{subjects[number % 3]} {'and more ' * line}", 40, 160 + 20 * line)
        desk.do("message", sheet.button("Forward", 850, 60), "Reply")
        desk.do("reply", outcome_sheet("Your answer", parcel), "Save")

    found = assert_matches_truth(work(Desk(), reading))
    assert [activity.name for activity in found.process.activities] == ["Queue", "Queue item", "Your answer"]


def test_a_message_with_hardly_any_wording_is_one_activity_though_its_subjects_recur():
    def reading(desk, parcel, number):
        sheet = Sheet(["Price list", "Damaged on arrival"][number % 3 // 2]).text("Answer", 700, 60)
        desk.do("message", sheet.text(parcel["sender"], 40, 110).button(desk.word(), 300, 140), "Answer")

    assert_matches_truth(work(Desk(), reading))


@pytest.mark.parametrize("left_out", [(), ("x", "y", "type")])
def test_a_page_stays_one_activity_as_it_scrolls(left_out):
    captions = [Desk(seed).word() for seed in range(30)]

    def scrolling(desk, parcel, number):
        sheet = parcel_sheet(parcel, ())
        for line, caption in enumerate(captions):
            sheet.input(caption, desk.word(), 200 + 60 * line)
        sheet.button("Ship", 40, 2020)
        desk.do("parcel", sheet, kind="scroll")
        desk.do("parcel", sheet.scrolled(550 + 10 * (number % 3)), kind="scroll")
        desk.do("parcel", sheet.scrolled(1170), "Ship")

    assert_matches_truth(work(Desk(), scrolling, 8).without(*left_out))


def test_interruptions_belong_to_no_case():
    news = Sheet("Football results", menu=("Sport", "Weather", "Travel")).text("A late goal wins it", 40, 130)

    def distracted(desk, parcel, number):
        if number % 7 == 1:
            desk.do("", news, "Sport")
        ship_or_hold(desk, parcel, number)
        if number % 7 == 3:
            desk.do("", news, "Sport")

    for cases in (5, 30):
        assert len(branches(assert_matches_truth(work(Desk(), distracted, cases)))) == 1


@pytest.mark.parametrize("shows_the_case", [False, True])
def test_another_application_in_one_place_is_a_step_only_if_it_shows_the_case(shows_the_case):
    def looking_away(desk, parcel, number):
        if number % 7 == 1:
            desk.do("parcel", parcel_sheet(parcel), kind="keystroke", text="alt+tab")
            other = Sheet("Route planner", menu=("Maps", "Traffic", "Travel"))
            desk.do("maps" * shows_the_case, other.text(parcel["town"] * shows_the_case, 40, 130), "Maps")
        ship_or_hold(desk, parcel, number)

    assert_matches_truth(work(Desk(), looking_away, 35))


def test_a_look_at_another_screen_is_a_detour_and_no_interruption():
    def asking(desk, parcel, number):
        if number == 9:
            desk.do("parcel", parcel_sheet(parcel), "Depots")
            desk.do("depots", Sheet("Depots near you").button("Back", 40, 130), "Back")
        ship_or_hold(desk, parcel, number)

    found = assert_matches_truth(desk := work(Desk(), asking, 30))
    assert [len(variant.cases) for variant in found.variants] == [20, 10]
    assert [visit.detour for visit in found.cases[9].visits][:4] == [False, True, True, False]
    assert len(desk.discover(Corrections(drop_variants_below=2)).cases) == 29


def test_a_recording_may_start_and_end_in_the_middle_of_a_case():
    desk = Desk(case="early")
    ship_or_hold(desk, desk.parcel(), 0)
    work(desk, ship_or_hold)
    desk.case = "late"
    desk.pick(parcel := desk.parcel())
    desk.do("parcel", parcel_sheet(parcel), "Ship")
    found = assert_matches_truth(desk)
    assert [case.partial for case in found.cases] == [True, *[False] * 16, True]


def test_a_recording_of_one_case_is_one_case():
    assert len(assert_matches_truth(work(Desk(), ship_or_hold, 1)).cases) == 1


def test_a_name_that_was_clicked_on_a_screen_seen_once_names_no_activity():
    desk = Desk()
    parcel = desk.parcel()
    desk.do("search", Sheet("Search").text(parcel["sender"], 40, 130, kind="link"), parcel["sender"])
    desk.do("parcel", parcel_sheet(parcel), "Ship")
    assert [each.name for each in desk.discover().process.activities] == ["Screen", "Screen 2"]


def test_a_decision_in_a_loop_is_observed_on_each_pass():
    def reworking(desk, parcel, number):
        for _ in range(number % 4):
            desk.do("parcel", parcel_sheet(parcel), "Hold")
            desk.do("repack", outcome_sheet("Repack", parcel), "Save")
        ship_or_hold(desk, parcel, 0)

    found = assert_matches_truth(work(Desk(), reworking))
    taken = [visit.branch for case in found.cases for visit in case.visits if visit.decision]
    assert (taken.count("Repack"), taken.count("Ship the parcel")) == (24, 16)


def test_nothing_is_decided_where_the_path_says_what_follows():
    def looking_up(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel), "Depots")
        desk.do("depot", outcome_sheet("Depot", parcel), "Save")
        ship_or_hold(desk, parcel, number)

    found = assert_matches_truth(work(Desk(), looking_up))
    assert branches(found) == [["Hold the parcel", "Ship the parcel"]]
    assert [bool(visit.decision) for visit in found.cases[0].visits] == [False, False, False, True, False]


def test_a_return_to_the_queue_with_the_same_record_starts_no_case():
    def coming_back(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel), "Parcels")
        desk.do(
            "queue",
            Sheet("Queue").button("Refresh", 700, 60).table(["Number", "Sender", "Town"], [], 130),
            "Depots",
        )
        desk.do("depot", outcome_sheet("Depot", parcel).pair("For", parcel["sender"], 300), "Save")

    assert not branches(assert_matches_truth(work(Desk(), coming_back)))


def test_buttons_that_lead_to_one_screen_are_branches():
    def one_receipt(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel), "Hold" if number % 2 else "Ship")
        desk.do("receipt", outcome_sheet("Receipt", parcel), "Save")

    assert branches(assert_matches_truth(work(Desk(), one_receipt))) == [["Hold", "Ship"]]


def test_a_button_that_the_pointer_garbles_is_known_beside_its_neighbours():
    def hiding(desk, parcel, number):
        buttons = ["Release it", "Withhold it"]
        covered = buttons[number % 2] = buttons[number % 2][:2] + desk.word()[:2] + buttons[number % 2][4:]
        desk.shift = desk.random.randrange(200), desk.random.randrange(80)
        desk.do("parcel", parcel_sheet(parcel, buttons), covered)

    assert branches(work(Desk(), hiding, 24).discover()) == [["Release it", "Withhold it"]]


def test_a_click_on_the_icon_of_a_button_is_no_other_branch_than_one_on_its_words():
    def either(desk, parcel, number):
        sheet = parcel_sheet(parcel, ()).icon(700, 60, name="icon").text("Release", 722, 60)
        desk.do("parcel", sheet, ["icon", "Release"][number % 2])

    assert not branches(work(Desk(), either).discover())


def test_icons_that_lead_to_one_screen_are_branches():
    def by_icon(desk, parcel, number):
        sheet = parcel_sheet(parcel, ())
        for place in range(3):
            sheet.icon(700 + 30 * place, 60, name=place + 1)
        desk.do("parcel", sheet, 1 + 2 * (number % 2))

    assert branches(assert_matches_truth(work(Desk(), by_icon))) == [["icon 1", "icon 3"]]


def test_function_keys_that_lead_to_one_screen_are_branches():
    def by_keyboard(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel), kind="keystroke", text="F5" if number % 2 else "Ctrl+H")
        desk.do("receipt", outcome_sheet("Receipt", parcel), "Save")

    assert branches(assert_matches_truth(work(Desk(), by_keyboard))) == [["Ctrl+H", "F5"]]


def test_opening_the_same_record_again_from_the_queue_starts_no_case():
    def twice(desk, parcel, number):
        desk.do("parcel", parcel_sheet(parcel), "Depots")
        desk.do("depot", outcome_sheet("Depot", parcel), "Parcels")
        desk.pick(parcel)
        ship_or_hold(desk, parcel, number)

    assert len(branches(assert_matches_truth(work(Desk(), twice)))) == 1


def test_operators_who_work_at_the_same_time_keep_their_own_cases():
    desk = Desk()
    for desk.operator in "ab":
        work(desk, ship_or_hold, 8)
    for event in desk.log.events:
        event.time.FromSeconds(event.row % 24)
    assert_matches_truth(desk)


@pytest.mark.parametrize("column", ["target", "window", "app"])
def test_a_log_with_no_screenshots_is_followed_by_what_it_names(column):
    desk = work(Desk(), ship_or_hold).without("screenshot")
    for event, (_, activity) in zip(desk.log.events, desk.truth, strict=True):
        setattr(event, column, activity)
    assert branches(assert_matches_truth(desk)) == [["Hold", "Ship"]]


def test_an_unreadable_screenshot_makes_no_activity():
    desk = work(Desk(), ship_or_hold)
    desk.screens["0.png"] = Screen(screenshot="0.png", problem="is black")
    found = desk.discover()
    assert len(found.process.activities) == 4
    assert len(found.cases) == 16


def test_an_unreadable_screenshot_makes_no_branch():
    desk = work(Desk(), ship_or_hold)
    desk.screens["4.png"] = Screen(screenshot="4.png", problem="is cut short")
    assert branches(desk.discover()) == [["Hold the parcel", "Ship the parcel"]]


def test_given_cases_and_activities_are_used_as_they_are():
    desk = work(Desk(), ship_or_hold, 5)
    desk.log.has_cases = desk.log.has_activities = True
    for event, (case, activity) in zip(desk.log.events, desk.truth, strict=True):
        event.case_id, event.activity = ["NA", "null", "007", "7", "8"][int(case)], activity
    found = assert_matches_truth(desk)
    assert [case.id for case in found.cases] == ["NA", "null", "007", "7", "8"]
    assert branches(found) == [["Hold", "Ship"]]


def test_an_unknown_screen_is_no_activity_of_a_known_process():
    process = work(Desk(), ship_or_hold).discover().process
    other = Desk(case="1")
    other.log.has_cases = True
    other.pick(other.parcel())
    other.do("", Sheet("Your password has expired").button("Renew", 40, 130), "Renew")
    assert [visit.rows for visit in discovery.apply(process, other.log, other.screens).cases[0].visits] == [
        [0]
    ]


def test_corrections_rename_without_changing_ids():
    desk = work(Desk(), ship_or_hold)
    point = DecisionCorrections(rename={"Hold the parcel": "Wait"})
    found = desk.discover(Corrections(rename={"Parcel": "Details"}, decisions={"after-parcel": point}))
    assert (found.process.activities[1].id, found.process.activities[1].name) == ("parcel", "Details")
    assert branches(found) == [["Ship the parcel", "Wait"]]


def test_corrections_merge_split_ignore_and_drop():
    def fragile(desk, parcel, number):
        ship_or_hold(desk, parcel, number, parcel_sheet(parcel).text("Fragile goods" * (number < 4), 40, 200))

    desk = work(Desk(), fragile)
    corrections = Corrections(
        merge=[Merge(activities=["Ship the parcel", "Hold the parcel"])],
        split=[Split(activity="Parcel", text="fragile", name="Glass")],
        drop_cases=["1.png"],
    )
    found = desk.discover(corrections)
    assert sum(visit.activity == "glass" for case in found.cases for visit in case.visits) == 3
    assert {case.visits[-1].activity for case in found.cases} == {"ship-the-parcel"}
    found = desk.discover(
        Corrections(ignore=["Queue"], decisions={"after-parcel": DecisionCorrections(remove=True)})
    )
    assert (found.process.start, list(found.process.removed), len(found.cases)) == (
        "parcel",
        ["after-parcel"],
        16,
    )


def test_a_screen_that_was_seen_once_does_not_claim_another_by_its_data():
    usual = Activity(id="usual", templates=[template([["claim", "amount", "approve"]], visits=40)])
    once = Activity(id="once", templates=[template([["claim", "amount", "approve", "hotel"]], visits=1)])
    labels = dict.fromkeys(["claim", "amount", "approve", "hotel"])
    view = SimpleNamespace(app="", labels=labels, listed=(), event=Event())
    assert Recogniser([once, usual])(view) is usual


@pytest.mark.parametrize("separator", "|·»›")
def test_a_click_on_a_line_of_links_is_on_the_one_under_the_pointer(separator):
    sheet = Sheet("Ticket").text(f"Open {separator} Solved {separator} Closed", 40, 130)
    (desk := Desk()).do("ticket", sheet, kind="keystroke", text="x")
    layout = Layout(elements_of(*desk.screens.values()))
    left, top, right, _ = layout.elements[-1].box
    clicked = [target_of(layout, (left + share * (right - left), top + 4)) for share in (0.1, 0.5, 0.9)]
    assert [each.element.text for each in clicked] == ["Open", "Solved", "Closed"]
