"""Each kind of driver is found among all the others, and predicts cases that were not mined."""

from datetime import timedelta

import pytest

from screenmine.v1.decision_pb2 import REASON_UNKNOWN, REASON_UNREAD, REASON_UNSEEN
from tests.office import AMBER, GREEN, RED, TODAY, Desk, Sheet, mine, outcome_sheet, parcel_sheet


def facts(desk):
    pick, chance = desk.random.choice, desk.random.random
    value = round(desk.random.uniform(100, 2400) + 1000 * desk.random.randrange(2) * 3, 2)
    return desk.parcel() | {
        "fragile": chance() < 0.5,
        "service": pick(["Express", "Economy", "Freight"]),
        "status": pick(["Cleared", "Seized", "Pending"]),
        "standing": "Suspended" if chance() < 0.1 else "Regular",
        "value": value,
        "declared": value if chance() < 0.5 else round(value + pick([-30.5, 41.25]), 2),
        "due": TODAY + timedelta(pick([-40, -9, -3, -1, 0, 2, 6, 25])),
        "lamp": pick([RED, GREEN, AMBER]),
        "badge": pick([1, 2, 3]),
        "label": chance() < 0.5,
        "urgent": chance() < 0.4,
        "items": desk.random.randint(1, 6),
        "printable": chance() < 0.5,
        "phone": pick(["", f"0171 {desk.random.randrange(10**6, 10**7)}"]),
        "banner": chance() < 0.4,
        "signed": chance() < 0.5,
        "owner": pick([None, desk.person()]),
        "lane": pick(["North", "South"]),
        "origin": (origin := pick(["Spain", "Italy", "Malta"])),
        "target": pick([origin, "Spain", "Italy", "Malta"]),
    }


def german(amount):
    return f"{amount:,.2f} €".translate(str.maketrans(",.", ".,"))


def details(desk, case):
    sheet = parcel_sheet(case, ["Customs"])
    y = 176 + desk.random.choice([0, 28])
    sheet.pair("Status", case["status"], y).pair("Value", german(case["value"]), y + 28)
    sheet.text(f"Due: {case['due']:%d.%m.%Y}", 40, y + 56).input("Phone", case["phone"], y + 90)
    sheet.switch("Fragile", case["fragile"], y + 130).text("Service", 600, 120)
    for number, name in enumerate(["Express", "Economy", "Freight"]):
        sheet.switch(name, case["service"] == name, 144 + 24 * number, 600, "radio")
    sheet.text("Risk", 900, 120).icon(1040, 120, case["lamp"]).text("Carrier", 900, 150).icon(
        1040, 150, look=case["badge"]
    )
    sheet.pair("Standing", case["standing"], 180, 900).button("Print", 900, 230, case["printable"])
    if case["label"]:
        sheet.icon(60, y + 175).text(f"{desk.word()}.pdf", 84, y + 175, kind="link")
    if case["banner"]:
        sheet.text("The address could not be verified", 900, 320)
    rows = [[desk.word(), str(desk.random.randint(1, 40)), desk.word()] for _ in range(case["items"])]
    sheet.table(["Article", "Pieces", "Origin"], rows, 440)
    sheet.text("Message", 700, 440)
    for line in range(3):
        words = [desk.word() for _ in range(6)]
        words[desk.random.randrange(6)] = (
            "urgent" if case["urgent"] and line == case["items"] % 3 else "please"
        )
        sheet.text(" ".join(words), 700, 466 + 20 * line)
    return sheet


def customs(case):
    sheet = Sheet("Customs").pair("Declared", german(case["declared"]), 120)
    sheet.pair("Owner", case["owner"] or case["sender"], 148).button("Ship", 700, 60).button("Hold", 850, 60)
    sheet.pair("Sent from", case["origin"], 176).pair("Sent to", case["target"], 204)
    return sheet.text("History", 40, 700).text("Signature", 40, 860).switch("Signed", case["signed"], 1200)


def record(desk, holds, cases, finish=True, draw=details):
    expected = []
    for number in range(cases):
        desk.case, case = str(number), facts(desk)
        desk.scale, desk.shift = (
            desk.random.choice([0.9, 1, 1.25]),
            (desk.random.randrange(99), desk.random.randrange(60)),
        )
        way = "Hold" if holds(case) else "Ship"
        expected.append(way)
        rows = [[each["id"], each["sender"], each["lane"]] for each in (facts(desk) for _ in range(6))]
        rows.insert(desk.random.randrange(7), [case["id"], case["sender"], case["lane"]])
        desk.do("queue", Sheet("Queue").table(["Number", "Client", "Lane"], rows, 130), case["id"])
        desk.do("parcel", draw(desk, case), "Customs")
        desk.do("customs", customs(case).scrolled(0), kind="scroll")
        desk.do("customs", customs(case).scrolled(400), kind="scroll")
        if not finish:
            desk.do("customs", customs(case), kind="unspecified")
            continue
        desk.do("customs", customs(case), way)
        desk.do(way, outcome_sheet(way, case), "Save")
    return expected


