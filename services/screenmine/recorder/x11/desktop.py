"""Input from the RECORD extension, each with the frame from before it.

X tells of an input only once the application has it, which is too late for a screenshot. So a frame is
captured whenever the screen changes, and each capture is followed by a request that does nothing. RECORD
reports those requests and the input in the server's own order, so the last one before an input marks
its frame.
"""

import struct
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import mss
import numpy as np
import xcffib
from xcffib import damage, record, xproto

from screenmine.errors import InputError
from screenmine.recorder.desktop import Click, Frame, Input, Scroll
from screenmine.recorder.x11.keyboard import Keyboard
from screenmine.recorder.x11.sign import Sign
from screenmine.recorder.x11.windows import Windows

TICK_SECONDS = 0.02
"""How often the server is asked whether anything has changed: about one refresh of a monitor."""
SIGN_SECONDS = 0.2
"""How often the sign is put back in front where no frames are captured."""
ACTIVE_SECONDS = 1.0
"""How long after the last input or movement another input is likely."""
ACTIVE_SHARE, READING_SHARE = 0.4, 0.03
"""The share of the time that capture may take, should the screen never rest (a video, a spinner)."""

ACTIVE_WAIT_SECONDS, READING_WAIT_SECONDS = 0.05, 1.0
"""The longest that a change waits for its capture, however slow the last one was."""

_NO_OPERATION, _KEY_PRESS, _BUTTON_PRESS = 127, 2, 4
_FROM_SERVER, _FROM_CLIENT, _END_OF_DATA = 0, 1, 5
_EVENT = struct.Struct("=BBxxI12xhh4xHxx")
_BUTTONS = {1: "left", 2: "middle", 3: "right"}
_WHEEL = {4: "up", 5: "down", 6: "left", 7: "right"}
_LOST = (xcffib.ConnectionException, mss.ScreenShotError)


