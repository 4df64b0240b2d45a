"""The report and the page of all cases, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests import depot
from tests.report.diary import two_routines

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.nodeValue?.trim()))
    .map((one) => parseFloat(getComputedStyle(one).fontSize) * (one.closest("svg")?.getScreenCTM().a ?? 1)))
"""


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if the page complains or asks the network for anything."""
    faults = []
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: faults.append(message.text))
    context.on(
        "request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or faults.append(sent.url)
    )

    def visit(file):
        page = context.new_page()
        page.goto(file.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def page(visit, result):
    return visit(result / "report.html")


def test_a_decision_is_opened_from_the_map_by_keyboard(page):
    page.locator(".map .stop").nth(1).focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#decision-1")).to_be_focused()
    expect(page.locator("#decision-1 h2")).to_be_in_viewport()
    expect(page.locator(".decision-table td").first).to_have_text(depot.HOSTILE)


def test_a_screenshot_is_enlarged_and_closed_by_keyboard(page):
    page.locator(".enlarge").first.press("Enter")
    expect(page.locator("#lightbox .mark")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#lightbox")).to_be_hidden()


def test_a_sample_case_is_stepped_through_with_its_clicks(page, mined):
    page.locator(".variants [data-play]").nth(1).press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#narration")).to_contain_text("Parcel details: Click “Continue”. Takes the branch")
    click = mined.desk.log.events[1]
    assert page.get_attribute("#frame-click", "transform").startswith(f"translate({click.x},{click.y})")
    assert page.evaluate("document.getElementById('frame-picture').getBBox().width") == 960


def test_the_private_page_shows_every_case_from_the_recordings_files(visit, result, mined):
    page = visit(result / "private/cases.html")
    expect(page.locator("#play option")).to_have_count(len(mined.discovery.cases))
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/1.png")):
        page.click("#next")


def test_an_exception_leads_to_its_step(page):
    page.get_by_text("Show the step").click()
    expect(page.locator("#narration")).to_contain_text(
        "Dispatch, an exception: the rules say Insure, because"
    )


def test_the_private_page_says_so_when_its_pictures_have_moved(browser, result):
    page = browser.new_page()
    page.goto((result / "private/cases.html").as_uri() + "#1")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#frame-missing")).to_contain_text("The recording has moved")


def test_a_volume_and_a_rate_give_the_hours_and_the_money_of_a_year(visit, tmp_path):
    page = visit(depot.save(two_routines(), tmp_path) / "report.html")
    page.get_by_label("Cases of Book an invoice a year").fill("36000")
    page.get_by_label("The cost of an hour").fill("40")
    expect(page.locator("#savings output")).to_have_text(["425", "17,000", "", ""])


def test_the_page_follows_the_system_into_the_dark_and_prints_light(page):
    def ink():
        return int(page.evaluate("getComputedStyle(document.body).color")[4:].split(",")[0])

    assert ink() < 60
    page.emulate_media(color_scheme="dark")
    assert ink() > 200
    page.emulate_media(media="print")
    assert ink() < 60
    expect(page.locator("nav")).to_be_hidden()
    page.emulate_media(media="screen")
    page.click("#theme")
    assert ink() < 60


def test_a_narrow_window_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(("media", "width", "least"), [("screen", 390, 9), ("print", 688, 7 * 96 / 72)])
def test_no_text_is_too_small_on_a_phone_or_on_paper(page, media, width, least):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    assert page.evaluate(SMALLEST_TEXT) >= least
