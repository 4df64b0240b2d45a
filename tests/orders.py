"""A tiny recording, drawn on the spot: an operator ships each valid order and cancels each blocked one."""

import csv
import os
import random
import subprocess
import sys
from datetime import datetime, timedelta

from PIL import Image, ImageDraw, ImageFont

SCREENS = {
    "list": ("Pending orders", ["Choose the next one", "Sorted by arrival", "Refresh"]),
    "order": ("Order details", ["Number", "Status", "Continue"]),
    "Valid": ("Ship the items", ["Carrier", "Parcel weight", "Print label"]),
    "Blocked": ("Cancel the sale", ["Reason for return", "Notify manager", "Send back"]),
}
BRANCHES = {"Valid": "Ship the items", "Blocked": "Cancel the sale"}


def draw(screen, values=()):
    title, captions = SCREENS[screen]
    image = Image.new("RGB", (400, 256), "white")
    pen = ImageDraw.Draw(image)
    pen.text((24, 20), title, "black", ImageFont.load_default(28))
    for x, texts in (24, captions), (200, values):
        for line, text in enumerate(texts):
            pen.text((x, 84 + 48 * line), text, "black", ImageFont.load_default(16))
    return image


def record(folder, cases=20, seed=0):
    """The path of a log of whole cases."""
    statuses = ["Valid", "Blocked"] * (cases // 2)
    random.Random(seed).shuffle(statuses)
    steps = [
        (None, image)
        for case, status in enumerate(statuses)
        for image in (draw("list"), draw("order", [f"A{seed}{case * 37 + 100}", status]), draw(status))
    ]
    return _write(folder, steps)


def record_new(folder, statuses):
    """The path of a log of cases 1, 2 and so on, each cut off on the order."""
    steps = [
        (case, image)
        for case, status in enumerate(statuses, 1)
        for image in (draw("list"), draw("order", [f"A9{case * 41 + 100}", status]))
    ]
    return _write(folder, steps)


def screenmine(*arguments, **variables):
    """Runs the command line, with settings given as keyword arguments."""
    environment = os.environ | {f"SCREENMINE_{name.upper()}": str(value) for name, value in variables.items()}
    command = [sys.executable, "-m", "screenmine", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def _write(folder, steps):
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for row, (case, image) in enumerate(steps):
        image.save(folder / f"{row}.png", compress_level=1)
        time = datetime(2026, 3, 2, 9) + timedelta(seconds=3 * row)
        event = {
            "timestamp": time.isoformat(),
            "event_type": "left_click",
            "x": 330,
            "y": 188,
            "app": "Orders",
        }
        rows.append(event | {"screenshot": f"{row}.png"} | ({"case_id": case} if case else {}))
    with (folder / "log.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return folder / "log.csv"
