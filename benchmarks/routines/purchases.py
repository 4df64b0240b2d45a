"""A bookkeeper classifies imported payments in Eqonomize 1.5, in Italian, at 1360x900.

The list of expenses stays in sight, with a form below it. A category is chosen from the account that paid
and from the cost, and the change is applied.
"""

from datetime import date, timedelta
from xml.etree.ElementTree import Element, SubElement, tostring

from benchmarks.operator.desktop import Desktop, Screen
from benchmarks.operator.desktop_places import Application, Place
from benchmarks.operator.desktop_session import Session
from benchmarks.operator.driver import Box
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.programs import debian
from benchmarks.operator.routine import Decision, Record, Routine

EQONOMIZE = Application("Eqonomize", "Eqonomize", "(?i)eqonomize.*")
EXPENSES = EQONOMIZE.part("tree")
CATEGORY = EQONOMIZE.part("combo box", words="Categoria")
COST, ACCOUNT = EQONOMIZE.part("spin box"), EQONOMIZE.part("combo box", skip=1)
APPLY = EQONOMIZE.part("push button", "Applica")
SCREENS = [Screen("Uscite", EQONOMIZE, selected_row=EXPENSES.selected_row(0), scrolls=EXPENSES)]
LAYOUTS = ({"Eqonomize": Box(0, 0, 1360, 864)}, {"Eqonomize": Box(70, 20, 1320, 850)})
ACCOUNTS = ["Banca", "Carta aziendale", "Carta trasferte", "Cassa"]
CATEGORIES = ["Da classificare", "Cespiti", "Consumo", "Viaggi"]
ASSET_LIMIT = 516.46  # euros, above which a purchase is written off over years


def invent(new: Inventor) -> Record:
    return {
        "description": new.text("Fattura %###/##|Ricevuta %####|Ordine ??-%###"),
        "cost": round(new.around(ASSET_LIMIT, 12, 1900), 2),
        "account": new.choice([*ACCOUNTS, "Carta trasferte"]),
        "payee": new.text("{{company}}")[:26],
        "comment": new.person() if new.chance(0.5) else "",
    }


def category(expense: Record) -> str:
    if expense["account"] == "Carta trasferte":
        return "Viaggi"
    return "Cespiti" if expense["cost"] > ASSET_LIMIT else "Consumo"


def cell(expense: Record, column: int) -> Place:
    return EXPENSES.row(expense["description"], key=1, column=column)


def select(operator: Operator, expense: Record) -> None:
    operator.watch(cost=cell(expense, 2), account=cell(expense, 4))
    operator.pick(cell(expense, 1))


def work(operator: Operator, expense: Record) -> None:
    operator.watch(cost=COST, account=ACCOUNT)
    with operator.decide("category") as name:
        operator.choose(CATEGORY, name)
    operator.press(APPLY)


PURCHASES = Routine(
    "purchases",
    invent,
    [
        Decision(
            "category",
            "The account is Carta trasferte: Viaggi; else Costo is above 516,46: Cespiti; else Consumo.",
            CATEGORIES[1:],
            ["account", "cost"],
            category,
        )
    ],
    start="Uscite",
    to_start=lambda operator: operator.switch("Eqonomize"),
    open=select,
    work=work,
)


def record(office: Office) -> None:
    debian("eqonomize", "qttranslations5-l10n")
    session = Session(office, (1360, 900), locale="it_IT")
    desktop = Desktop(session, SCREENS, LAYOUTS)
    expenses = office.plan(PURCHASES, office.inventor("it_IT"), cases=36)
    ledger = session.write("Prima nota.eqz", _ledger(expenses))
    session.start("unshare", "--net", "eqonomize", "--expenses", ledger)  # it would look for a newer version
    desktop.work("Eqonomize 1.5")


def _ledger(expenses: list[Record]) -> str:
    ledger = Element("EqonomizeDoc", version="1.5.3", revision="1", lastid="500")
    SubElement(ledger, "currency", code="EUR")
    ids = {name: str(number) for number, name in enumerate(ACCOUNTS + CATEGORIES, 1)}
    for name in CATEGORIES:
        SubElement(ledger, "category", type="expenses", id=ids[name], name=name)
    for name in ACCOUNTS:
        SubElement(ledger, "account", type="current", id=ids[name], name=name, currency="EUR")
    for expense in expenses:
        day = date.today() - timedelta(days=1 + expense["id"] // 3)
        details = {name: str(expense[name]) for name in ["description", "cost", "payee", "comment"]}
        details |= {"from": ids[expense["account"]], "category": ids[CATEGORIES[0]], "date": str(day)}
        details |= {"id": str(100 + expense["id"]), "timestamp": str(10**9 - expense["id"])}
        SubElement(ledger, "transaction", details, type="expense")
    return tostring(ledger, encoding="unicode", xml_declaration=True)
