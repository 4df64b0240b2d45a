import shutil
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from waitress.wasyncore import close_all

from screenmine.review.server import listen
from tests.review import misread

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    """Debian's own builds. Playwright drives that Firefox by WebDriver BiDi."""
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        else:
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=shutil.which("firefox-esr")
            )


@pytest.fixture
def visit(browser):
    """Opens a tab, and fails the test if a script of the page fails."""
    context, faults = browser.new_context(viewport={"width": 1360, "height": 900}), []
    context.set_default_timeout(120_000)

    def visit(url, may_fail=False):
        page = context.new_page()
        page.on("pageerror", lambda error: may_fail or faults.append(error))
        page.goto(url)
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def review(tmp_path):
    """Starts the review of a recording, and gives its session and its address."""
    servers = []

    def review(desk):
        session = misread.session(misread.miner(desk), tmp_path)
        server, url = listen(session, port=0)
        servers.append((server, thread := Thread(target=server.run, daemon=True)))
        thread.start()
        return session, url

    yield review
    for server, thread in servers:
        server.trigger.pull_trigger(lambda server=server: close_all(server._map))
        thread.join()
        server.task_dispatcher.shutdown()
