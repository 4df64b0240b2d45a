"""A storekeeper books deliveries in."""

import tomllib

from faker import Faker
from PySide6 import QtWidgets as qt  # noqa: N813
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QFont, QIcon, QPalette

from benchmarks.routines.desktop import Desktop, dropdown, form, framed, grid, stack
from benchmarks.routines.invention import invent
from benchmarks.routines.recording import ASSETS, TEMPLATES, Plan, Recording

DESCRIPTION = (
    "A storekeeper books deliveries in, in a dense, dark Polish client (Qt, 1600x900). Each delivery opens "
    "in a window of its own, somewhere over the register. The storekeeper reads two tabs, in 10% of the "
    "cases a third between them, and presses one of three buttons in the tool bar. Each opens a small "
    "dialog; accepting, the commonest, only asks yes or no. No slips and no interruptions."
)
RULE = "'Stan' is Uszkodzony in any row: complaint; else 'Pochodzenie' is Spoza UE: customs; else accept."
WORDS = tomllib.loads((TEMPLATES / "deliveries.toml").read_text(encoding="utf-8"))
STATE_COLUMN = list(WORDS["items"]).index("Stan")


def record(plan: Plan) -> None:
    storekeeper = Storekeeper(plan)
    storekeeper.operator.run(storekeeper.work, DESCRIPTION, "receipt", RULE)


def _icon(name: str) -> QIcon:
    return QIcon(str(ASSETS / "famfamfam-silk" / "dist" / "png" / f"{name}.png"))


class Storekeeper:
    def __init__(self, plan: Plan) -> None:
        self.desktop = Desktop(1600, 900, "#45484d", "#1c1f24")
        palette = qt.QApplication.palette()
        palette.setColor(QPalette.ColorRole.Base, QColor("#26282b"))
        palette.setColor(QPalette.ColorRole.AlternateBase, QColor("#303236"))
        qt.QApplication.setPalette(palette)
        qt.QApplication.setFont(QFont("Liberation Sans", 9))
        self.operator = Recording(plan, self.desktop, "magazynier.exe")
        self.faker = Faker("pl_PL")
        self.faker.seed_instance(plan.seed)
        self.register = self.rows("register", 24)

    def work(self) -> None:
        operator, dice = self.operator, self.operator.dice
        chosen = dice.randrange(6)
        self.show_register(chosen)
        operator.point("delivery", "double_click")
        delivery = self.register.pop(chosen)
        self.register += self.rows("register", 1)

        (origin,) = dice.choices(["Krajowe", "Unia Europejska", "Spoza UE"], [40, 28, 32])
        items, damaged = self.rows("items", dice.randint(3, 9)), operator.chance(0.26)
        if damaged:
            dice.choice(items)[STATE_COLUMN] = "Uszkodzony"
        place = QRect(dice.randint(240, 560), dice.randint(130, 280), 960, 540)
        self.show_delivery(delivery, origin, items, place)
        for tab in ["transport", "items"] if operator.chance(0.1) else ["items"]:
            operator.point(tab)
            operator.activity = tab
        branch = operator.decide("complaint" if damaged else "customs" if origin == "Spoza UE" else "accept")
        operator.point(branch)
        self.confirm(branch, place)

    def show_register(self, chosen: int) -> None:
        table, tree = grid(WORDS["register"], self.register), qt.QListWidget()
        table.setSelectionBehavior(qt.QTableWidget.SelectionBehavior.SelectRows)
        tree.setFixedWidth(190)
        for name in WORDS["folders"]:
            tree.addItem(qt.QListWidgetItem(_icon("folder"), name))
        status = f"Magazyn: Poznań M2   Operator: K. Wrona   {self.operator.now:%d.%m.%Y %H:%M}"
        window = framed(stack([tree, table], across=True), WORDS["menus"], "", status)
        bar = window.addToolBar("")
        for name in WORDS["tools"]:
            bar.addAction(_icon(name), "")
        self.desktop.clear()
        self.desktop.open("Magazynier 9 - Rejestr dostaw", window, QRect(0, 0, 1600, 900))
        self.desktop.targets["delivery"] = table.viewport(), table.visualRect(table.model().index(chosen, 0))
        self.operator.activity = "register"

    def show_delivery(self, delivery: list[str], origin: str, items: list[list[str]], place: QRect) -> None:
        source, table, tabs = dropdown(origin), grid(WORDS["items"], items), qt.QTabWidget()
        extras = {"Dokument": {"Pochodzenie": source}}
        groups = [
            form(self.faker, name, fields, extras.get(name, {})) for name, fields in WORDS["header"].items()
        ]
        tabs.addTab(stack([stack(groups[:3], across=True), stack(groups[3:], across=True), None]), "Nagłówek")
        tabs.addTab(stack([table, form(self.faker, "Kontrola", WORDS["inspection"], {})]), "Pozycje")
        tabs.addTab(stack([form(self.faker, "Przewóz", WORDS["transport"], {}), None]), "Transport")
        tabs.addTab(qt.QWidget(), "Załączniki")
        buttons = {
            branch: qt.QPushButton(_icon(words["icon"]), words["button"], flat=True)
            for branch, words in WORDS["dialogs"].items()
        }
        bar = stack([*buttons.values(), None, qt.QPushButton(_icon("printer"), "Drukuj")], across=True)
        self.desktop.open(f"Dostawa {delivery[0]} - {delivery[1]}", stack([bar, tabs]), place)
        self.desktop.targets |= {branch: (button, None) for branch, button in buttons.items()}
        for index, tab in enumerate(["items", "transport"], start=1):
            self.desktop.targets[tab] = tabs.tabBar(), tabs.tabBar().tabRect(index)
        tabs.currentChanged.connect(lambda: self.mark_states(table))
        self.desktop.marked["origin"] = source, None
        self.operator.activity = "header"

    def mark_states(self, table: qt.QTableWidget) -> None:
        """The columns have no width until their tab is shown."""
        qt.QApplication.processEvents()
        first, last = (table.model().index(row, STATE_COLUMN) for row in [0, table.rowCount() - 1])
        self.desktop.marked["states"] = table.viewport(), table.visualRect(first) | table.visualRect(last)

    def confirm(self, branch: str, over: QRect) -> None:
        words = WORDS["dialogs"][branch]
        agree, refuse = (qt.QPushButton(answer) for answer in words["answers"])
        fields = words.get("fields")
        body = form(self.faker, words["text"], fields, {}) if fields else qt.QLabel(words["text"])
        place = QRect(0, 0, 380, 230 if fields else 130)
        place.moveCenter(over.center())
        self.desktop.open(words["title"], stack([body, stack([None, agree, refuse], across=True)]), place)
        self.desktop.targets["agree"] = agree, None
        self.operator.activity = branch
        self.operator.point("agree")

    def rows(self, table: str, count: int) -> list[list[str]]:
        return [[invent(self.faker, pattern) for pattern in WORDS[table].values()] for _ in range(count)]
