"""A credit controller sets reminder fees in Piccolo Admin, in English, at 1536x960.

An overdue invoice is opened from the list. A fee is typed, from whether it is disputed and how late it is.
"""

from benchmarks.operator.driver import Found
from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser
from benchmarks.routines._ledgers import SAVE, login, open_row, start_ledger, to_list

SCREENS = {"Login": "#login", "Edit Reminders": SAVE, "Reminders": "/"}
FEE = "[name=fee]"


def invent(new: Inventor) -> Record:
    late, terms = round(new.around(30, 3, 85)), new.choice([14, 30, 60, 90])
    return {
        "invoice": new.text("INV-%####"),
        "customer": new.person() if new.chance(0.4) else new.text("{{company}}"),
        "issued": str(new.day(-late - terms, -late - terms)),
        "amount": round(new.uniform(80, 6400), 2),
        "days_overdue": late,
        "disputed": new.chance(0.3),
        "fee": None,
    }


def work(operator: Operator, invoice: Record) -> None:
    operator.read(late="[name=days_overdue]", disputed="[name=disputed]")
    with operator.decide("fee", at=FEE) as fee:
        operator.enter(Found(operator.find(FEE).box, "Fee"), fee)
    operator.press(SAVE, keys="Enter")


DUNNING = Routine(
    "dunning",
    invent,
    [
        Decision(
            "fee",
            "Disputed is true: 0; else Days Overdue is above 30: 40; else 15.",
            ["0", "40", "15"],
            ["disputed", "late"],
            lambda invoice: "0" if invoice["disputed"] else "40" if invoice["days_overdue"] > 30 else "15",
        )
    ],
    start="Reminders",
    to_start=to_list,
    open=open_row,
    work=work,
)


def record(office: Office) -> None:
    invoices = office.plan(DUNNING, office.inventor("en_US"), cases=36, first_id=730)
    home = start_ledger(office, "reminders", "en", invoices)
    Browser(office, home, SCREENS, size=(1536, 960), zoom=-1).work("Piccolo Admin 1.14", login)