class X11Desktop:
    double_click_milliseconds = 400
    """X has no such setting; this is what GTK and Qt come with."""

    def __init__(self, environment: Mapping[str, str], frames: bool = True) -> None:
        """Without `frames` it only tells of input and shows the sign, which costs next to nothing."""
        self._frames = frames
        self._control = _connect(environment)
        # A connection that RECORD reports on can do nothing else.
        self._reports = _connect(environment)
        screen = self._control.get_setup().roots[self._control.pref_screen]
        self._root = screen.root
        self._camera = mss.MSS(display=environment["DISPLAY"])
        self._windows = Windows(self._control, self._root)
        self._keyboard = Keyboard(self._control)
        self._sign = Sign(self._control, screen, self._camera.primary_monitor)
        self._unmarked: deque[tuple[Frame, int]] = deque()
        self._frame, self._focus = self._capture()
        self._last_input = 0.0
        self._stopped = False

    def frame(self) -> Frame:
        return self._frame

    def show(self, sign: str, recording: bool) -> None:
        self._sign.wanted = sign, recording

    def stop(self) -> None:
        self._stopped = True

    def listen(self, handle: Callable[[Input], bool], started: Callable[[], None]) -> None:
        context = self._control.generate_id()
        self._control(record.key).CreateContextChecked(
            context, 0, 1, 1, [record.CS.AllClients], [_recorded()]
        ).check()
        reports = self._reports(record.key).EnableContext(context)
        reports.reply()
        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(self._watch, context, started)
            try:
                with suppress(*_LOST):
                    for action in self._inputs(reports):
                        self._last_input = time.monotonic()
                        handle(action)
            finally:
                self.stop()
            watching.result()

    def _inputs(self, reports: Any) -> Iterator[Input]:
        own = self._control.get_setup().resource_id_base
        while (report := reports.reply()).category != _END_OF_DATA:
            data = bytes(report.data)
            if report.category == _FROM_CLIENT and report.xid_base == own:
                for _ in range(len(data) // 4):
                    self._frame, self._focus = self._unmarked.popleft()
            elif report.category == _FROM_SERVER:
                for kind, detail, milliseconds, x, y, state in _EVENT.iter_unpack(data):
                    if kind == _KEY_PRESS and (
                        key := self._keyboard.key(detail, state, self._focus, milliseconds)
                    ):
                        yield key
                    elif kind == _BUTTON_PRESS and detail in _BUTTONS:
                        yield Click(_BUTTONS[detail], x, y, milliseconds)
                    elif kind == _BUTTON_PRESS and detail in _WHEEL:
                        yield Scroll(_WHEEL[detail], x, y, milliseconds)

    def _watch(self, context: int, started: Callable[[], None]) -> None:
        """Keeps the frame fresh. The desktop's end, as at a logout, is the recording's."""
        with suppress(*_LOST):
            try:
                self._sign.refresh()
                started()
                if self._frames:
                    self._capture_changes()
                while not self._stopped:
                    self._sign.refresh()
                    self._control.flush()
                    time.sleep(SIGN_SECONDS)
            finally:
                self._sign.hide()
                self._control(record.key).DisableContextChecked(context).check()

    def _capture_changes(self) -> None:
        core, damages, watched = self._control.core, self._control(damage.key), self._control.generate_id()
        damages.QueryVersion(1, 1).reply()
        damages.Create(watched, self._root, damage.ReportLevel.NonEmpty)
        changed, pointer, focus, captured, cost = True, None, self._focus, 0.0, 0.0
        while not self._stopped:
            asked, front = core.QueryPointer(self._root), core.GetInputFocus()
            where, now = asked.reply(), time.monotonic()
            changed |= focus != (focus := front.reply().focus)
            if pointer != (pointer := (where.root_x, where.root_y)):
                self._last_input = now
            while event := self._control.poll_for_event():
                changed = True
                if isinstance(event, xproto.MappingNotifyEvent):
                    self._keyboard.reload()
            if changed and now - captured >= _wait(cost, active=now - self._last_input < ACTIVE_SECONDS):
                self._sign.refresh()
                damages.Subtract(watched, 0, 0)
                self._control.flush()
                self._unmarked.append(self._capture())
                core.NoOperation()
                self._control.flush()
                changed, captured, cost = False, now, time.monotonic() - now
            changed |= self._sign.is_stale()
            time.sleep(TICK_SECONDS)

    def _capture(self) -> tuple[Frame, int]:
        size = self._control.core.GetGeometry(self._root).reply()
        focus = self._control.core.GetInputFocus().reply().focus
        windows = self._windows.visible(focus, but=self._sign.window)
        shot = self._camera.grab((0, 0, size.width, size.height))
        return Frame(
            np.frombuffer(shot.raw, np.uint8).reshape(size.height, size.width, 4), 0, 0, windows
        ), focus


def _wait(cost: float, active: bool) -> float:
    """Seconds from one capture to the next, where the last took `cost` seconds."""
    share, longest = (ACTIVE_SHARE, ACTIVE_WAIT_SECONDS) if active else (READING_SHARE, READING_WAIT_SECONDS)
    return min(cost / share, longest)


def _connect(environment: Mapping[str, str]) -> Any:
    wayland = InputError("Wayland lets no program watch other programs; log in with an X11 (Xorg) session")
    if environment.get("XDG_SESSION_TYPE") == "wayland":
        raise wayland
    if not (display := environment.get("DISPLAY")):
        raise InputError("there is no desktop to record: DISPLAY is not set")
    try:
        connection = xcffib.connect(display)
    except xcffib.ConnectionException as error:
        raise InputError(f"the X display {display} is not running, or does not let this user in") from error
    extensions = {name.name.to_string() for name in connection.core.ListExtensions().reply().names}
    if "XWAYLAND" in extensions:
        raise wayland
    if lacking := {"RECORD", "DAMAGE", "SHAPE"} - extensions:
        raise InputError(f"the X display {display} lacks the extension {' and '.join(sorted(lacking))}")
    return connection


def _recorded() -> Any:
    """One core request, and the device events from a key's press to a button's."""
    span, none = record.Range8.synthetic, record.Range8.synthetic(0, 0)
    no_extension = record.ExtRange.synthetic(none, record.Range16.synthetic(0, 0))
    requests, devices = span(_NO_OPERATION, _NO_OPERATION), span(_KEY_PRESS, _BUTTON_PRESS)
    return record.Range.synthetic(requests, none, no_extension, no_extension, none, devices, none, 0, 0)
