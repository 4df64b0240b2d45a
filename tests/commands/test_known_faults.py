"""Faults that users of like tools have reported, each followed from the log to the result."""

import base64
import csv
import io
import random
import re
import shutil
from pathlib import Path

import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageFont

import screenmine
from benchmarks.log_samples import table
from tests import orders

FONT = ImageFont.load_default(16)
NAMES = ["Odile Marsh", "Bruno Keller", "Farid Haddad", "Greta Lund", "Pablo Ortiz", "Tessa Silva"]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCREENMINE_WORKERS", "1")


def mine(rows):
    Path("log.csv").write_text(table(rows))
    return screenmine.mine("log.csv")


def events(result):
    return list(csv.DictReader(io.StringIO(result.files["events.csv"].decode("utf-8-sig"))))


def exported(*times):
    """The XES of one case, whose steps are named by their places in the file."""
    rows = [{"case_id": "1", "activity": f"step {n}", "timestamp": time} for n, time in enumerate(times)]
    return etree.fromstring(mine(rows).files["log.xes"])


def values(xes, key):
    return xes.xpath(f"//*[local-name()='event'][*/@value='complete']/*[@key='{key}']/@value")


def form(quantity="", ticked=False):
    image = Image.new("RGB", (480, 256), "white")
    pen = ImageDraw.Draw(image)
    for y, words in (30, "PURCHASE ORDER NUMBER"), (90, "Quantity"):
        pen.text((24, y), words, "black", FONT, anchor="lm")
    pen.rounded_rectangle((120, 75, 280, 105), 3, "white", "grey")
    pen.text((129, 90), quantity, "black", FONT, anchor="lm")
    pen.rounded_rectangle((24, 141, 41, 158), 2, "white", "grey")
    pen.line((28, 150, 31, 154, 38, 145), "black" if ticked else "white", 2)
    pen.text((52, 150), "Urgent", "black", FONT, anchor="lm")
    return image


def parse(*images):
    names = [f"{number}.png" for number in range(len(images))]
    for name, image in zip(names, images, strict=True):
        image.save(name)
    return [screen.elements for screen in screenmine.parse(names)]


@pytest.mark.parametrize(
    ("times", "order"),
    [
        (["2026-03-02T06:00Z", "2026-03-02T10:00+05:00"], [1, 0]),
        (["2026-03-02T10:00:00.002", "2026-03-02T10:00:00.003", "2026-03-02T10:00:00.001"], [2, 0, 1]),
        (["2026-03-02T10:00:00"] * 20, range(20)),
    ],
)
def test_events_are_ordered_by_their_time_and_then_by_the_file(times, order):
    assert values(exported(*times), "concept:name") == [f"step {number}" for number in order]


def test_a_time_without_a_zone_is_exported_with_an_offset_and_its_milliseconds():
    xes = exported("2026-03-02T10:00:00.002", "2026-03-02T10:00:00.001")
    assert values(xes, "time:timestamp") == ["2026-03-02T10:00:00.001+00:00", "2026-03-02T10:00:00.002+00:00"]
    assert all(date.get("value").endswith("+00:00") for date in xes.iter("{*}date"))
    assert [each.get("scope") for each in xes.iter("{*}global")] == ["trace", "event"]


def test_predictions_keep_the_ids_of_their_cases(mined):
    orders.draw("order", ["A123", "Valid"]).save("order.png")
    ids = ["NA", "null", "007", "7"]
    rows = [{"case_id": case, "timestamp": "10:00", "screenshot": "order.png"} for case in ids]
    Path("new.csv").write_text(table(rows))
    assert [each.case for each in screenmine.predict(mined[0] / "result", "new.csv")] == ids


def test_five_hundred_invoice_numbers_do_not_hide_the_flag():
    chance = random.Random(0)
    rows = [
        {"case_id": case, "timestamp": "10:00", "activity": step, "Invoice": 70_000 + case, "Signed": signed}
        for case, signed in enumerate(chance.choices(["yes", "no"], k=500))
        for step in ("Check", "Pay" if signed == "yes" else "Return")
    ]
    (decision,) = mine(rows).decisions
    assert {rule.branch: rule.text for rule in decision.rules} == {
        "Pay": "'Signed' is yes",
        "Return": "'Signed' is no",
    }


def test_a_black_first_screenshot_gives_a_warning_and_no_activity(mined):
    folder = shutil.copytree(mined[0] / "recording", "recording")
    Image.new("RGB", (400, 256)).save(f"{folder}/0.png")
    result = screenmine.mine(folder)
    assert [warning for warning in result.summary.warnings if "0.png" in warning and "black" in warning]
    assert {event["activity"] for event in events(result)} - {""} == {t for t, _ in orders.SCREENS.values()}


def test_a_tick_after_two_identical_screenshots_is_seen():
    boxes = [[e for e in found if e.type == "checkbox"] for found in parse(form(), form(), form(ticked=True))]
    assert [box.state.checked for (box,) in boxes] == [False, False, True]
    assert len(events(mine([{"timestamp": "10:00", "screenshot": f"{n}.png"} for n in range(3)]))) == 3


def test_a_screenshot_with_no_text_has_no_words():
    image = Image.new("RGB", (480, 256), "lightblue")
    image.paste("white", (40, 40, 440, 216))
    assert [element.text for element in parse(image)[0] if element.text or element.unread] == []


def test_a_label_in_capitals_keeps_its_three_words():
    assert parse(form())[0][0].text == "PURCHASE ORDER NUMBER"


def test_an_input_holds_its_one_digit_or_nothing():
    inputs = [[e.text for e in found if e.type == "text_input"] for found in parse(form("1"), form())]
    assert inputs == [["1"], [""]]


def test_a_name_and_a_phone_number_cannot_be_read_in_what_is_shared():
    chance, rows = random.Random(0), []
    for case, status in enumerate(chance.sample(["Valid", "Blocked"] * 10, 20)):
        personal = [f"0171 555{chance.randrange(1000, 9999)}", status, NAMES[case % len(NAMES)]]
        for image in orders.draw("list"), orders.draw("order", personal), orders.draw(status):
            image.save(name := f"shot-{len(rows)}.png")
            # The click is on a monitor left of the main one.
            rows.append(
                {"timestamp": "10:00", "event_type": "click", "x": -960, "y": 540, "screenshot": name}
            )
    files = mine(rows).files
    shared = "\n".join(files[name].decode() for name in files if not re.match("private/|routine", name))
    text, *pieces = re.split(r"data:image/(?:png|jpeg|webp);base64,([\w+/=]+)", shared)
    pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in set(pieces[::2])]
    read = " ".join(element.text for found in parse(*pictures) for element in found)
    assert "Blocked" in read
    assert not re.findall(
        "|".join(["0171 ?555", *" ".join(NAMES).split()]), " ".join([read, text, *pieces[1::2]])
    )