DRIVERS = {
    "'Fragile' is checked": lambda case: case["fragile"],
    "'Service' is Freight": lambda case: case["service"] == "Freight",
    "'Status' is Seized": lambda case: case["status"] == "Seized",
    "'Value' is above 3,000": lambda case: case["value"] > 3000,
    "'Value' differs from 'Declared'": lambda case: case["value"] != case["declared"],
    "'Sender' differs from 'Owner'": lambda case: case["owner"],
    "'Sent from' equals 'Sent to'": lambda case: case["origin"] == case["target"],
    "'Due' has passed": lambda case: case["due"] < TODAY,
    "the colour of the icon beside 'Risk' is red": lambda case: case["lamp"] == RED,
    "the look of the icon beside 'Carrier' is look": lambda case: case["badge"] == 2,
    "an attachment is shown": lambda case: case["label"],
    'mentions "urgent"': lambda case: case["urgent"],
    "the number of rows under 'Article' is above 3": lambda case: case["items"] > 3,
    "'Print' is greyed out": lambda case: not case["printable"],
    "'Phone' is empty": lambda case: not case["phone"],
    "'The address could not be verified' is shown": lambda case: case["banner"],
    "'Signed' is not checked": lambda case: not case["signed"],
    "'Lane' of the clicked row is North": lambda case: case["lane"] == "North",
}


@pytest.mark.parametrize("words", DRIVERS)
def test_the_driver_is_found_in_the_screens_own_words(words):
    record(desk := Desk(1, noise=0.01), DRIVERS[words], 36)
    mined = mine(desk)
    assert words in mined.rules["Hold"]
    assert len(mined.decisions[0].tree.features) == 1
    expected = record(fresh := Desk(2), DRIVERS[words], 10, finish=False)
    assert [each.branch for each in mined.predict(fresh)] == expected


def test_a_greyed_out_button_is_known_by_its_place_when_its_text_is_misread():
    def faint(desk, case):
        sheet = details(desk, case)
        button = next(part for part in sheet.parts if part["text"] == "Print")
        button["text"] = "Print" if button["enabled"] else desk.random.choice(["", "Pnt", "Prirt"])
        return sheet

    record(desk := Desk(1), DRIVERS["'Print' is greyed out"], 30, draw=faint)
    assert mine(desk).rules["Hold"] == "'Print' is greyed out"


def test_a_link_is_greyed_out_where_its_text_is_faint():
    def with_link(desk, case):
        sheet = details(desk, case | {"banner": False})
        return sheet.text("Track it", 1200, 230, kind="link", ink=0xB0B0B0 * case["banner"])

    record(desk := Desk(1), lambda case: case["banner"], 30, draw=with_link)
    assert mine(desk).rules["Hold"] == "'Track it' is greyed out"


def test_a_blank_value_is_not_taken_for_the_caption_after_it():
    def two_columns(desk, case):
        sheet = parcel_sheet(case, ["Customs"])
        for line, (left, right) in enumerate([("Route", "Zone"), ("Permit", "Gate"), ("Seal", "Bay")]):
            y, value = 200 + 24 * line, desk.word() if line != 1 or case["label"] else ""
            sheet.pair(left, value, y).text(". . :", 140, y).pair(right, desk.word(), y, 400)
        return sheet

    record(desk := Desk(1), DRIVERS["an attachment is shown"], 30, draw=two_columns)
    assert mine(desk).rules["Hold"] == "'Permit' is filled in"


def test_a_value_that_is_nearly_always_the_same_can_decide():
    record(desk := Desk(3), lambda case: case["standing"] == "Suspended", 70)
    assert mine(desk).rules["Hold"] == "'Standing' is Suspended"


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        ({"text": "Exported"}, REASON_UNKNOWN),
        ({"text": "", "unread": True}, REASON_UNREAD),
        (None, REASON_UNSEEN),
    ],
)
def test_there_is_no_answer_where_the_driver_is_new_unread_or_out_of_sight(part, reason):
    def altered(desk, case):
        sheet = details(desk, case)
        for each in list(sheet.parts):
            if part is None and each["text"] in ("Status", case["status"]):
                sheet.parts.remove(each)
            elif each["text"] == case["status"]:
                each.update(part)
        return sheet

    record(desk := Desk(1), DRIVERS["'Status' is Seized"], 30)
    record(fresh := Desk(2), bool, 2, finish=False, draw=altered)
    assert [(each.HasField("branch"), each.reason) for each in mine(desk).predict(fresh)] == [
        (False, reason)
    ] * 2


