"""The live desktop: its pixels, its pointer and keys, and the person who may take them back."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from math import dist
from threading import Event, Lock
from time import monotonic
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from screenmine.layout.elements import centre
from screenmine.recorder.desktop import SIGN_SIZE, Input
from screenmine.recorder.session import open_desktop
from screenmine.robot.cases import as_box
from screenmine.v1.robot_pb2 import RobotAction
from screenmine.v1.screen_pb2 import Screen

TICK_SECONDS = 0.1
"""How often the screen is compared while waiting."""
STILL_SECONDS, RESTLESS_SECONDS = 0.15, 3.0
"""A screen is still once it has not changed for the first, and is read after the second all the same."""
SMALL_PIXELS = 400
"""A caret, a clock's digit or a small spinner changes fewer."""
NUDGE_PIXELS = 4
"""A mouse that lies on a desk may creep so far."""
SIGNS = {True: "Robot at work. Any key stops it.", False: "The robot only shows its steps."}

type Pixels = NDArray[np.uint8]


class Hands(Protocol):
    """Positions are in physical pixels of the whole desktop."""

    def pointer(self) -> tuple[int, int]: ...

    def move(self, x: int, y: int) -> None: ...

    def click(self) -> None: ...

    def turn_wheel(self, down: bool) -> None:
        """By one notch."""

    def press(self, keys: str) -> None:
        """Such as `Ctrl+S`."""

    def type(self, character: str) -> None: ...

    def close(self) -> None: ...


@contextmanager
def live_desk(read: Callable[[bytes], Screen], acts: bool) -> Iterator[LiveDesk]:
    """Shows the sign for as long as it lasts. `read` reads a screenshot's file."""
    desktop, started = open_desktop(frames=False), Event()
    import mss

    with ExitStack() as stack:
        desk = LiveDesk(stack.enter_context(mss.MSS()), stack.enter_context(closing(_hands())), read, acts)
        desktop.show(SIGNS[acts], acts)
        listening = stack.enter_context(ThreadPoolExecutor(1)).submit(desktop.listen, desk.hear, started.set)
        stack.callback(desktop.stop)
        listening.add_done_callback(lambda _: desk.interrupt("its input can no longer be watched"))
        listening.add_done_callback(lambda _: started.set())
        started.wait()
        if listening.done():
            listening.result()
        yield desk


class LiveDesk:
    def __init__(self, camera: Any, hands: Hands, read: Callable[[bytes], Screen], acts: bool) -> None:
        self._camera, self._hands, self._read, self.acts = camera, hands, read, acts
        self._pointer, self._seen = hands.pointer(), self._capture()
        self._own_inputs, self._counting = 0, Lock()
        self._interrupted, self._cause = Event(), ""

    def hear(self, _: Input) -> bool:
        """The robot's own input is heard too, so only what is heard beyond that is the person's."""
        with self._counting:
            is_own = self._own_inputs > 0
            self._own_inputs -= is_own
        if self.acts and not is_own:
            self.interrupt("a key or a button was pressed")
        return False

    def interrupt(self, cause: str) -> None:
        self._cause = self._cause or cause
        self._interrupted.set()

    def look(self) -> Screen:
        begun = changed = monotonic()
        self._seen = self._capture()
        while monotonic() - changed < STILL_SECONDS and monotonic() - begun < RESTLESS_SECONDS:
            self._pause(TICK_SECONDS)
            before, self._seen = self._seen, self._capture()
            changed = monotonic() if _differing(before, self._seen) > SMALL_PIXELS else changed
        return self._read(cv2.imencode(".bmp", cv2.cvtColor(self._seen, cv2.COLOR_BGRA2BGR))[1].tobytes())

    def is_as_seen(self) -> bool:
        return _differing(self._seen, self._capture()) <= SMALL_PIXELS

    def wait_for_change(self, seconds: float) -> bool:
        deadline = monotonic() + seconds
        while monotonic() < deadline:
            if _differing(self._seen, self._capture()):
                return True
            self._pause(TICK_SECONDS)
        return False

    def do(self, action: RobotAction) -> None:
        hands, whole = self._hands, self._camera.monitors[0]
        self._pause(0)
        if action.verb == "key":
            self._send(hands.press, action.value)
        elif action.verb == "type":
            for character in action.value:
                self._send(hands.type, character)
        else:
            x, y = centre(as_box(action.box))
            self._pointer = whole["left"] + round(x), whole["top"] + round(y)
            hands.move(*self._pointer)
            for _ in range(abs(action.notches)):
                self._send(hands.turn_wheel, action.notches > 0)
            for _ in range({"click": 1, "double_click": 2}.get(action.verb, 0)):
                self._send(hands.click)

    def _send[*Arguments](self, send: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        self._pause(0)
        with self._counting:
            self._own_inputs += 1
        send(*arguments)

    def _pause(self, seconds: float) -> None:
        if self.acts and dist(self._hands.pointer(), self._pointer) > NUDGE_PIXELS:
            self.interrupt("the mouse was moved")
        if self._interrupted.wait(seconds):
            raise InterruptedError(self._cause)

    def _capture(self) -> Pixels:
        """With the robot's own sign painted over."""
        whole, main = self._camera.monitors[0], self._camera.primary_monitor
        shot = self._camera.grab(whole)
        pixels = np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)
        left, top = (
            main["left"] - whole["left"] + (main["width"] - SIGN_SIZE[0]) // 2,
            main["top"] - whole["top"],
        )
        strip = pixels[top : top + SIGN_SIZE[1]]
        strip[:, left : left + SIGN_SIZE[0]] = strip[:, left - 1 : left]
        return pixels


def _differing(before: Pixels, after: Pixels) -> int:
    if before.shape != after.shape:
        return after.size
    return int(np.count_nonzero(before.view(np.uint32) != after.view(np.uint32)))


def _hands() -> Hands:
    if sys.platform == "win32":
        from screenmine.robot.windows import WindowsHands

        return WindowsHands()
    from screenmine.robot.x11 import X11Hands

    return X11Hands()
