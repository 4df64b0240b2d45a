"""Records a routine of the corpus as a log, and at the same time films the screen.

The operator's pointer glides, overshoots and now and then rests on nothing, and text is typed key by key.
`film.mkv` is the video. `moments.json` has the second in it at which each event of `log.csv` happened.
"""

import argparse
import csv
import json
import math
import re
import shutil
import signal
import subprocess
import sys
import time
from bisect import bisect_left
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.operator.display import Display
from benchmarks.operator.driver import Driver, Point
from benchmarks.operator.office import Office, Options
from benchmarks.operator.programs import Programs, debian, run, wait_for
from benchmarks.operator.web import Browser

RATE = 30
RECORDER = ["-crf", "23"]
CALL = ["-vf", "scale=-2:720", "-b:v", "1M", "-maxrate", "1M", "-bufsize", "2M"]
IDLE = 0.2
"""The share of the pointer's ways on which it stops for a while, and clicks nothing."""
KEY_MILLISECONDS = 140


class FilmedDisplay(Display):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.moments: list[float] = []  # of each input, by the wall clock
        self._dice = Random(0)

    def move(self, to: Point) -> None:
        dice = self._dice
        time.sleep(dice.uniform(0.1, 0.6))
        if dice.random() < IDLE:
            self._glide((dice.randrange(self.width), dice.randrange(self.height // 5, self.height - 50)))
            time.sleep(dice.uniform(0.3, 1))
        self._glide((to[0] + dice.randint(-12, 12), to[1] + dice.randint(-8, 8)))
        self._glide(to)

    def _glide(self, to: Point) -> None:
        """Along a slight bow, fastest in the middle, and for longer the farther it is."""
        (x, y), across, down = self.pointer, to[0] - self.pointer[0], to[1] - self.pointer[1]
        steps = round(RATE * 0.08 * math.log2(2 + math.hypot(across, down) / 8))
        bow, commands = self._dice.uniform(-0.1, 0.1), []
        for step in range(1, steps + 1):
            share = (1 - math.cos(math.pi * step / steps)) / 2
            aside = bow * math.sin(math.pi * share)
            at = x + share * across + aside * down, y + share * down - aside * across
            commands += ["mousemove", *(max(round(each), 0) for each in at), "sleep", 1 / RATE]
        run("xdotool", *commands)
        self.pointer = to

    def _input(self, *command: object) -> None:
        if command[0] == "key":
            time.sleep(self._dice.uniform(0.9, 1.5))  # a hand goes to the keyboard
        self.moments.append(time.time())
        super()._input(*command)


class FilmedOffice(Office):
    coding = RECORDER
    size: tuple[int, int] | None = None  # in place of the routine's own

    def display(self, width: int, height: int) -> Display:
        size = self.size or (width, height)
        self._display = FilmedDisplay(self.programs, self.scratch, self.options.display, size)
        return self._display

    def work(self, driver: Driver, application: str, **rest: Any) -> None:
        film, report = self.scratch / "film.mkv", self.scratch / "camera.log"
        grab = ["-f", "x11grab", "-framerate", str(RATE), "-i", f":{self.options.display}"]
        code = [
            "-r",
            str(RATE),
            "-c:v",
            "libx264",
            "-preset",
            "ultrafast",
            "-pix_fmt",
            "yuv420p",
            *self.coding,
        ]
        with report.open("w") as log:
            camera = subprocess.Popen(
                ["ffmpeg", *grab, *code, film], stdin=subprocess.PIPE, stderr=log, start_new_session=True
            )
        try:
            start = wait_for(lambda: re.search(r"start: ([\d.]+),", report.read_text()), "the camera")
            with patch.object(Browser, "type", _type_slowly):
                super().work(driver, application, **rest)
            time.sleep(1)
        finally:
            camera.communicate(b"q")
        film.move_into(self.options.folder)
        self._write_moments(float(start[1]))

    def _write_moments(self, start: float) -> None:
        """An event is the first input after its screenshot was saved."""
        folder, inputs = self.options.folder, self._display.moments
        with (folder / "log.csv").open(encoding="utf-8") as file:
            saved = [(folder / row["screenshot"]).stat().st_mtime for row in csv.DictReader(file)]
        moments = [round(inputs[bisect_left(inputs, each)] - start, 3) for each in saved]
        (folder / "moments.json").write_text(json.dumps(moments))


def _type_slowly(browser: Browser, text: str) -> None:
    assert isinstance(browser.display, FilmedDisplay)
    browser.display.moments.append(time.time())
    browser.page.keyboard.type(text, delay=KEY_MILLISECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.films.record", description=__doc__)
    parser.add_argument("name", help="a routine in benchmarks/routines")
    parser.add_argument("--films", type=Path, default=Path(".local/films"), help="gets a folder for it")
    parser.add_argument("--cases", type=int, default=24)
    parser.add_argument("--call", action="store_true", help="film at 720p and 1 Mbit/s, as a call does")
    parser.add_argument("--size", type=int, nargs=2, metavar=("WIDTH", "HEIGHT"), help="of the screen")
    parser.add_argument("--display", type=int, default=20, help="a free X display number")
    parser.add_argument("--port", type=int, default=8200, help="the first of ten free ports")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the programs are ended too
    debian("ffmpeg")
    scratch, folder = Path(".local/scratch", args.name).absolute(), args.films.absolute() / args.name
    for each in (scratch, folder):
        shutil.rmtree(each, ignore_errors=True)
    scratch.mkdir(parents=True)
    options = Options(args.name, "", folder, scratch, args.display, args.port, args.cases, fresh=0)
    with Programs(scratch / "programs.log") as programs:
        office = FilmedOffice(options, programs)
        office.coding, office.size = CALL if args.call else RECORDER, args.size and tuple(args.size)
        import_module(f"benchmarks.routines.{args.name}").record(office)


if __name__ == "__main__":
    main()
