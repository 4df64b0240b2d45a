"""A third party's WSGI application, served on loopback and shown beneath a browser's tabs and address bar."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from socketserver import ThreadingMixIn
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from benchmarks.routines.browser import RECTANGLE, VISIBLE_DRIVERS, Browser, chromium
from benchmarks.routines.recording import Box, Recording

BLANK = "/blank"  # holds the frame, so that both have one origin
STATIC, KEEP = (".css", ".js", ".png", ".woff2"), ("Cache-Control", "max-age=3600")  # fetched only once
MARK = "([name, target]) => { document.querySelector(target).dataset.driver = name }"


class Site:
    def __init__(self, browser: Browser, home: str, dark: bool) -> None:
        browser.page.context.set_offline(False)
        browser.page.goto(home + BLANK)
        browser.show("served.html", dark=dark)
        self._browser, self._home = browser, home
        self._top = round(browser.page.evaluate(RECTANGLE, "iframe")["y"])
        self.frame = browser.page.main_frame.child_frames[0]

    def visit(self, path: str) -> None:
        self.frame.goto(self._home + path)

    def follow(self, operator: Recording, target: str, activity: str) -> None:
        """Click the target, and wait for the page that it leads to."""
        with self.frame.expect_navigation():
            operator.point(target)
        operator.activity = activity

    def mark(self, driver: str, target: str) -> None:
        self.frame.evaluate(MARK, [driver, target])

    def hover(self, target: str, across: float, down: float) -> tuple[int, int]:
        box = self.frame.evaluate(RECTANGLE, target)
        x, y = round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"]) + self._top
        self._browser.page.mouse.move(x, y)
        return x, y

    def act(self, event_type: str, text: str) -> None:
        if event_type == "scroll":
            self.frame.evaluate("scrollBy(0, innerHeight)")
        else:
            self._browser.act(event_type, text)

    def save(self, path: Path) -> None:
        self._browser.save(path)

    def drivers(self) -> dict[str, Box]:
        return {
            name: [left, top + self._top, right, bottom + self._top]
            for name, (left, top, right, bottom) in self.frame.evaluate(VISIBLE_DRIVERS).items()
        }


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def served(application: WSGIApplication, width: int, height: int, dark: bool = False) -> Iterator[Site]:
    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"].endswith(STATIC):
            return application(
                environ,
                lambda status, headers, *_: start(status, [*(h for h in headers if h[0] != KEEP[0]), KEEP]),
            )
        if environ["PATH_INFO"] != BLANK:
            return application(environ, start)
        start("200 OK", [("Content-Type", "text/html")])
        return [b"<!doctype html>"]

    with make_server("127.0.0.1", 0, answer, _Server, _QuietHandler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with chromium(width, height, "en_US") as browser:
            yield Site(browser, f"http://127.0.0.1:{server.server_port}", dark)
        server.shutdown()
