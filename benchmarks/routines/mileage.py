"""A payroll clerk checks mileage claims in Piccolo Admin, in Finnish with a dark theme, at 1366x900.

A claim is opened from the list. Its status is chosen from its purpose, and from the distance claimed
beside that of the route.
"""

from benchmarks.operator.invention import Inventor
from benchmarks.operator.office import Office
from benchmarks.operator.person import Operator
from benchmarks.operator.routine import Decision, Record, Routine
from benchmarks.operator.web import Browser
from benchmarks.routines._ledgers import SAVE, login, open_row, start_ledger, to_list

SCREENS = {"Kirjaudu": "#login", "Muokkaa Ajot": SAVE, "Ajot": "/"}
PURPOSES = "Asiakaskäynti|Koulutus|Messut|Huoltokäynti|Työmaakokous||"
STATUS = "select[name=tila]"


def invent(new: Inventor) -> Record:
    route = new.randint(60, 480)
    share = new.uniform(1.2, 1.7) if new.chance(0.5) else new.uniform(0.8, 0.98)
    return {
        "hakija": new.person(),
        "kohde": new.text("{{city}}"),
        "tarkoitus": new.text(PURPOSES),
        "ilmoitettu_km": round(route * share),
        "reitin_km": route,
        "matkustajat": new.randint(0, 3),
        "tila": "0",
    }


def status(claim: Record) -> str:
    if not claim["tarkoitus"]:
        return "Palautettu"
    return "Esihenkilölle" if claim["ilmoitettu_km"] > claim["reitin_km"] else "Hyväksytty"


def open_claim(operator: Operator, claim: Record) -> None:
    operator.watch(purpose=f"tr:has(a[href*='/ajot/{claim['id']}']) td:nth-child(5) | [name=tarkoitus]")
    open_row(operator, claim)


def work(operator: Operator, claim: Record) -> None:
    operator.read(purpose="[name=tarkoitus]", claimed="[name=ilmoitettu_km]", route="[name=reitin_km]")
    with operator.decide("status", at=STATUS) as name:
        entry = operator.driver.choose(operator, STATUS, name)
        operator.click(entry, "choose", target="Tila", value=name)
    operator.press(SAVE)


MILEAGE = Routine(
    "mileage",
    invent,
    [
        Decision(
            "status",
            "Tarkoitus is empty: Palautettu; else Ilmoitettu Km is above Reitin Km: Esihenkilölle; "
            "else Hyväksytty.",
            ["Palautettu", "Esihenkilölle", "Hyväksytty"],
            ["purpose", "claimed", "route"],
            status,
        )
    ],
    start="Ajot",
    to_start=to_list,
    open=open_claim,
    work=work,
)


def record(office: Office) -> None:
    claims = office.plan(MILEAGE, office.inventor("fi_FI"), cases=36, first_id=5120)
    home = start_ledger(office, "ajot", "fi", claims)
    browser = Browser(office, home, SCREENS, size=(1366, 900), locale="fi_FI", dark=True, zoom=-1)
    browser.page.evaluate("localStorage.darkMode = true")
    browser.recover()
    browser.work("Piccolo Admin 1.14", login)
