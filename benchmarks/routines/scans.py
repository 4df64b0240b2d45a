"""A bookkeeper keys in scanned invoices."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A bookkeeper keys in scanned invoices in a Dutch web application (Bulma, 1680x1050, with the pointer "
    "drawn). The scan stands beside the form, slightly askew, in one of several letterheads. The bookkeeper "
    "types its number, opens the creditor's tab, and presses one of three buttons; blocking asks for a "
    "confirmation. The next scan then loads in the same screen, with no list between. The recording starts "
    "in mid-case. No slips and no interruptions. The stamp has a box only where it is shown."
)
RULE = "The scan is stamped KOPIE: archive; else its IBAN differs from the creditor's: block; else book."
BANKS = ["ABNA", "INGB", "RABO", "SNSB", "TRIO"]


def record(plan: Plan) -> None:
    with chromium(1680, 1050, "nl_NL", "bulma/css/bulma.min.css", pointer=True) as browser:
        operator = Recording(plan, browser, "Brave")
        operator.unrecorded = 2
        operator.run(lambda: _work(operator, browser), DESCRIPTION, "booking", RULE)


def _work(operator: Recording, browser: Browser) -> None:
    dice = operator.dice

    def iban() -> str:
        digits = f"0{dice.randrange(10**8, 10**9)}"
        return f"NL{dice.randint(10, 97)} {dice.choice(BANKS)} {digits[:4]} {digits[4:8]} {digits[8:]}"

    number, copy, known = f"2026-{dice.randint(1000, 9999)}", operator.chance(0.22), iban()
    printed = iban() if operator.chance(0.33) else known
    facts = {"record": 4100 + operator.case, "number": number, "copy": copy}
    show = pages(operator, browser, "scans.html", known=known, printed=printed, **facts)

    show("entry")
    operator.point("#number")
    operator.keys(number)
    operator.point("#creditor")
    show("creditor")
    branch = operator.decide("archive" if copy else "book" if printed == known else "block")
    operator.point(f"#{branch}")
    if branch == "block":
        show("block")
        operator.point("#confirm")
