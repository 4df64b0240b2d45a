"""Feeds damaged logs to each reader: `python -m benchmarks.fuzz_logs --seconds 60`.

A log must be read or end in an InputError that names it. Anything else is a finding, and its file is kept.
"""

import gzip
import io
import os
import random
import re
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer
from PIL import Image

from benchmarks import log_samples as samples
from screenmine import logs
from screenmine.errors import InputError

SLOW_SECONDS = 5
"""Of processor time for one small file."""

TOKENS = [
    *(
        b"",
        b"\0",
        b"\xff\xfe",
        b"\r",
        b"\n",
        b'"',
        b",",
        b";",
        b"<",
        b"&#0;",
        b"../",
        b"\\",
        b"/",
        b".",
        b"-1",
    ),
    *(b"NaN", b"1e999", b"Infinity", b"9" * 30, b"9" * 5000, b"null", b"[]", b"{}", b"\\ud800", b"a" * 5000),
    *(b"0001-01-01T00:00+23:59", b"9999-12-31T23:59:59-23:59", b"31/02/2026", b"24:60", b"GMT+99", b"13 Mar"),
    *(b"1773433814000", b"46094.5", b"8:30 PM", b"$A$1:B2", b"password", b"<!DOCTYPE a>", "²٣İ".encode()),
]

ROWS = [
    {"timestamp": f"2026-03-02T08:30:1{n}.543", "event_type": kind, "x": x, "y": x, "text": text}
    | {"app": "Mail", "screenshot": "shots/1.png"}
    for n, (kind, x, text) in enumerate(
        [("left_click", "20", ""), ("keystroke", "", "Büro"), ("scroll", "9", "")]
    )
]
BROWSER = {"event_type": "changeField", "category": "Browser", "application": "Edge", "mouse_coord": "[1, 2]"}
BROWSER |= {"browser_url": "https://a.test/1?b#/c", "tag_type": "text", "tag_value": "a", "cell_range": "A2"}
LOGGER = {"targetApp": "Excel", "eventType": "getCell", "target.id": "A2", "target.workbookName": "a.xlsx"}


def damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randrange(len(data) + 1)
        end = min(start + chance.choice((0, 1, 4, 30)), len(data))
        kind = chance.randrange(10)
        # Most changes replace a whole value, or they would seldom get past the file's syntax.
        if kind < 5 and (values := list(re.finditer(rb'[^,;"<>\r\n]+' if kind < 3 else rb"\w+", data))):
            start, end = chance.choice(values).span()
        if kind < 7:
            data = data[:start] + chance.choice(TOKENS) + data[end:]
        else:
            middle = (chance.randbytes(end - start), data[start:end] * 3, b"")[kind - 7]
            data = data[:start] + middle + (data[end:] if middle else b"")
    return data


def damaged_zip(data: bytes, chance: random.Random) -> bytes:
    if chance.random() < 0.4:
        return damaged(data, chance)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice([name for name in files if "theme" not in name])
    return samples.zipped(files | {name: damaged(files[name], chance)})


