"""A dispatcher ships orders, after merging their parcels until few enough are left."""

import tomllib

from faker import Faker
from PySide6 import QtWidgets as qt  # noqa: N813
from PySide6.QtCore import QRect

from benchmarks.routines.desktop import Desktop, form, framed, glyph, grid, stack
from benchmarks.routines.invention import invent
from benchmarks.routines.recording import TEMPLATES, Plan, Recording

DESCRIPTION = (
    "A dispatcher ships orders in a Spanish desktop client (Qt, Fusion style) whose window moves every six "
    "cases. An order is opened from a list and read on two tabs. While it has too many parcels, some are "
    "merged in a dialog and the decision is taken again; then it is shipped in one of three dialogs. "
    "The recording starts in mid-case. No slips and no interruptions. Some fresh cases end on a later pass."
)
RULE = (
    "The table of parcels has more than 5 rows: merge; else by the icon beside 'Manipulación', "
    "a snowflake: cold; a glass: fragile; a cube: standard."
)
MOST_PARCELS = 5
ICON_COLOUR = "#27598e"
WORDS = tomllib.loads((TEMPLATES / "warehouse.toml").read_text(encoding="utf-8"))


def record(plan: Plan) -> None:
    dispatcher = Dispatcher(plan)
    dispatcher.operator.run(dispatcher.work, DESCRIPTION, "shipping", RULE)


class Dispatcher:
    def __init__(self, plan: Plan) -> None:
        self.desktop = Desktop(1440, 900, "#e4e8dc", "#35505e")
        self.operator = Recording(plan, self.desktop, "almagest.exe")
        self.operator.unrecorded = 2
        self.faker = Faker("es_ES")
        self.faker.seed_instance(plan.seed)
        self.orders = [self.row("orders") for _ in range(15)]
        self.place = QRect(120, 70, 1060, 660)

    def work(self) -> None:
        operator, dice = self.operator, self.operator.dice
        if operator.case % 6 == 0:
            self.place.moveTo(dice.randint(5, 370), dice.randint(5, 230))
        chosen = dice.randrange(8)
        self.show_list(chosen)
        operator.point("order", "double_click")
        order = self.orders.pop(chosen)
        self.orders.append(self.row("orders"))

        handling = dice.choice(list(WORDS["handling"]))
        parcels = [self.row("parcels") for _ in range(dice.choice([2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9]))]
        table = self.show_order(order, handling, parcels)
        operator.point("parcels")
        while table.rowCount() > MOST_PARCELS:
            self.confirm(operator.decide("merge", may_cut=operator.chance(0.6)))
            table.setRowCount(table.rowCount() - dice.randint(1, 3))
        self.confirm(operator.decide(handling))

    def confirm(self, branch: str) -> None:
        self.operator.activity = "parcels"
        self.operator.point(branch)
        words = WORDS["dialogs"][branch]
        entry, accept = qt.QLineEdit(), qt.QPushButton("Aceptar")
        fields = form(self.faker, words["group"], words["fields"], {words["asks"]: entry})
        dialog = stack([fields, stack([None, accept, qt.QPushButton("Cancelar")], across=True)])
        window = self.desktop.open(words["title"], dialog, self.place.adjusted(330, 200, -330, -200))
        accept.clicked.connect(window.close)
        entry.setFocus()
        self.desktop.targets["accept"] = accept, None
        self.operator.activity = branch
        self.operator.keys(invent(self.faker, words["answer"]))
        self.operator.point("accept")

    def show_list(self, chosen: int) -> None:
        table = grid(WORDS["orders"], self.orders)
        search = stack([qt.QLabel("Buscar:"), qt.QLineEdit(), qt.QPushButton("Filtrar"), None], across=True)
        self.desktop.clear()
        self.open("Pedidos pendientes", stack([search, table]))
        self.desktop.targets["order"] = table.viewport(), table.visualRect(table.model().index(chosen, 1))
        self.operator.activity = "orders"

    def show_order(self, order: list[str], handling: str, parcels: list[list[str]]) -> qt.QTableWidget:
        self.desktop.clear()
        icon, payment = qt.QLabel(), qt.QLabel()
        for label, character in [
            (icon, WORDS["handling"][handling]),
            (payment, invent(self.faker, WORDS["payment"])),
        ]:
            label.setPixmap(glyph(character, ICON_COLOUR))
            label.setFixedSize(22, 22)
        extras = {"Destinatario": {"Cobro": payment}, "Mercancía": {"Manipulación": icon}}
        groups = [
            form(self.faker, name, fields, extras.get(name, {})) for name, fields in WORDS["general"].items()
        ]
        general = stack([stack(groups[:2], across=True), stack(groups[2:], across=True), None])

        table = grid(WORDS["parcels"], parcels)
        buttons = {branch: qt.QPushButton(words["button"]) for branch, words in WORDS["dialogs"].items()}
        station = form(self.faker, "Puesto de embalaje", WORDS["station"], {})
        tabs = qt.QTabWidget()
        tabs.addTab(general, "General")
        tabs.addTab(stack([station, table, stack([None, *buttons.values()], across=True)]), "Bultos")
        for name in ["Incidencias", "Documentos", "Historial"]:
            tabs.addTab(qt.QWidget(), name)
        self.open(f"Pedido {order[0]}", stack([qt.QLabel(f"<h3>{order[0]} · {order[1]}</h3>"), tabs]))
        for branch, button in buttons.items():
            self.desktop.targets[branch] = button, None
        self.desktop.targets["parcels"] = tabs.tabBar(), tabs.tabBar().tabRect(1)
        self.desktop.marked["handling-icon"] = icon, None
        self.desktop.marked["parcel-rows"] = table, None
        self.operator.activity = "general"
        return table

    def open(self, title: str, content: qt.QWidget) -> None:
        status = f"Almacén Zaragoza  |  Usuario: mlozano  |  {self.operator.now:%d/%m/%Y %H:%M}"
        window = framed(content, WORDS["menus"], WORDS["tools"], status)
        self.desktop.open(f"AlmaGest - {title}", window, self.place)

    def row(self, table: str) -> list[str]:
        return [invent(self.faker, pattern) for pattern in WORDS[table].values()]
