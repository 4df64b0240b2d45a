"""Work on a desktop: windows over one another, lists that stay in sight, and spreadsheets."""

import pytest

from screenmine.v1.screen_pb2 import ELEMENT_TYPE_TEXT
from tests.office import BLACK, Desk, Sheet, column, groups, mine, outcome_sheet, parcel_sheet

BAR, BUTTON, LIT = 0x202020, 0x404040, 0x707070


def arriving(desk):
    return desk.parcel() | {"weight": desk.random.choice([*range(2, 25), *range(40, 70)])}


def carrier(parcel):
    return "Freight" if parcel["weight"] > 30 else "Courier"


def assert_finds_the_cases(mined, desk):
    assert groups(column(mined.result, "case")) == groups(case for case, _ in desk.truth)


def answers(mined, desk):
    return [each.branch for each in mined.predict(desk)]


def add_task_bar(desk, lit):
    """To the last screenshot."""
    screen = desk.screens[desk.log.events[-1].screenshot]
    entries = [("Calculator", 40, BUTTON), ("Parcel desk", 260, BUTTON), ("09:30", 1540, BAR)]
    for text, left, fill in entries:
        screen.boxes.extend([left, 975, left + 7 * len(text), 986])
        screen.types.append(ELEMENT_TYPE_TEXT)
        screen.texts.append(text)
        screen.fills.append(LIT if text == lit else fill)
        for cells, value in (screen.unread, False), (screen.checked, False), (screen.enabled, True):
            cells.append(value)
        screen.inks.append(BLACK)
        screen.looks.append(b"")


def test_the_task_bar_tells_which_window_is_in_front_where_the_log_does_not():
    desk = Desk(1)

    def do(activity, sheet, click, lit="Parcel desk"):
        desk.do(activity, sheet.text("Sum", 1300, 500, name="digit"), click, app="Remote desktop")
        add_task_bar(desk, lit)

    for number in range(24):
        desk.case, parcel = str(number), arriving(desk)
        desk.pick(parcel)
        add_task_bar(desk, "Parcel desk")
        do("parcel", parcel_sheet(parcel), parcel["town"])
        for _ in range(2 * (number % 7 == 2)):
            do("", parcel_sheet(parcel), "digit", lit="Calculator")
        do("parcel", parcel_sheet(parcel), "Ship")
        do("ship", outcome_sheet("Ship", parcel), "Save")
    assert_finds_the_cases(mine(desk), desk)


def mailbox(parcels, shown):
    sheet = Sheet("Inbox")
    for line, each in enumerate(parcels):
        sheet.text(f"Request {each['id']}", 40, 130 + 30 * line)
    lines = [f"Parcel: {shown['id']}", f"Sender: {shown['sender']}", f"Weight: {shown['weight']} kg"]
    for line, text in enumerate(lines):
        sheet.text(text, 600, 145 + 30 * line)
    return sheet


def read_mail(desk, parcels, number):
    """Picks a message beside the last one, copies its number, and goes to the form."""
    parcel, in_sight = parcels[number], parcels[max(number - 9, 0) :][:20]
    desk.do("mail", mailbox(in_sight, parcels[number - 1]), f"Request {parcel['id']}")
    desk.do("mail", mailbox(in_sight, parcel), f"Parcel: {parcel['id']}", kind="double_click")
    for keys in "Ctrl+C", "Alt+Tab":
        desk.do("mail", mailbox(in_sight, parcel), kind="keystroke", text=keys)


def booking(value=""):
    sheet = Sheet("New shipment", menu=("Shipments", "Carriers", "Settings")).input("Carrier", value, 130)
    sheet.parts[-1]["name"] = "input"
    return sheet.button("Book", 40, 230)


def test_a_message_beside_its_list_is_a_case_though_some_are_opened_twice():
    desk = Desk(1)
    parcels = [arriving(desk) for _ in range(30)]
    for number, parcel in enumerate(parcels):
        desk.case = str(number)
        if number % 4 == 1 and number < 27:
            in_sight = parcels[max(number - 9, 0) :][:20]
            desk.do("mail", mailbox(in_sight, parcels[number - 1]), f"Request {parcels[number + 2]['id']}")
        read_mail(desk, parcels, number)
        desk.do("form", booking(), "input")
        desk.do("form", booking(), kind="keystroke", text=carrier(parcel))
        desk.do("form", booking(carrier(parcel)), "Book")
    mined = mine(desk)
    assert_finds_the_cases(mined, desk)
    assert mined.rules["Freight"].startswith("'Weight' is above")


