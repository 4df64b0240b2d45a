"""Folders, zips, and the limits of what is read."""

import gzip
import pickle
import zipfile
from pathlib import Path

import pytest

from benchmarks.log_samples import workbook, xes, zipped
from screenmine import logs
from screenmine.errors import InputError
from screenmine.logs import transcript


def log(*screenshots):
    return "timestamp,screenshot\n" + "".join(f"10:00,{name}\n" for name in screenshots)


def contents(recording):
    return {name: pickle.loads(pickle.dumps(found)).read() for name, found in recording.screenshots.items()}


@pytest.mark.parametrize(
    "written",
    ["shots/1.png", r"shots\1.png", r"C:\Users\ada\rec\shots\1.png", "/old/shots/1.png", "./Shots/1.PNG"],
)
def test_a_screenshot_is_found_after_a_move(read, write, written, tmp_path):
    write("shots/1.png", b"one")
    recording = read(log(written))
    assert contents(recording) == {"shots/1.png": b"one"}
    assert recording.log.events[0].screenshot == "shots/1.png"
    assert recording.screenshots_url == tmp_path.as_uri()


def test_a_missing_screenshot_is_not_fatal_and_no_namesake_stands_in(read, write):
    write("shots/1.png")
    write("2.png")
    with pytest.raises(InputError, match=r"^log\.csv, line 3: the screenshot is not"):
        read(log("shots/1.png", "shots/2.png")).screenshots["shots/2.png"].read()


def test_a_log_with_none_of_its_screenshots_says_what_to_do(read):
    with pytest.raises(InputError, match=r"line 2: neither 'a\.png' .* --screenshots"):
        read(log("a.png"))
    assert not read(log("a.png"), columns=["ignore=screenshot"]).screenshots


@pytest.mark.parametrize("way", ["../private/p.png", "{}/private/p.png", "link.png", "linked/p.png"])
def test_nothing_outside_the_logs_folder_is_read(read, write, tmp_path, way):
    private = write("private/p.png", b"private")
    write("rec/own.png")
    (tmp_path / "rec/link.png").symlink_to(private)
    (tmp_path / "rec/linked").symlink_to(private.parent)
    _, outside = read(log("own.png", way.format(tmp_path)), "rec/log.csv").screenshots.values()
    assert isinstance(outside, logs.Missing)


def test_the_user_may_name_another_folder(read, write):
    folder = write("elsewhere/p.png", b"named").parent
    assert contents(read(log("../elsewhere/p.png"), "rec/log.csv", screenshots=folder)) == {"p.png": b"named"}


def test_an_error_names_the_zip_though_its_member_has_an_absolute_name():
    assert str(logs.File(Path("rec.zip"), "/log.csv")) == str(Path("rec.zip/log.csv"))


def test_a_zip_is_read_in_place(read, tmp_path):
    files = {
        "rec/a.csv": log("s/1.png"),
        "rec/s/1.png": "one",
        "__MACOSX/rec/._a.csv": "x",
        "../evil.png": "x",
    }
    recording = read(zipped(files), "in/rec.zip")
    assert (contents(recording), recording.screenshots_url) == ({"s/1.png": b"one"}, "")
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "rec.zip"]


def test_a_folder_gives_its_log_and_not_its_notes_copies_or_results(write, tmp_path):
    write("monday.csv", log(""))
    write("monday.xlsx", workbook([["timestamp"], ["10:00"]]))
    write("notes.csv", "name,date\nAda,2026-03-02\n")
    write("result/events.csv", log("", ""))
    recording = logs.read([tmp_path])
    assert [source.name for source in recording.sources] == ["monday.csv"]
    assert recording.warnings == ["notes.csv: is no log, and was passed over"]


def test_several_recordings_stay_apart(write, tmp_path):
    for name in ("ada", "bob"):
        write(f"{name}/log.csv", f"timestamp,case,screenshot\n10:00,1,1.png\n10:01,{name},\n")
        write(f"{name}/1.png", name)
    recording = logs.read([tmp_path / "ada", tmp_path / "bob", tmp_path / "ada"])
    events = recording.log.events
    assert [event.row for event in events] == [0, 1, 2, 3]
    assert [event.case_id for event in events] == ["ada/log.csv:1", "ada", "bob/log.csv:1", "bob"]
    assert events[0].operator != events[2].operator
    assert [contents(recording)[events[row].screenshot] for row in (0, 2)] == [b"ada", b"bob"]
    assert logs.read([tmp_path]).log == recording.log


def test_cases_are_discovered_unless_every_log_gives_them(write):
    recording = logs.read([write("a.csv", "timestamp,case\n10:00,1\n"), write("b.csv", log(""))])
    assert not recording.log.has_cases
    assert "only some of the logs" in recording.warnings[0]


LAUGHS = '<!DOCTYPE log [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]><log>&b;</log>'
BOMBS = {
    "a.zip": (lambda: zipped({"log.csv": bytes(40 << 20)}), "more than 32 MB"),
    "b.zip": (lambda: zipped({"log.csv": log("")}, zipfile.ZIP_BZIP2), "other than Deflate"),
    "a.xes.gz": (lambda: gzip.compress(bytes(40 << 20)), "more than 32 MB"),
    "a.xes": (lambda: LAUGHS, "line 1 declares a document type"),
    "b.xes": (lambda: "<log>" * 10_000, "more than 64 elements deep"),
    "a.xlsx": (lambda: zipped({"xl/workbook.xml": LAUGHS}), "declares a document type"),
    "b.xlsx": (lambda: zipped({"xl/workbook.xml": bytes(40 << 20)}), "more than 32 MB"),
    "c.xes": (lambda: xes({"a" * 2**20: [{"time": "10:00"}] * 300}), "more than 268,435,456 characters"),
    "a.csv": (lambda: "timestamp" + ",a" * 2000, "more than 1,000 columns"),
    "a.jsonl": (lambda: "[" * 100_000, "line 1: is not an OpenAdapt event"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused(read, name):
    make, cause = BOMBS[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(make(), name)


def test_too_many_events_are_refused(read, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_EVENTS", 5)
    with pytest.raises(InputError, match="more than 5 rows"):
        read(log(*[""] * 6))
