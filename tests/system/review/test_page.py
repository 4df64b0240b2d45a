"""The review page, in Chromium and in Firefox."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

import screenmine
from screenmine import corrections
from tests import depot, orders
from tests.review import misread

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"


def follow(page, text):
    page.get_by_role("link", name=text).first.click()
    expect(page.locator("h1")).to_be_visible()


def change(page, button, told):
    """Presses a button, and waits until the page has told the effect on the rules."""
    page.get_by_role("button", name=button).first.click()
    expect(page.locator("#note")).to_contain_text(told)
    expect(page.locator("#note")).not_to_contain_text("Learning")


def test_cases_that_are_cut_wrongly_are_put_right(review, visit):
    session, url = review(misread.cases())
    page = visit(url)
    expect(page.locator(".question").first).to_contain_text("What decides the way after 'Parcel'?")
    follow(page, "Check the cases")
    expect(page.locator("#inspector h2")).to_contain_text("on Parcel")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#inspector h2")).to_contain_text("the parcel")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#inspector h2")).to_contain_text("on Gate")
    change(page, "Start every case at this screen", "'Hold the parcel' when 'Signal' is Stop")
    assert len(session.now.corrections.changes) == 1


def test_two_screens_that_are_taken_for_one_are_split_by_example(review, visit):
    session, url = review(misread.screens())
    page = visit(url)
    expect(page.locator(".question").first).to_contain_text("Where does the operator choose?")
    follow(page, "Look at the screens")
    follow(page, "Papers")
    page.get_by_role("button", name=re.compile("^Form")).click()
    expect(page.locator("output")).to_contain_text("screenshots without it")
    page.get_by_label("The name of the other screen").fill("Queue")
    change(page, "Split", "Another screen is called 'Queue'")
    page.get_by_label("The name of the other screen").fill(depot.HOSTILE)
    change(page, "Split", "when 'Status' is Blocked")
    expect(page.locator("h1")).to_have_text(depot.HOSTILE)
    assert len(session.now.corrections.changes) == 1


def test_a_driver_that_no_field_holds_is_drawn_and_its_rule_stated(review, visit):
    session, url = review(misread.driver())
    page = visit(url)
    follow(page, "Draw a field")
    frame = page.locator(".canvas").bounding_box()
    left, top, right, bottom = (edge * frame["width"] / 960 for edge in misread.STAMPS)
    page.mouse.move(frame["x"] + right, frame["y"] + bottom)
    page.mouse.down()
    page.mouse.move(frame["x"] + left, frame["y"] + top, steps=2)
    page.mouse.up()
    page.get_by_label("The name of the field").fill("Stamp")
    change(page, "Make it a field", "'Hold the parcel' when 'Stamp' is shown")

    follow(page, "Decisions")
    follow(page, "Which way")
    page.get_by_label("Branch").select_option(label="Hold the parcel")
    page.get_by_label("Field", exact=True).select_option(label="Stamp (icon)")
    page.get_by_label("Test").select_option(label="'Stamp' is not shown")
    expect(page.locator(".verdict")).to_have_text(re.compile(r"^0 of \d+ cases"))
    page.get_by_label("Test").select_option(label="'Stamp' is shown")
    expect(page.locator(".verdict")).to_have_text(re.compile(r"^(\d+) of \1 cases bear it out"))
    change(page, "Use this rule", "it is 'Hold the parcel' when 'Stamp' is shown")
    assert [one.kind for one in corrections.read(session.file).changes] == ["field", "rule"]


def test_every_page_fits_a_phone_and_has_no_serious_fault_of_accessibility(review, visit):
    _, url = review(misread.plain(12))
    page = visit(f"{url}timeline?row=2")
    change(page, "Start a case here", "Cases: 12 → 13")
    page.set_viewport_size({"width": 390, "height": 800})
    for place in (
        "",
        "timeline",
        "screens",
        "screen?row=1",
        "decisions",
        "decision?id=after-parcel",
        "changes",
    ):
        page.goto(url + place)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, place
        page.evaluate(f"() => {{ {AXE.read_text()} }}")
        found = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
        serious = (one for one in found if one["impact"] in ("serious", "critical"))
        assert [(place, one["id"], one["nodes"][0]["html"]) for one in serious] == []


def test_the_moment_of_an_event_is_played_from_its_video(review, visit, tmp_path):
    session, url = review(misread.plain(2))
    session.video, session.miner.log.events[1].seconds = tmp_path / "work.webm", 20
    film = cv2.VideoWriter(session.video, cv2.VideoWriter.fourcc(*"VP80"), 1, (64, 48))
    for second in range(30):
        film.write(np.full((48, 64, 3), 8 * second, np.uint8))
    film.release()
    page = visit(f"{url}timeline?row=1")
    page.get_by_role("button", name="Play this moment").click()
    started = page.locator("video").evaluate(
        """(video) => new Promise((done) => {
            setInterval(() => video.played.length && done(video.played.start(0)), 50);
        })"""
    )
    assert started == pytest.approx(17, abs=1)


def test_another_sites_page_reads_and_changes_nothing_even_with_the_address(review, visit, tmp_path):
    session, url = review(misread.plain(4))
    cut = {"kind": "cut", "at": session.miner.events.name(2)}
    (tmp_path / "index.html").write_text("<title>Another site</title>")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        learnt = visit(f"http://127.0.0.1:{site.server_port}/", may_fail=True).evaluate(
            """async ([url, cut]) => {
                const works = (promise) => promise.then(() => true, () => false);
                const body = new URLSearchParams(cut);
                await works(fetch(url + "add", {method: "POST", mode: "no-cors", body}));
                const picture = Object.assign(new Image(), {src: url + "pictures/1"});
                return [await works(fetch(url)), await works(picture.decode())];
            }""",
            [url, cut],
        )
        site.shutdown()
    assert learnt == [False, False]
    assert not session.file.exists()


def test_only_the_address_that_was_printed_is_answered(review):
    address = urlsplit(review(misread.plain(4))[1])

    def answer(path, **headers):
        connection = HTTPConnection(address.netloc)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    assert address.hostname == "127.0.0.1"
    assert "frame-ancestors 'none'" in answer(address.path).headers["Content-Security-Policy"]
    assert [answer(path).status for path in ("/", "/pictures/1", f"{address.path[:-2]}/")] == [403] * 3
    assert answer(address.path, Host="another.example").status == 403


@pytest.fixture(scope="module")
def mined(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orders")
    screenmine.mine(orders.record(folder / "recording", 8), folder / "result")
    return folder / "result"


@contextmanager
def command(result):
    """The address of `screenmine review`, which is killed afterwards."""
    words = [sys.executable, "-m", "screenmine", "review", result, "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


def test_no_change_is_lost_by_a_second_tab_a_reload_or_a_killed_server(mined, visit, tmp_path):
    result = shutil.copytree(mined, tmp_path / "result")
    with command(result) as url:
        first, second = visit(f"{url}screen?row=1"), visit(f"{url}timeline?row=3")
        change(second, "Leave the case out", "Cases: 8 → 7")
        first.bring_to_front()
        expect(first.locator("nav .count")).to_have_text("1")
        first.get_by_label("The name of the screen").fill("Order")
        change(first, "Rename", "is called 'Order'")
        first.reload()
        expect(first.locator("nav .count")).to_have_text("2")
    change(first, "Undo", "Every change is saved")

    with command(result) as url:
        page = visit(f"{url}changes")
        expect(page.locator(".changes li")).to_contain_text(["is left out", "is called 'Order'"])
        change(page, "Undo", "Undone")
        expect(page.locator(".changes li")).to_have_count(1)
        change(page, "Redo", "Redone")
        change(page, "Write the result", "The result is written")
    assert '"Order"' in (result / "events.csv").read_text("utf-8-sig")


def test_a_recording_that_has_moved_is_asked_for(mined, tmp_path):
    result = shutil.copytree(mined, tmp_path / "result")
    origin = result / "private/origin.json"
    origin.write_text(origin.read_text().replace("log.csv", "gone.csv"))
    done = orders.screenmine("review", result)
    assert done.returncode == 2
    assert "gone.csv: has moved since it was mined; name the recording" in done.stderr
