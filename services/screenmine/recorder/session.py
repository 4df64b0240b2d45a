"""One recording, from its start to a signal."""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, Queue

from screenmine.errors import InputError
from screenmine.recorder.desktop import Desktop
from screenmine.recorder.grouping import Entry, Grouper, Options
from screenmine.recorder.journal import Journal

BACKLOG_BYTES = 1 << 30
"""Of screenshots that wait for a stalled disk. Past it, events are kept without theirs."""
WAKE_SECONDS = 0.2
"""How soon a signal is noticed: on Windows it does not end a wait."""


def record(folder: Path, options: Options, tell: Callable[[str], None]) -> int:
    """Records into a new folder until the process is told to stop, and gives the number of events."""
    desktop = open_desktop()
    first = desktop.frame()
    windows = first.windows
    if first.is_black():
        raise InputError(
            "the screen is captured as black: it is locked or empty, or capture is not permitted"
        )
    entries: Queue[Entry] = Queue()

    def emit(entry: Entry) -> None:
        stalled = entry.frame and entries.qsize() * entry.frame.pixels.nbytes > BACKLOG_BYTES
        entries.put(replace(entry, frame=None) if stalled else entry)

    def started() -> None:
        tell(f"Recording into {folder}. {options.pause_key} pauses, and Ctrl+C here stops.")
        if options.apps and not any(map(options.allows, windows)):
            apps = ", ".join(sorted({window.app for window in windows} - {""}))
            tell(f"None of those applications is open yet. These are: {apps}")

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: desktop.stop())
    # Input is handled on a thread of its own, so that encoding a screenshot never holds the desktop up.
    with closing(Journal(folder, options)) as journal, ThreadPoolExecutor(1) as thread:
        listening = thread.submit(desktop.listen, Grouper(desktop, options, emit).handle, started)
        try:
            while not (listening.done() and entries.empty()):
                with suppress(Empty):
                    journal.write(entries.get(timeout=WAKE_SECONDS))
        except OSError as error:
            raise OSError(
                f"{folder}: {error.strerror}; the {journal.events:,} events so far are kept"
            ) from error
        finally:
            desktop.stop()
        listening.result()
    return journal.events


def open_desktop(frames: bool = True) -> Desktop:
    """`frames` says whether the frame from before each input will be asked for."""
    if sys.platform == "darwin":
        raise InputError("recording and running work on Windows and X11, and not on macOS")
    try:
        if sys.platform == "win32":
            from screenmine.recorder.windows.desktop import WindowsDesktop

            return WindowsDesktop()
        from screenmine.recorder.x11.desktop import X11Desktop

        return X11Desktop(os.environ, frames)
    except ModuleNotFoundError as error:
        raise InputError(
            f"recording needs {error.name}: in the project's folder, run pip install '.[record]', "
            "or uv tool install '.[record]' if uv installed screenmine"
        ) from error
