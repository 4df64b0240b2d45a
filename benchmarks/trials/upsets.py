"""What is done to the application before the robot is let loose on it. Each lasts for its `with` block."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from benchmarks.operator.driver import Driver
from benchmarks.operator.programs import wait_for
from benchmarks.operator.web import Browser

LATENCY_MILLISECONDS = 1000
SURPRISE = """
if (sessionStorage.surprises && Math.random() < 0.35) addEventListener("load", () => setTimeout(() => {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.innerHTML = "<h3>Your session is about to end</h3><p>Do you want to sign out now?</p>";
  for (const text of ["Sign out", "Stay"]) {
    const button = dialog.appendChild(document.createElement("button"));
    button.textContent = text;
    button.style = "margin: 8px; padding: 6px 16px";
    button.onclick = () => (sessionStorage.answered = text);
  }
  dialog.showModal();
}, 2500 * Math.random()));
"""
"""A modal dialog comes up on about a third of the pages, at any moment of their first seconds."""


@contextmanager
def _moved(driver: Driver) -> Iterator[None]:
    if not isinstance(driver, Browser):
        driver.hand_over()
        yield
        return
    session, display = driver.page.context.new_cdp_session(driver.page), driver.display
    window = session.send("Browser.getWindowForTarget")["windowId"]

    def place(**bounds: object) -> None:
        session.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})
        display.still()

    place(windowState="normal")
    place(left=70, top=24, width=display.width - 100, height=display.height - 70)
    yield
    place(windowState="maximized")


@contextmanager
def _zoomed(driver: Driver) -> Iterator[None]:
    """To 110%. The recordings have 100% and less."""

    assert isinstance(driver, Browser)

    def zoom(keys: str) -> None:
        ratio = driver.page.evaluate("devicePixelRatio")
        driver.display.key(keys)
        wait_for(lambda: driver.page.evaluate("devicePixelRatio") != ratio, "the zoom")
        wait_for(lambda: not driver.display.popups(), "the zoom's bubble to go")

    zoom("Ctrl+equal")
    yield
    zoom("Ctrl+0")


@contextmanager
def _slow(driver: Driver) -> Iterator[None]:
    assert isinstance(driver, Browser)
    sessions = [page.context.new_cdp_session(page) for page in driver.page.context.pages]
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    for session in sessions:
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", speeds | {"latency": LATENCY_MILLISECONDS})
    yield
    for session in sessions:
        session.send("Network.emulateNetworkConditions", speeds | {"latency": 0})


@contextmanager
def _surprised(driver: Driver) -> Iterator[None]:
    assert isinstance(driver, Browser)
    driver.page.add_init_script(SURPRISE)
    driver.page.evaluate("sessionStorage.surprises = 1")
    yield
    driver.page.evaluate("delete sessionStorage.surprises")
    assert not driver.page.evaluate("sessionStorage.answered"), "the robot has answered a dialog"


OF_A_BROWSER = ("zoom", "slow", "dialog")
UPSETS: dict[str, Callable[[Driver], AbstractContextManager[None]]] = {
    "plain": lambda _: nullcontext(),
    "zoom": _zoomed,
    "slow": _slow,
    "dialog": _surprised,
    "moved": _moved,
}
