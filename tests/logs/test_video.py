import json
import os
import zipfile

import cv2
import numpy as np
import pytest
from PIL import ImageDraw

import screenmine
from screenmine import logs
from screenmine.errors import InputError
from screenmine.logs.video import frames, watching
from screenmine.runtime.local import LocalHost
from screenmine.runtime.settings import Settings
from tests import films
from tests.films import BOX, BUTTONS, FIELD, Film, assert_same_events, order, order_list, page


@pytest.fixture(scope="module")
def work():
    return films.work(6)


@pytest.fixture(scope="module")
def video(work, tmp_path_factory):
    return work.save(tmp_path_factory.mktemp("video") / "work.mkv")


def assert_read(film, path):
    """The last event is the screen on which the video ends."""
    recording = logs.read([path])
    assert_same_events(film, recording.log.events[:-1])
    return recording


def pixels(recording, row):
    content = recording.screenshots[recording.log.events[row].screenshot].read()
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_GRAYSCALE)


def rules(path, cache):
    result = screenmine.mine(path, ocr="builtin", host=LocalHost(Settings(workers=1, cache_dir=cache)))
    (decision,) = json.loads(result.files["decisions.json"])["decisions"]
    return {rule["branch"]: rule["text"] for rule in decision["rules"]}, result


@pytest.mark.parametrize(("pointer", "suffix"), [("white", "mp4"), ("black", "mov"), ("cross", "mkv")])
def test_clicks_are_found_whatever_the_pointer_looks_like(pointer, suffix, tmp_path):
    film = films.work(6, pointer)
    assert assert_read(film, film.save(tmp_path / f"work.{suffix}")).warnings == []


def test_a_decision_between_two_buttons_is_mined_from_a_video(tmp_path):
    found, result = rules(films.work(20).save(tmp_path / "work.mp4"), tmp_path)
    assert {branch.split()[0]: rule for branch, rule in found.items()} == {
        "Ship": "'Status' is Valid",
        "Cancel": "'Status' is Blocked",
    }
    assert result.files["events.csv"].splitlines()[0].endswith(b',"seconds"')


def test_an_event_has_the_second_of_its_screenshot(work, video):
    for event, (_, _, frame) in zip(logs.read([video]).log.events, work.events, strict=False):
        assert work.frames[round(event.seconds * films.RATE)] is frame


def test_typing_a_tick_a_scroll_and_a_change_of_window_are_told_apart(tmp_path):
    film = Film(order())
    film.wander()
    film.click(BOX, order(ticked=True))
    film.click(FIELD, film.screen)
    film.act("keystroke", order(note="Le", ticked=True))
    for note in ("Leav", "Leave it", "Leave it at the door"):
        film.wait(0.2, order(note=note, ticked=True))
    film.click(BUTTONS["Valid"], order_list())
    film.move((240, 300, 400, 400))
    film.act("scroll", order_list(scrolled=100))
    film.click((40, 210, 80, 228), order(7))
    film.wait(1.5)
    film.act("", page("Canteen", *((40, 100 + 40 * day, f"Soup of day {day}") for day in range(9))))
    assert_read(film, film.save(tmp_path / "work.mp4"))


def test_a_caret_a_lit_button_a_tooltip_and_a_loading_page_are_no_events(tmp_path):
    film, caret, tooltip = Film(order()), order(), order()
    ImageDraw.Draw(caret).line((206, 235, 206, 255), "black")
    ImageDraw.Draw(tooltip).text((330, 440), "The customer is told", "black", films.font(14))
    film.wander()
    for screen in [caret, order()] * 3:
        film.wait(0.5, screen)
    film.move((310, 414, 330, 424))
    film.wait(0.5, tooltip)
    film.screen = order()
    film.click(BUTTONS["Valid"], page(""))
    film.wait(1.5, page("Pending orders"))
    film.wait(1, order_list())
    recording = assert_read(film, film.save(tmp_path / "work.mp4"))
    assert pixels(recording, -1)[100:400, 40:80].min() < 100


