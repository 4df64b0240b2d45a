"""What the recorder costs on a 1920x1080 X server: `python -m benchmarks.recorder_load`.

Needs Xvfb, xdotool and Tk. Processor time is that of the recorder and the X server together.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from screenmine import logs

SECONDS = 10
CLICKS = 100
SCREENSHOT = Path(__file__).parent.parent / "examples" / "unsubscribe" / "screenshots" / "00002.webp"

APPLICATION = """
import sys, tkinter as tk
from PIL import Image, ImageTk
root = tk.Tk()
picture = ImageTk.PhotoImage(Image.open(sys.argv[1]))
tk.Label(root, image=picture, border=0).pack()
count = tk.IntVar()
tk.Label(root, textvariable=count).place(x=900, y=500)
def spin():
    count.set(count.get() + 1)
    root.after(33, spin)
root.bind("<Button-1>", lambda _: count.set(count.get() + 1))
root.bind("<Button-3>", lambda _: spin())
root.wait_visibility()
root.update()
print(flush=True)
root.mainloop()
"""


@contextmanager
def running(*command: str | Path) -> Iterator[tuple[int, str]]:
    """A process's id, and the line with which it says that it is ready."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        assert process.stdout
        try:
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGTERM)
            process.communicate()


def processor_seconds(*ids: int) -> float:
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in ids]
    return sum(int(field[11]) + int(field[12]) for field in fields) / os.sysconf("SC_CLK_TCK")


def measure(name: str, script: str, *ids: int) -> None:
    before, start = processor_seconds(*ids), time.monotonic()
    subprocess.run(["xdotool", *script.split()], check=True)
    seconds = time.monotonic() - start
    print(f"{name}: {(processor_seconds(*ids) - before) / seconds:.1%} of a core over {seconds:.1f} s")


def main() -> None:
    xvfb = ("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp")
    with tempfile.TemporaryDirectory() as folder, running(*xvfb) as (server, display):
        os.environ |= {"DISPLAY": f":{display}", "XDG_SESSION_TYPE": "x11"}
        with (
            running(sys.executable, "-c", APPLICATION, SCREENSHOT),
            running(Path(sys.executable).with_name("screenmine"), "record", folder) as (recorder, _),
        ):
            clicks = (f"mousemove {100 + 10 * n} 300 click --delay 0 1 sleep 0.095" for n in range(CLICKS))
            measure("a still screen", f"sleep {SECONDS}", recorder, server)
            measure("clicks that each change the screen", " ".join(clicks), recorder, server)
            subprocess.run(["xdotool", "click", "3", "sleep", str(SECONDS)], check=True)
            measure("a screen that changes 30 times a second", f"sleep {SECONDS}", recorder, server)
        recording = logs.read([Path(folder)])
        print(f"{len(recording.log.events)} of {CLICKS + 1} events, {len(recording.screenshots)} screenshots")


if __name__ == "__main__":
    main()
