import csv
import json
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from screenmine.cli._terminal import say
from tests import orders
from tests.orders import screenmine


def test_mine_finds_the_cases_and_prints_the_rules(mined):
    folder, done = mined
    with (folder / "result" / "events.csv").open(encoding="utf-8-sig") as file:
        events = list(csv.DictReader(file))
    assert [event["case"] for event in events] == [str(row // 3 + 1) for row in range(60)]
    assert "After 'Order details' (decided 20 times):" in done.stdout
    assert "Ship the items, if 'Status' is Valid (10 of 10)" in done.stdout
    assert "Finding elements" in done.stderr


def test_the_result_is_the_same_from_several_workers(mined, tmp_path):
    folder, _ = mined
    screenmine("mine", folder / "recording/log.csv", "-o", tmp_path / "result", cache_dir=tmp_path, workers=2)
    first, second = (
        json.loads((each / "result/.screenmine-files.json").read_text()) for each in (folder, tmp_path)
    )
    assert first == second


def test_predict_needs_only_the_routine_and_says_why_it_has_no_answer(mined, tmp_path):
    shutil.copy(mined[0] / "result" / "routine.pb.gz", tmp_path)
    log = orders.record_new(tmp_path / "new", ["Valid", "Blocked", "Archived", "Valid", "Valid"])
    (log.parent / "7.png").write_bytes(b"broken")
    orders.draw("list").save(log.parent / "9.png")
    answers = json.loads(screenmine("predict", tmp_path, log, "--json", cache_dir=tmp_path).stdout)
    assert [(each["case"], each["decision"], each["branch"], each["reason"]) for each in answers] == [
        ("1", "after-order-details", "Ship the items", None),
        ("2", "after-order-details", "Cancel the sale", None),
        ("3", "after-order-details", None, "REASON_UNKNOWN"),
        ("4", None, None, "REASON_NO_SCREENSHOT"),
        ("5", None, None, "REASON_NO_DECISION"),
    ]
    (evidence,) = answers[1]["rule"]["conditions"][0]["evidence"]
    left, top, right, bottom = evidence["box"]
    assert evidence["row"] == 3
    assert left < 220 < right < 280
    assert top < 142 < bottom < 160


def test_parse_lists_the_images_in_order_and_draws_them(mined, tmp_path):
    images = [str(mined[0] / "recording" / name) for name in ("1.png", "0.png", "1.png")]
    parsed = json.loads(screenmine("parse", *images, "--json", "--draw", "-o", tmp_path).stdout)
    assert [each["image"] for each in parsed] == images
    assert [each["elements"][0]["text"] for each in parsed] == [
        "Order details",
        "Pending orders",
        "Order details",
    ]
    left, top, _, _ = parsed[1]["elements"][0]["box"]
    assert Image.open(tmp_path / "0.elements.png").getpixel((left - 1, top - 1)) != (255, 255, 255)


@pytest.mark.parametrize(
    "command", [["mine", "absent.csv"], ["predict", "absent", "log.csv"], ["parse", "absent.png"]]
)
def test_bad_input_ends_with_status_two_and_names_the_file(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = screenmine(*command)
    assert (done.returncode, done.stdout) == (2, "")
    assert "absent" in done.stderr
    assert "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_bad_setting_is_named():
    done = screenmine("cache", "clear", workers="many")
    assert done.returncode == 2
    assert "SCREENMINE_WORKERS" in done.stderr


def test_cache_clear_leaves_nothing_of_what_was_read(mined, tmp_path):
    shutil.copytree(mined[0] / "cache", tmp_path, dirs_exist_ok=True)
    assert screenmine("cache", "clear", cache_dir=tmp_path).returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "screenmine", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "mine" in done.stdout
    assert not imported & {"numpy", "google", "pydantic", "rich", "PIL", "grpc"}


def test_text_from_a_screen_cannot_command_the_terminal(capsys):
    say("Größe\x1b[2J\r\n\x9b\u202e[bold]")
    assert capsys.readouterr().out == "Größe\\x1b[2J\\r\\n\\x9b\\u202e[bold]\n"
