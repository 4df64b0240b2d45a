"""A collections clerk handles returned payments on a green screen."""

import re
import tomllib

from faker import Faker
from PySide6 import QtWidgets as qt  # noqa: N813
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap

from benchmarks.routines.desktop import Desktop, framed, stack
from benchmarks.routines.invention import invent
from benchmarks.routines.recording import TEMPLATES, Plan, Recording

DESCRIPTION = (
    "A collections clerk handles returned payments in a 3270-like terminal emulator, 80 by 24 characters, "
    "almost wholly by keyboard: types an account number from a queue, reads two pages, presses one of three "
    "function keys, fills in one field and sends it, now and then with the mouse. All screens share their "
    "frame. No slips and no interruptions."
)
RULE = "'ACCT STATUS' is LG or BK: refer; else 'MANDATE REF' is blank: letter; else retry."
CELL_WIDTH, CELL_HEIGHT = 14, 25  # pixels
CAPTION, VALUE, HEADING = "#2fdc4b", "#56e0e6", "#f2f2f2"
FIELD = re.compile(r"([@$])([a-z]+)_*")
WORDS = tomllib.loads((TEMPLATES / "terminal.toml").read_text(encoding="utf-8"))


def record(plan: Plan) -> None:
    clerk = Clerk(plan)
    clerk.operator.run(clerk.work, DESCRIPTION, "treatment", RULE)


class Clerk:
    def __init__(self, plan: Plan) -> None:
        self.desktop = Desktop(1280, 800, "#dedede", "#1c4f7c")
        self.operator = Recording(plan, self.desktop, "Host Session A")
        self.faker = Faker("en_GB")
        self.faker.seed_instance(plan.seed)
        self.queue = [self.account() for _ in range(12)]
        self.display = qt.QLabel()
        self.display.setFixedSize(80 * CELL_WIDTH, 24 * CELL_HEIGHT)
        keypad = {key: qt.QPushButton(key) for key in WORDS["keypad"]}
        content = stack([self.display, stack(keypad.values(), across=True)])
        window = framed(content, WORDS["menus"], WORDS["tools"], "Connected to MVSP1   LU T0417")
        self.desktop.open("Session A - [24 x 80]", window, QRect(70, 12, 1138, 776))
        self.desktop.targets["send"] = keypad["Enter"], None

    def account(self) -> dict[str, str]:
        return {name: invent(self.faker, pattern).upper() for name, pattern in WORDS["fields"].items()}

    def work(self) -> None:
        operator = self.operator
        rows = [WORDS["row"].format(**account) for account in self.queue]
        account = self.queue.pop(operator.dice.randrange(4))
        self.queue.append(self.account())
        self.enter("queue", {"row": rows}, account["account"])
        operator.keys("[Enter]")

        values = {name: [value] for name, value in account.items()}
        for name, pattern in WORDS["lists"].items():
            values[name] = [invent(self.faker, pattern) for _ in range(operator.dice.randint(1, 4))]
        self.show("account", values)
        operator.keys("[F8]")
        self.show("payment", values)
        legal = account["status"] in {"LG", "BK"}
        branch = operator.decide("refer" if legal else "retry" if account["mandate"] else "letter")
        operator.keys(WORDS["actions"][branch]["key"])

        self.enter(branch, values, invent(self.faker, WORDS["actions"][branch]["answer"]))
        if operator.chance(0.15):
            operator.point("send")
        else:
            operator.keys("[Enter]")

    def enter(self, screen: str, values: dict[str, list[str]], text: str) -> None:
        self.show(screen, values)
        self.operator.keys(text)
        self.show(screen, {**values, "entry": [text]})

    def show(self, screen: str, values: dict[str, list[str]]) -> None:
        """Paint a screen; a field that stands on several lines takes the next of its values on each."""
        self.operator.activity = screen
        left = {name: iter(texts) for name, texts in values.items()}
        left["clock"] = iter([f"{self.operator.now:%d/%m/%y %H:%M:%S}"])
        self.desktop.marked.clear()
        *lines, keys = WORDS["screens"][screen].splitlines()
        picture, font = QPixmap(self.display.size()), QFont("DejaVu Sans Mono")
        picture.fill(Qt.GlobalColor.black)
        font.setPixelSize(20)
        with QPainter(picture) as painter:
            painter.setFont(font)
            for top, line in [*enumerate(lines), (23, keys)]:
                captions = FIELD.sub(lambda field: " " * len(field[0]), line)
                _write(painter, _cells(top, 0, 80), captions, CAPTION if top else HEADING)
                for field in FIELD.finditer(line):
                    kind, name = field.groups()
                    cells, text = _cells(top, *field.span()), next(left.get(name, iter([])), "")
                    _write(painter, cells, text.ljust(80, "_" if kind == "$" else " "), VALUE)
                    if name in WORDS["drivers"]:
                        self.desktop.marked[name] = self.display, cells
        self.display.setPixmap(picture)


def _cells(line: int, start: int, end: int) -> QRect:
    return QRect(start * CELL_WIDTH, line * CELL_HEIGHT, (end - start) * CELL_WIDTH, CELL_HEIGHT)


def _write(painter: QPainter, cells: QRect, text: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    for x, character in zip(range(cells.left(), cells.right(), CELL_WIDTH), text, strict=False):
        if character != " ":
            painter.drawText(x, cells.bottom() - 5, character)