def spreadsheet(parcels, first, typed):
    """Its heads scroll away with its rows."""
    heads = ["Number", "Sender", "Weight", "Town", "Carrier"]
    rows = [
        [each["id"], each["sender"], str(each["weight"]), each["town"], typed.get(each["id"], "")]
        for each in parcels
    ]
    top, *rest = [heads, *rows][first : first + 22]
    return Sheet(menu=("File", "Edit", "Format", "Tools")).table(top, rest, 130, width=190)


def work_on_row(desk, parcels, number, typed, finish=True):
    parcel, first = parcels[number], 12 * (number >= 18)
    if number == 18:
        desk.do("sheet", spreadsheet(parcels, 0, typed), parcel["id"], kind="scroll")
    desk.do("sheet", spreadsheet(parcels, first, typed), parcel["id"])
    for _ in range(4):
        desk.do("sheet", spreadsheet(parcels, first, typed), kind="keystroke", text="Tab")
    if finish:
        desk.do("sheet", spreadsheet(parcels, first, typed), kind="keystroke", text=carrier(parcel))
        typed[parcel["id"]] = carrier(parcel)
        desk.do("sheet", spreadsheet(parcels, first, typed), kind="keystroke", text="Enter")


def test_a_value_typed_into_a_cell_is_decided_by_its_row_also_when_the_heads_have_scrolled_away():
    desk, typed = Desk(1), {}
    parcels = [arriving(desk) for _ in range(40)]
    for number in range(32):
        desk.case = str(number)
        work_on_row(desk, parcels, number, typed)
    mined = mine(desk)
    assert mined.rules["Freight"].startswith("'Weight' of the clicked row is above")
    assert [point.field for point in mined.work.discovery.process.decision_points] == ["Carrier"]

    desk = Desk(2)
    parcels = [arriving(desk) for _ in range(40)]
    for number in range(14, 24):
        desk.case = str(number)
        work_on_row(desk, parcels, number, {}, finish=False)
    assert answers(mined, desk) == [carrier(each) for each in parcels[14:24]]


@pytest.mark.parametrize("filters", [False, True])
def test_a_search_shows_the_record_at_hand_in_place_of_the_last(filters):
    desk = Desk(1)

    def register(parcel):
        sheet = Sheet("Register", menu=("Tables", "Queries", "Options")).input("Search", "", 110)
        sheet.parts[-1]["name"] = "search"
        for line in range(12):  # Another window, which stays in sight behind this one.
            sheet.text(f"Note {'abcdefghijkl'[line] * 5} {len(desk.truth) // 50}", 1200, 130 + 40 * line)
        rows = [["Filter"] * 4] * filters + [[parcel["id"], parcel["sender"], parcel["town"], parcel["zone"]]]
        return sheet.table(["Number", "Customer", "Place", "Zone"], rows, 180)

    last = desk.parcel() | {"zone": "Inland"}
    for number in range(30):
        desk.case, parcel = str(number), desk.parcel() | {"zone": desk.random.choice(["Inland", "Overseas"])}
        way = "Ship" if parcel["zone"] == "Inland" else "Hold"
        desk.pick(parcel)
        desk.do("parcel", parcel_sheet(parcel), kind="keystroke", text="Alt+Tab")
        desk.do("register", register(last), "search")
        desk.do("register", register(last), kind="keystroke", text=parcel["id"])
        desk.do("register", register(last := parcel), kind="keystroke", text="Alt+Tab")
        desk.do("parcel", parcel_sheet(parcel), way)
        desk.do(way, outcome_sheet(way, parcel), "Save")
    assert mine(desk).rules["Ship"] in ("'Zone' is Inland", "'Zone' is not Overseas")


def test_an_icon_that_changes_with_the_hour_and_not_with_the_record_explains_nothing():
    desk = Desk(1)
    for number in range(40):
        desk.case, parcel = str(number), desk.parcel()
        sheet, way = parcel_sheet(parcel), "Ship" if number // 10 % 2 else "Hold"
        desk.pick(parcel)
        desk.do("parcel", sheet.icon(60, 300) if way == "Ship" else sheet, way)
        desk.do(way, outcome_sheet(way, parcel), "Save")
    (decision,) = mine(desk).decisions
    assert not decision.explained
    assert not any("icon" in rule.text for lead in decision.candidates for rule in lead.rules)


