"""A clerk checks payment proposals, mostly from the keyboard."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A clerk checks payment proposals in a German client with the look of Windows 98 and small bitmap text "
    "(1280x800): double-clicks a proposal, presses F6 for the bank details, presses one of three buttons and "
    "answers with Enter a message box that differs by branch in one line only. The window moves every eight "
    "cases. A recorded case has a 4% chance of a slip."
)
RULE = (
    "'Kontoinhaber' differs from the proposal's 'Name': block; else 'Zahlbetrag' is between 2.000 and "
    "10.000: countersign; else release. (The treasury has signed larger sums already.)"
)
BRANCHES = ["block", "countersign", "release"]
LEAST_SIGNED, MOST_SIGNED = 2000, 10_000  # euros
AMOUNTS = [(90, 1900), (2100, 9700), (2100, 9700), (10_400, 28_000)]


def record(plan: Plan) -> None:
    with chromium(1280, 800, "de_DE", "98.css/dist/98.css", pointer=True) as browser:
        operator = Recording(plan, browser, "fibu32.exe")
        queue = list(range(51_000, 51_066, 3))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "payment", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    dice, listed = operator.dice, list(queue)
    proposal, stranger = operator.take(queue, 6), operator.chance(0.26)
    amount = dice.uniform(*dice.choice(AMOUNTS))
    facts = {"record": proposal, "queue": listed, "stranger": stranger, "amount": amount}
    show = pages(operator, browser, "payees.html", place=operator.case // 8, **facts)

    show("list")
    operator.point(f"#r{proposal}", "double_click")
    show("proposal")
    operator.keys("F6")
    show("bank")
    right = "block" if stranger else "countersign" if LEAST_SIGNED < amount < MOST_SIGNED else "release"
    branch = operator.decide(right, operator.slip(right, BRANCHES, 0.04))
    operator.point(f"#{branch}")
    show("confirmation", branch=branch)
    operator.keys("Enter")
