"""A web application in Chromium. The script serves each page; menus, dialogs and scrolling are its own."""

import shutil
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from faker import Faker
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playwright.sync_api import Page, sync_playwright

from benchmarks.routines.recording import TEMPLATES, Box

WHEEL_PIXELS = 1200  # a long flick, which reaches the foot of every page
RECTANGLE = "target => document.querySelector(target).getBoundingClientRect().toJSON()"
VISIBLE_DRIVERS = """() => Object.fromEntries([...document.querySelectorAll('[data-driver]')].flatMap(e => {
    const r = e.getBoundingClientRect();
    const seen = e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
    return seen ? [[e.dataset.driver, [r.left, r.top, r.right, r.bottom].map(Math.round)]] : [];
}))"""


class Browser:
    def __init__(self, page: Page, locale: str) -> None:
        self._page, self._session = page, page.context.new_cdp_session(page)
        self._faker = Faker(locale)
        self._templates = Environment(
            loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
        )
        self._templates.globals.update(invent=self._invent, days=timedelta)

    def show(self, template: str, **data: object) -> None:
        html = self._templates.get_template(template).render(data)
        self._page.evaluate("html => { document.documentElement.innerHTML = html }", html)

    def hover(self, target: str, across: float, down: float) -> tuple[int, int]:
        box = self._page.evaluate(RECTANGLE, target)
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])
        self._page.mouse.move(x, y)
        return x, y

    def act(self, event_type: str, text: str) -> None:
        if event_type == "keystroke":
            self._page.keyboard.insert_text(text)
        elif event_type == "scroll":
            self._page.mouse.wheel(0, WHEEL_PIXELS)
            self._page.wait_for_function("document.querySelector('main').scrollTop > 0")
        else:
            self._page.mouse.down()
            self._page.mouse.up()

    def save(self, path: Path) -> None:
        shot = self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        path.write_bytes(b64decode(shot["data"]))

    def drivers(self) -> dict[str, Box]:
        return dict(self._page.evaluate(VISIBLE_DRIVERS))

    def _invent(self, record: int) -> Faker:
        """A source of invented data that gives the same again for the same record, on whichever page."""
        self._faker.seed_instance(record)
        return self._faker


@contextmanager
def chromium(width: int, height: int, locale: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--disable-smooth-scrolling"],
            ignore_default_args=["--hide-scrollbars"],
        )
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        page.set_content("<!doctype html>")
        yield Browser(page, locale)
        browser.close()