def test_the_pointer_is_taken_out_of_each_screenshot(video):
    recording = logs.read([video])
    for row, event in enumerate(recording.log.events[:-1:2]):
        clean = np.asarray(order_list(row).convert("L"), np.int16)
        under = slice(event.y - 2, event.y + 22), slice(event.x - 2, event.x + 16)
        # What no other frame shows is left blank, so there may be less ink, but never more.
        assert (clean - pixels(recording, 2 * row))[under].max() < 90


def test_a_shared_screen_is_cut_out_of_a_call_with_a_camera(work, tmp_path):
    def in_a_call(frame, number):
        window = cv2.copyMakeBorder(frame, 60, 60, 40, 240, cv2.BORDER_CONSTANT, value=(32, 32, 32))
        window[400:560, 870:1050] = 150
        cv2.circle(window, (960 + 9 * (number % 5), 480 + 7 * (number % 3)), 36, (60, 90, 200), cv2.FILLED)
        return cv2.putText(window, f"00:{number // films.RATE:02}", (40, 36), 0, 0.6, (255, 255, 255))

    recording = assert_read(work, work.save(tmp_path / "call.mp4", in_a_call))
    assert pixels(recording, 0).shape[::-1] == films.SIZE


def test_a_camera_on_the_screen_is_painted_over(work, tmp_path):
    def with_camera(frame, number):
        frame = frame.copy()
        frame[420:560, 620:780] = cv2.resize(
            np.random.default_rng(number).integers(0, 255, (7, 8, 3), np.uint8), (160, 140)
        )
        return frame

    recording = assert_read(work, work.save(tmp_path / "work.mp4", with_camera))
    assert np.ptp(pixels(recording, 0)[420:560, 620:780]) <= 2


def test_memory_grows_with_what_changes(tmp_path):
    def held(seconds):
        film = films.work(2)
        film.wait(seconds)
        pictures = (
            each.picture for each in logs.read([film.save(tmp_path / "work.mp4")]).screenshots.values()
        )
        return sum(map(len, {tile for picture in pictures for tile in picture.tiles}))

    assert held(20) < 1.2 * held(0)


