"""A web application in Chromium. The script serves each page; menus, dialogs and scrolling are its own."""

import shutil
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path

from babel.dates import format_date
from babel.numbers import format_decimal
from faker import Faker
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from playwright.sync_api import Page, sync_playwright

from benchmarks.routines.invention import invent
from benchmarks.routines.recording import ASSETS, TEMPLATES, Box, Recording

WHEEL_PIXELS = 1200  # a long flick, which reaches the foot of every page
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
SHOW = "html => { document.body.innerHTML = html; document.body.offsetTop; return document.fonts.ready }"
DRAW_POINTER = """() => {
    document.body.insertAdjacentHTML('afterend', `<svg style="position: fixed; z-index: 9999;
        pointer-events: none"><path d="M.5 .5v19l4.5-4 3.5 7 3-1.5-3.5-7h6z" fill="#fff" stroke="#000"/>`);
    const { style } = document.querySelector('html > svg');
    onmousemove = event => Object.assign(style, { left: `${event.x}px`, top: `${event.y}px` });
}"""
RECTANGLE = "target => document.querySelector(target).getBoundingClientRect().toJSON()"
VISIBLE_DRIVERS = """() => Object.fromEntries([...document.querySelectorAll('[data-driver]')].flatMap(e => {
    const r = e.getBoundingClientRect();
    const seen = e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2));
    return seen ? [[e.dataset.driver, [r.left, r.top, r.right, r.bottom].map(Math.round)]] : [];
}))"""


class Browser:
    def __init__(self, page: Page, locale: str) -> None:
        self.page, self._session = page, page.context.new_cdp_session(page)
        self._faker = Faker(locale)
        self._templates = Environment(
            loader=FileSystemLoader(TEMPLATES), autoescape=True, undefined=StrictUndefined
        )
        self._templates.globals.update(invent=self._invent, days=timedelta)
        self._templates.filters.update(
            of=lambda pattern, key: invent(self._invent(f"{key} {pattern}"), pattern),
            amount=partial(format_decimal, format="#,##0.00", locale=locale),
            date=partial(format_date, locale=locale),
        )

    def show(self, template: str, **data: object) -> None:
        html = self._templates.get_template(template).render(data)
        self.page.evaluate(SHOW, html)

    def hover(self, target: str, across: float, down: float) -> tuple[int, int]:
        box = self.page.evaluate(RECTANGLE, target)
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])
        self.page.mouse.move(x, y)
        return x, y

    def act(self, event_type: str, text: str) -> None:
        if event_type == "keystroke":
            self.page.keyboard.insert_text(text)
        elif event_type == "scroll":
            self.page.mouse.wheel(0, WHEEL_PIXELS)
            self.page.wait_for_function("document.querySelector('main').scrollTop > 0")
        else:
            self.page.mouse.down()
            self.page.mouse.up()

    def save(self, path: Path) -> None:
        shot = self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        path.write_bytes(b64decode(shot["data"]))

    def drivers(self) -> dict[str, Box]:
        return dict(self.page.evaluate(VISIBLE_DRIVERS))

    def _invent(self, record: int | str) -> Faker:
        """A source of invented data that gives the same again for the same record, on whichever page."""
        self._faker.seed_instance(record)
        return self._faker


def pages(operator: Recording, browser: Browser, template: str, **facts: object) -> Callable[..., None]:
    """A function that shows one page of the template. The page named `aside` is an interruption."""

    def show(page: str, **more: object) -> None:
        browser.show(template, page=page, now=operator.now, **facts, **more)
        operator.activity = None if page == "aside" else page

    return show


@contextmanager
def chromium(
    width: int, height: int, locale: str, framework: str | None = None, pointer: bool = False
) -> Iterator[Browser]:
    """`framework` is a style sheet among the training assets; `pointer` draws the mouse pointer."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--disable-smooth-scrolling", *LOOPBACK_ONLY],
            ignore_default_args=["--hide-scrollbars"],
        )
        page = browser.new_page(viewport={"width": width, "height": height}, offline=True)
        if framework:
            page.goto((ASSETS / framework).parent.as_uri())  # only a local page may load local fonts
        page.set_content("<!doctype html>")
        if framework:
            page.add_style_tag(url=(ASSETS / framework).as_uri())
        if pointer:
            page.evaluate(DRAW_POINTER)
        yield Browser(page, locale)
        browser.close()
