"""Renders a batch in Chromium. A second shot of each screen, without its ink, shows where that ink is."""

import base64
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from playwright.sync_api import CDPSession, Page, sync_playwright

from training.dataset import Pixels
from training.screens import truth
from training.screens.batch import HEIGHT, SCALES, WIDTH, Batch
from training.screens.web import page as html
from training.screens.web.frameworks import Framework, frameworks

SCREENS_A_PAGE = 3
"""Parsing a framework's style sheet costs more than a screen does."""
FLAGS = (
    "--disable-gpu",
    "--enable-lcd-text",
    "--disable-partial-raster",
    "--num-raster-threads=1",
    # Some themes ask for fonts from the web.
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


def render(batch: Batch) -> None:
    dice, choices = batch.dice(), frameworks(batch.split)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=FLAGS, ignore_default_args=["--hide-scrollbars"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, offline=True)
        page.add_init_script(path=Path(__file__).with_name("measure.js"))
        session = page.context.new_cdp_session(page)
        for first in range(0, batch.size, SCREENS_A_PAGE):
            (framework,) = dice.choices(choices, [choice.weight for choice in choices])
            path = Path(folder) / f"{first}.html"
            path.write_text(html.head(framework, dice), encoding="utf-8")
            page.goto(path.as_uri())
            for screen in range(first, min(first + SCREENS_A_PAGE, batch.size)):
                _render_screen(page, session, framework, batch, screen)
        browser.close()


def _render_screen(page: Page, session: CDPSession, framework: Framework, batch: Batch, screen: int) -> None:
    dice = batch.dice(screen)
    scale, wants_dark = dice.choice(SCALES), dice.chance(0.4)
    dark = (
        page.evaluate("isDark", framework.dark_root if wants_dark else {}) if framework.sheets else wants_dark
    )
    body = html.body(framework, dice, dark=dark, width=round(WIDTH / scale), height=round(HEIGHT / scale))
    reports = truth.REPORTS.validate_json(page.evaluate("show", [body, scale]))

    hovered = dice.choice([r for r in reports if r.element.type != "text"] or reports).element.box
    page.mouse.move((hovered[0] + hovered[2]) / 2, (hovered[1] + hovered[3]) / 2)
    pixels = _shoot(session)
    page.evaluate("document.body.classList.add('blank')")
    elements = truth.seen(reports, pixels, _shoot(session))
    truth.point_at(hovered, pixels, elements, scale, dice)
    batch.save(screen, pixels, framework.name, scale, elements)


def _shoot(session: CDPSession) -> Pixels:
    encoded = base64.b64decode(session.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"])
    return np.asarray(cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)