def video(suffix: str, codec: str) -> bytes:
    """A pointer wanders over a text that changes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"video{suffix}")
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 5, (162, 130))
        for step in (number // 2 for number in range(20)):
            frame = np.full((130, 162, 3), 255, np.uint8)
            cv2.putText(frame, f"page {step // 2 * 77}", (4, 40), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (0, 0, 0))
            arrow = np.array([(0, 0), (0, 17), (12, 12)]) + np.array([step * 47 % 150, step * 29 % 120])
            writer.write(cv2.fillPoly(frame, [arrow], (0, 0, 0)))
        writer.release()
        return path.read_bytes()


def damaged_video(data: bytes, chance: random.Random) -> bytes:
    """Mostly without moving what follows, since an index points to it."""
    if chance.random() < 0.2:
        return data[: chance.randrange(len(data))] if chance.random() < 0.5 else damaged(data, chance)
    changed = bytearray(data)
    for _ in range(chance.choice((1, 2, 8))):
        # The headers and the index are at the two ends.
        at = chance.choice((chance.randrange(len(data)), chance.randrange(-900, 600)))
        changed[at] = chance.choice((0, 1, 127, 255, chance.randrange(256)))
    return bytes(changed)


def makers() -> dict[str, Callable[[random.Random], bytes]]:
    """For each reader, the name of a file and how to make a damaged one."""
    tables = [samples.table(ROWS), samples.papers(ROWS), samples.after_the_click(ROWS)]
    tables += [samples.table([{"timestamp": "13/03/2026 8:30 PM"} | row] * 2) for row in (BROWSER, LOGGER)]
    book = samples.workbook([list(ROWS[0]), *(list(row.values()) for row in ROWS)])
    xes = samples.xes({"1": ROWS, "2": ROWS}).encode()
    image = samples.framed(Image.new("RGB", (48, 48), "white"), (4, 4, 40, 40))
    step = samples.step("8:33:14 PM", "Mouse Left Click", "20,20", "0,0,48,48", "s.JPEG", '"a" in "b"')
    archive = samples.web_archive(step * 2, {"s.JPEG": image})
    lines = samples.json_lines(
        [{"i": 0, "kind": "click", "x": 1, "y": 2, "t": 1.5, "param": "a", "text": "b"}] * 2
    )
    folder = samples.zipped({"rec/log.csv": tables[0], "rec/shots/1.png": image})
    mp4, webm = video(".mp4", "mp4v"), video(".webm", "VP90")
    return {
        "log.csv": lambda chance: damaged(chance.choice(tables).encode(), chance),
        "log.xlsx": lambda chance: damaged_zip(book, chance),
        "log.xes": lambda chance: chance.choice((damaged(xes, chance), damaged(gzip.compress(xes), chance))),
        "Recording_20240327_2041.mht": lambda chance: damaged(archive, chance),
        "events.jsonl": lambda chance: damaged(lines.encode(), chance),
        "log.zip": lambda chance: damaged_zip(folder, chance),
        "video.mp4": lambda chance: damaged_video(mp4, chance),
        "video.webm": lambda chance: damaged_video(webm, chance),
    }


def outcome(path: Path) -> str:
    start = time.process_time()
    try:
        recording = logs.read([path])
        recording.log.SerializeToString()
        for screenshot in recording.screenshots.values():
            with suppress(InputError):
                screenshot.read()
        result = "read"
    except InputError as error:
        result = "refused" if path.name in str(error) else f"no file is named: {error}"
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        result = f"{type(error).__name__} at {place.filename}:{place.lineno}"
    return "slow" if time.process_time() - start > SLOW_SECONDS else result


def main(
    seconds: Annotated[float, typer.Option(help="Processor time for each reader.")] = 60,
    only: Annotated[str, typer.Option(help="The ending of one reader's files, such as zip.")] = "",
    seed: int = 0,
) -> None:
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # It is read when the first sample is made.
    folder, chance, findings = Path(tempfile.mkdtemp(prefix="fuzz-logs-")), random.Random(seed), 0
    for screenshot in ("shots/1.png", "frames/0000_before.png"):
        (folder / screenshot).parent.mkdir()
        (folder / screenshot).touch()
    for name, make in (each for each in makers().items() if each[0].endswith(only)):
        outcomes: Counter[str] = Counter()
        end = time.process_time() + seconds
        while time.process_time() < end:
            (folder / name).write_bytes(make(chance))
            result = outcome(folder / name)
            if result not in ("read", "refused", *outcomes):
                findings += 1
                print(f"{(folder / name).rename(folder / f'{findings}-{name}')}: {result}")
            outcomes[result] += 1
        print(
            f"{name}: {outcomes.total():,} files, {outcomes['read']:,} read, {outcomes['refused']:,} refused"
        )
    raise typer.Exit(bool(findings))


if __name__ == "__main__":
    typer.run(main)
