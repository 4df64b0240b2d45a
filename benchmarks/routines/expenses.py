"""An accountant checks expense reports against each employee's rights and limits."""

from benchmarks.routines.browser import Browser, chromium
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "An accountant checks expense reports in a French master-detail web application: opens a report beside "
    "the list, then the employee's profile, then the employee's limits, goes back to the list, opens the "
    "report again, presses one of three buttons and confirms in a side panel. Banners push the report down, "
    "and a blue one means nothing. Some totals equal their limit. No slips and no interruptions. "
    "The warning has a box only where it is shown."
)
RULE = (
    "The warning 'Justificatif manquant' is shown: return; else 'Total TTC' is greater than "
    "'Plafond par note' and 'Dépassement autorisé' is off: refuse; else approve."
)


def record(plan: Plan) -> None:
    with chromium(1536, 864, "fr_FR") as browser:
        operator = Recording(plan, browser, "Google Chrome")
        first = operator.dice.randrange(2000, 7000)
        queue = list(range(first, first + 22, 2))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "verdict", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    dice = operator.dice
    report, listed = dice.choice(queue[:6]), list(queue)
    queue.append(queue[-1] + dice.randint(1, 4))
    queue.remove(report)
    limit = dice.choice([250, 400, 600, 750, 900, 1200, 1500, 1800, 2400, 3000]) * 100  # cents
    (share,) = dice.choices([dice.uniform(1.02, 1.6), dice.uniform(0.5, 0.98), 1], [62, 32, 6])
    total, warning, exempt = round(limit * share), operator.chance(0.22), operator.chance(0.4)
    facts = {"report": report, "total": total, "limit": limit, "warning": warning, "exempt": exempt}

    def show(activity: str) -> None:
        browser.show(f"expenses-{activity}.html", now=operator.now, queue=listed, **facts)
        operator.activity = activity

    for activity, target in [
        ("list", f"#r{report}"),
        ("report", "#employee"),
        ("profile", "#limits"),
        ("limits", "#reports"),
        ("list", f"#r{report}"),
    ]:
        show(activity)
        operator.point(target)
    show("report")
    branch = operator.decide("return" if warning else "refuse" if total > limit and not exempt else "approve")
    operator.point(f"#to-{branch}")
    operator.activity = branch
    operator.point(f"#{branch} .primary")