@pytest.mark.parametrize(
    "hovered", [{"fill": AMBER}, {"kind": "text_input"}, {"text": "{:.2}k{}"}, {"enabled": False}]
)
def test_what_follows_from_the_choice_explains_nothing(hovered):
    desk = Desk(4)
    for number in range(40):
        desk.case, way = str(number), desk.random.choice(["Ship", "Hold"])
        desk.pick(parcel := desk.parcel())
        remark = f"{way} it now"
        if number % 4 == 0:
            desk.do("parcel", parcel_sheet(parcel).input("Remark", "", 200), kind="keystroke", text=remark)
        sheet = parcel_sheet(parcel).input("Remark", remark * (number % 4 == 0), 200)
        button = next(part for part in sheet.parts if part["text"] == way)
        button.update(hovered)
        button["text"] = button["text"].format(way, way[-1])
        x = button["box"][0]
        sheet.text(f"Press to {way.lower()}", x + 60, 100).icon(x + 66, 78)
        sheet.text(f"https://depot.test/{way}/{parcel['id']}", 4, 870)
        desk.do("parcel", sheet, button["text"], attributes={"element": way})
        desk.do(way, outcome_sheet(way, parcel), "Save")
    assert {each.explained for each in mine(desk).decisions} == {False}


def test_names_and_identifiers_are_in_no_table_and_not_in_the_routine():
    record(desk := Desk(1), DRIVERS["'Fragile' is checked"], 30)
    mined = mine(desk)
    stored = str(mined.routine) + str([column.feature for column in mined.tables[0].columns])
    private = [
        text for screen in desk.screens.values() for text in screen.texts if text.startswith(("PX-", "0171"))
    ]
    assert private
    assert not [text for text in private if text in stored]


@pytest.mark.parametrize(("method", "words"), [("counts", "icon elements"), ("positions", "checkbox-47-206")])
def test_the_papers_features_find_a_driver_that_stays_in_place(method, words):
    desk = Desk(5)
    for number in range(30):
        desk.case, holds = str(number), desk.random.random() < 0.5
        desk.pick(parcel := desk.parcel())
        sheet = parcel_sheet(parcel).switch("Fragile", holds and method == "positions", 200)
        desk.do(
            "parcel",
            sheet.icon(40, 300) if holds and method == "counts" else sheet,
            way := ["Ship", "Hold"][holds],
        )
        desk.do(way, outcome_sheet(way, parcel), "Save")
    assert words in mine(desk, method).rules["Hold"]


def flagged(desk, case):
    sheet = (
        parcel_sheet(case, ["Customs"])
        .text("Article", 40, 300)
        .text("Flag", 200, 300)
        .text("Pieces", 300, 300)
    )
    for line in range(4):
        y, fill = 328 + 28 * line, 0xFDE8E8 if case["urgent"] and line == case["items"] % 4 else 0xFFFFFF
        sheet.text(desk.word(), 40, y, fill=fill).text(str(desk.random.randint(10, 99)), 300, y, fill=fill)
        if case["label"] and line == case["items"] % 4:
            sheet.icon(200, y)
    return sheet


@pytest.mark.parametrize(
    ("fact", "words"), [("urgent", "has a cell in red"), ("label", "icon elements in the column 'Flag'")]
)
def test_a_tint_or_a_flag_in_any_row_of_a_table_can_decide(fact, words):
    record(desk := Desk(1), lambda case: case[fact], 30, draw=flagged)
    assert words in mine(desk).rules["Hold"]


def test_the_fill_of_a_bar_can_decide():
    def gauged(desk, case):
        row = bytes([40, 90, 220]) * (case["items"] + 2) + bytes([230] * 3) * (6 - case["items"])
        sheet = parcel_sheet(case, ["Customs"]).text("Load", 40, 300)
        return sheet.add("progress_bar", (200, 300, 400, 312), look=row * 8)

    record(desk := Desk(1), lambda case: case["items"] > 3, 30, draw=gauged)
    assert mine(desk).rules["Hold"].startswith("the fill of the progress bar beside 'Load'")
