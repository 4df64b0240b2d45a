"""A sales assistant enters orders from a spreadsheet into a web form."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A sales assistant works down a Swedish spreadsheet, which scrolls, and enters each row into a web "
    "application (UIkit) in a second window that partly covers it (1920x1080 at 80%, with the pointer "
    "drawn). The assistant clicks the row, switches windows, types the customer's number, reads the "
    "customer's page, presses one of three buttons and switches back from a receipt that does not show the "
    "choice. The browser's window moves every twelve cases. A recorded case has a 4% chance of a slip."
)
RULE = (
    "A row of 'Senaste fakturor' is red: prepay; else 'Antal' in the spreadsheet's clicked row is above "
    "100: quote; else order."
)
BRANCHES = ["prepay", "quote", "order"]
MOST_UNQUOTED = 100  # pieces
FIRST_ROW = 9  # those above were entered earlier
SPARE_ROWS = 50  # enough to fill the window below the last case


def record(plan: Plan) -> None:
    with chromium(1920, 1080, "sv_SE", "uikit/dist/css/uikit.min.css", pointer=True) as browser:
        operator = Recording(plan, browser, "Kalkyl")
        dice, rows = operator.dice, range(FIRST_ROW + plan.cases + plan.fresh + SPARE_ROWS)
        counts = [dice.randint(105, 400) if operator.chance(0.45) else dice.randint(4, 96) for _ in rows]
        operator.run(lambda: _work(operator, browser, counts), DESCRIPTION, "terms", RULE)


def _work(operator: Recording, browser: Browser, counts: list[int]) -> None:
    row, overdue = FIRST_ROW + operator.case, operator.chance(0.28)
    facts = {"record": row, "counts": counts, "overdue": overdue, "place": operator.case // 12}
    show = pages(operator, browser, "orders.html", **facts)

    operator.app = "Kalkyl"
    show("sheet", selected=row - 1)
    operator.point(f"#r{row}")
    show("sheet", selected=row)
    operator.point("#to-browser")
    operator.app = "Vivaldi"
    show("search", selected=row)
    operator.point("#customer")
    operator.keys(str(20_000 + row * 7919 % 9000))
    operator.point("#find")
    show("customer", selected=row)
    right = "prepay" if overdue else "quote" if counts[row] > MOST_UNQUOTED else "order"
    operator.point("#" + operator.decide(right, operator.slip(right, BRANCHES, 0.04)))
    show("receipt", selected=row)
    operator.point("#to-sheet")