def test_cases_that_open_many_records_are_said_to_be_in_doubt():
    desk = Desk(1)
    for number in range(12):
        parcels = [desk.parcel() for _ in range(3)]
        desk.case = str(number)
        for parcel in parcels:
            desk.pick(parcel)
            desk.do(
                "parcel", parcel_sheet(parcel, ["Ship", "Back"]), "Ship" if parcel is parcels[-1] else "Back"
            )
        desk.do("ship", outcome_sheet("Ship", parcels[-1]), "Save")
    desk.log.has_cases = True
    assert mine(desk).result.summary.warnings[0].startswith("12 of 12 cases open 3 records or more")


def test_a_typed_choice_is_read_from_the_screen_where_the_log_does_not_hold_it():
    desk = Desk(1)
    for number in range(30):
        desk.case, parcel = str(number), arriving(desk)
        desk.pick(parcel)

        def form(value, parcel=parcel):
            sheet = parcel_sheet(parcel, ["Save"]).pair("Weight", str(parcel["weight"]), 176)
            return sheet.input("Carrier", value, 220)

        desk.do("parcel", form(""), kind="keystroke", text="Tab")
        desk.do("parcel", form(""), kind="keystroke")
        desk.do("parcel", form(carrier(parcel)), kind="keystroke", text="Enter")
    assert mine(desk).rules["Freight"].startswith("'Weight' is above")


def test_a_box_that_is_left_alone_is_observed_in_a_routine_of_one_screen():
    desk = Desk(1)
    parcels = [arriving(desk) for _ in range(30)]
    for number, parcel in enumerate(parcels):
        desk.case, in_sight = str(number), parcels[max(number - 9, 0) :][:20]

        def page(shown, checked=False, in_sight=in_sight):
            return mailbox(in_sight, shown).switch("Heavy", checked, 260, 600)

        desk.do("mail", page(parcels[number - 1]), f"Request {parcel['id']}")
        if heavy := carrier(parcel) == "Freight":
            desk.do("mail", page(parcel), "Heavy")
        desk.do("mail", page(parcel, heavy), kind="keystroke", text="Ctrl+S")
    rules = mine(desk).rules
    assert rules["Heavy"].startswith("'Weight' is above")
    assert rules["Not Heavy"].startswith("'Weight' is at most")


def test_a_box_that_is_cleared_names_its_branch_by_how_it_stands_afterwards():
    desk = Desk(1)
    for number in range(30):
        desk.case, parcel = str(number), arriving(desk)

        def page(checked, parcel=parcel):
            sheet = parcel_sheet(parcel, ["Save"]).pair("Weight", str(parcel["weight"]), 176)
            return sheet.switch("By air", checked, 220)

        desk.pick(parcel)
        if heavy := carrier(parcel) == "Freight":
            desk.do("parcel", page(True), "By air")
        desk.do("parcel", page(not heavy), "Save")
    assert mine(desk).rules["Not By air"].startswith("'Weight' is above")


def test_a_long_text_under_a_centred_caption_is_filled_in_wherever_it_ends():
    desk = Desk(1)
    for number in range(36):
        desk.case, parcel, noted = str(number), desk.parcel(), desk.random.random() < 0.5
        note = " ".join(desk.word() for _ in range(desk.random.randint(7, 10))) * noted
        way = "Hold" if noted else "Ship"
        desk.pick(parcel)
        desk.do("parcel", parcel_sheet(parcel).text("Remarks", 400, 300).text(note, 100, 335), way)
        desk.do(way, outcome_sheet(way, parcel), "Save")
    assert mine(desk).rules["Hold"] == "the text under 'Remarks' is filled in"


def test_an_input_of_lone_digits_that_reads_as_empty_passes_no_threshold():
    desk = Desk(1)
    for number in range(40):
        desk.case, parcel, pieces = str(number), desk.parcel(), desk.random.choice([1, 1, 2, 3, 5, 7, 9])
        way = "Hold" if pieces > 3 else "Ship"
        desk.pick(parcel)
        desk.do("parcel", parcel_sheet(parcel).input("Pieces", str(pieces) * (pieces != 1), 200), way)
        desk.do(way, outcome_sheet(way, parcel), "Save")
    mined, desk = mine(desk), Desk(2, case="new")
    assert mined.rules["Hold"].startswith("'Pieces' is")
    desk.pick(parcel := desk.parcel())
    desk.do("parcel", parcel_sheet(parcel).input("Pieces", "", 200), kind="unspecified")
    assert answers(mined, desk) == [""]
