"""A film, drawn on the spot: an operator opens orders, and presses one of two buttons on each."""

import csv
import random
from datetime import datetime, timedelta
from functools import cache
from math import dist

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from screenmine.logs.actions import event_type

SIZE, RATE = (800, 600), 10
ARROW = [(0, 0), (0, 16), (4, 13), (7, 19), (10, 18), (7, 12), (12, 12)]
CROSS = [
    (x * a, y * b)
    for a, b, order in [(1, -1, 1), (1, 1, -1), (-1, 1, 1), (-1, -1, -1)]
    for x, y in [(2, 8), (2, 2), (8, 2)][::order]
]
POINTERS = {
    "white": (ARROW, "white", "black"),
    "black": (ARROW, "black", "white"),
    "cross": (CROSS, "white", "black"),
}
BUTTONS = {"Valid": (40, 400, 200, 436), "Blocked": (300, 400, 460, 436)}
CAPTIONS = {"Valid": "Ship the items", "Blocked": "Cancel the sale"}
FIELD, BOX = (200, 230, 500, 260), (40, 300, 54, 314)
NAMES = ["Alder", "Birch", "Cedar", "Dogwood", "Elm", "Ginkgo", "Hazel", "Ivy", "Juniper", "Larch", "Maple"]

font = cache(ImageFont.load_default)


@cache
def page(title, *texts):
    image = Image.new("RGB", SIZE, "white")
    pen = ImageDraw.Draw(image)
    pen.text((40, 30), title, "black", font(28))
    for x, y, text in texts:
        pen.text((x, y), text, "black", font(16))
    return image


def order_list(first=0, scrolled=0):
    rows = [
        (f"A{number * 37 + 100}", f"{NAMES[number % 11]} {NAMES[number * 3 % 7]}")
        for number in range(first, first + 30)
    ]
    cells = [
        (40 + 200 * column, 100 + 30 * line - scrolled, text)
        for line, row in enumerate(rows)
        for column, text in enumerate(row)
    ]
    return page("Pending orders", *(cell for cell in cells if cell[1] >= 90))


def order(number=0, status="Valid", note="", ticked=False):
    image = page(
        "Order details",
        *((40, 100, "Number"), (200, 100, f"A{number * 37 + 100}"), (40, 160, "Status"), (200, 160, status)),
        *((40, 236, "Remark"), (206, 236, note), (64, 298, "Gift wrapping")),
    ).copy()
    pen = ImageDraw.Draw(image)
    pen.rectangle(FIELD, outline="grey")
    pen.rectangle(BOX, "navy" if ticked else None, "grey")
    for key, box in BUTTONS.items():
        pen.rectangle(box, "#ddd", "#555")
        pen.text((box[0] + 24, box[1] + 8), CAPTIONS[key], "black", font(16))
    return image


class Film:
    """Its methods act, and note each event with the frame from just before it."""

    def __init__(self, screen, pointer="white"):
        self.screen, self.pointer, self.at = screen, pointer, (700, 500)
        self.frames, self.events = [], []
        self.dice = random.Random(0)
        self.wait(1)

    def wait(self, seconds, screen=None):
        self.screen = screen or self.screen
        image = self.screen.copy()
        pixels, (x, y) = np.array(image), self.at
        for left, top, right, bottom in BUTTONS.values():  # A button lights up under the pointer.
            if left <= x <= right and top <= y <= bottom:
                button = pixels[top:bottom, left:right]
                button[(button == 0xDD).all(axis=2)] = 190, 200, 230
        image = Image.fromarray(pixels)
        if self.pointer:
            outline, fill, edge = POINTERS[self.pointer]
            ImageDraw.Draw(image).polygon([(x + dx, y + dy) for dx, dy in outline], fill, edge)
        self.frames += [np.asarray(image)[..., ::-1]] * round(seconds * RATE)

    def move(self, box):
        """To somewhere in a box, where it rests for a moment."""
        left, top, right, bottom = box
        start, end = self.at, (self.dice.randint(left + 4, right - 4), self.dice.randint(top + 4, bottom - 4))
        for share in (0.4, 0.8, 1):
            self.at = tuple(round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
            self.wait(0.1)
        self.wait(0.2)

    def wander(self):
        for _ in range(6):
            self.move((520, 100, 760, 560))

    def act(self, kind, screen, seconds=0.3):
        self.events.append((kind, self.at if kind in ("left_click", "scroll") else None, self.frames[-1]))
        self.wait(seconds, screen)

    def click(self, box, screen):
        self.move(box)
        self.act("left_click", screen)

    def save(self, path, change=lambda frame, number: frame):
        frames = (np.ascontiguousarray(change(frame, number)) for number, frame in enumerate(self.frames))
        size = change(self.frames[0], 0).shape[1::-1]
        writer = cv2.VideoWriter(
            str(path), cv2.VideoWriter_fourcc(*"VP80" if path.suffix == ".webm" else "mp4v"), RATE, size
        )
        for frame in frames:
            writer.write(frame)
        writer.release()
        return path

    def save_log(self, folder, columns=("timestamp", "event_type", "screenshot")):
        """A log with no positions."""
        with (folder / "log.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, columns, extrasaction="ignore")
            writer.writeheader()
            for row, (kind, _, frame) in enumerate(self.events):
                cv2.imwrite(str(folder / f"{row}.png"), frame)
                time = datetime(2026, 3, 2, 9) + timedelta(seconds=3 * row)
                writer.writerow(
                    {"timestamp": time.isoformat(), "event_type": kind, "screenshot": f"{row}.png"}
                )
        return folder / "log.csv"


def work(cases, pointer="white"):
    """Valid orders are shipped, and blocked ones cancelled."""
    film, statuses = Film(order_list(), pointer), ["Valid", "Blocked"] * (cases // 2)
    random.Random(0).shuffle(statuses)
    for case, status in enumerate(statuses):
        film.click((40, 100, 80, 118), order(case, status))
        film.click(BUTTONS[status], order_list(case + 1))
    return film


def assert_same_events(film, events):
    assert [event.type for event in events] == [event_type(kind) for kind, _, _ in film.events]
    for event, (_, point, _) in zip(events, film.events, strict=True):
        assert dist((event.x, event.y), point) <= 3 if point else not event.HasField("x")