def test_a_video_that_is_cut_short_is_read_as_far_as_it_goes(work, video, write):
    recording = logs.read([write("work.mkv", video.read_bytes()[: video.stat().st_size * 2 // 3])])
    assert 6 <= len(recording.log.events) < len(work.events)
    assert "and is read as far as it goes" in recording.warnings[0]


@pytest.mark.parametrize(
    ("pointer", "change", "warning"),
    [
        ("white", lambda frame, _: cv2.GaussianBlur(frame, (0, 0), 2), "too blurred"),
        ("white", lambda frame, _: cv2.resize(frame, (400, 300), interpolation=cv2.INTER_AREA), "too small"),
        (None, lambda frame, _: frame, "shows no pointer"),
        ("white", lambda frame, _: np.asarray(order()), "shows no work"),
    ],
)
def test_a_poor_video_says_so(pointer, change, warning, tmp_path):
    recording = logs.read([films.work(2, pointer).save(tmp_path / "work.mp4", change)])
    assert any(warning in each for each in recording.warnings)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("2026-03-02 09-30-15.mkv", "2026-03-02T09:30"),
        ("Screen Recording 2026-03-02 at 2.30.15\u202fPM.mov", "2026-03-02T14:30"),
        ("Review-20260302_093015-Meeting Recording.mp4", "2026-03-02T09:30"),
        ("20261399.mp4", "1970-01-01T00:00"),
        ("no ending", "1970-01-01T00:00"),
        (os.fsdecode(b"caf\xe9 %d.mkv"), "1970-01-01T00:00"),
    ],
)
def test_the_name_tells_when_a_video_was_made(name, start, write, tmp_path):
    path = write(name, Film(order()).save(tmp_path / "still.mkv").read_bytes())
    assert logs.read([path]).log.events[0].time.ToJsonString().startswith(start)


def test_the_videos_in_a_folder_are_read_unless_it_holds_a_log(write, tmp_path):
    Film(order()).save(tmp_path / "monday.mp4")
    Film(order()).save(tmp_path / "tuesday.webm")
    write("result/decisions.json", "{}")
    write("result/events.csv", "timestamp,activity\n2026-03-02T09:00,Order\n")
    assert [event.operator for event in logs.read([tmp_path]).log.events] == ["monday.mp4", "tuesday.webm"]
    write("work.csv", "timestamp,activity\n2026-03-02T09:00,Order\n")
    recording = logs.read([tmp_path])
    assert [source.name for source in recording.sources] == ["work.csv"]
    assert "monday.mp4: is a video beside a log, and was passed over" in recording.warnings


def test_what_cannot_be_played_is_refused(video, write, tmp_path):
    whole = Film(order()).save(tmp_path / "whole.mp4").read_bytes()
    with zipfile.ZipFile(tmp_path / "packed.zip", "w") as archive:
        archive.write(video, "work.mkv")
    for path, message in [
        (write("stopped.mp4", whole[: whole.index(b"moov") - 4]), "stopped before it wrote the index"),
        (write("list.mp4", "ffconcat version 1.0\nfile whole.mp4\n"), "is no video, despite its name"),
        (tmp_path / "packed.zip", "unpack it first"),
    ]:
        with pytest.raises(InputError, match=message):
            logs.read([path])


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [
        (frames, "MOST_FRAMES", 20, "20 frames, the limit"),
        (frames, "MOST_HOURS", 0.001, "hours"),
        (frames, "MOST_PIXELS", 1000, "800 by 600 pixels"),
        (watching, "MOST_BYTES", 1000, "cut it into parts"),
    ],
)
def test_a_video_past_a_limit_is_refused(module, limit, value, message, video, monkeypatch):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(InputError, match=message):
        logs.read([video])


@pytest.mark.parametrize("columns", [("timestamp", "event_type", "screenshot"), ("timestamp", "screenshot")])
def test_a_log_without_positions_gets_them_from_its_screenshots(columns, tmp_path):
    film = films.work(12)
    recording = logs.read([film.save_log(tmp_path, columns)])
    assert_same_events(film, recording.log.events)
    assert "24 positions were taken from the pointer" in recording.warnings[0]


def test_a_decision_between_two_buttons_is_mined_from_a_log_without_positions(tmp_path):
    found, _ = rules(films.work(20).save_log(tmp_path), tmp_path)
    assert "'Status' is Valid" in found.values()


def test_a_log_with_neither_positions_nor_a_pointer_says_what_is_lost(tmp_path):
    (warning,) = logs.read([films.work(6, pointer=None).save_log(tmp_path)]).warnings
    assert "a decision between buttons" in warning


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("shot.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "an image"),
        ("photo.heic", b"\0\0\0\x18ftypheic\0\0\0\0", "an image"),
        ("manual.pdf", b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        ("renamed.csv", b"%PDF-1.7\n1 0 obj\n", "a PDF"),
        ("data.json", b'[\n {"time": 1, "x": 2}\n]', "JSON"),
        ("letter.docx", b"PK\3\4\x14\0\0\0", "a zip or an Office document"),
        ("call.avi", b"RIFF\0\0\0\0AVI LIST", "a video in another format"),
    ],
)
def test_a_file_that_is_no_log_is_named_for_what_it_is(name, content, kind, read):
    with pytest.raises(
        InputError, match=rf"{name}: is {kind}; the command takes a UI log \(.csv .* a screen video"
    ):
        read(content, name)


def test_a_table_that_starts_like_another_file_is_still_read(read):
    assert len(read("[1],timestamp\na,2026-03-02T09:00\n").log.events) == 1
