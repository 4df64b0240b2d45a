"""A credit analyst takes loan proposals through a wizard."""

from benchmarks.routines.browser import Browser, chromium, pages
from benchmarks.routines.recording import Plan, Recording

DESCRIPTION = (
    "A credit analyst takes loan proposals through a wizard in a Brazilian single-page application (Element, "
    "1920x1080 at 150%, with the pointer drawn). On the third step the analyst asks for a guarantor, or "
    "skips that step. The drivers are one and two screens before. A toast over the list names the last "
    "proposal, and 8% of the cases open a history drawer. No slips and no interruptions."
)
RULE = "'Vínculo' is Autônomo and 'Valor solicitado' is above 20.000: guarantor; else review."
MOST_UNSECURED = 20_000  # reais


def record(plan: Plan) -> None:
    with chromium(1920, 1080, "pt_BR", "element-theme-chalk/lib/index.css", pointer=True) as browser:
        operator = Recording(plan, browser, "Microsoft Edge")
        queue = list(range(73_100, 73_121, 3))
        operator.run(lambda: _work(operator, browser, queue), DESCRIPTION, "guarantee", RULE)


def _work(operator: Recording, browser: Browser, queue: list[int]) -> None:
    dice, listed = operator.dice, list(queue)
    proposal = operator.take(queue, 4)
    (job,) = dice.choices(["Autônomo", "CLT", "Servidor", "Aposentado"], [60, 20, 10, 10])
    amount = 50 * (dice.randint(410, 900) if operator.chance(0.65) else dice.randint(80, 390))
    show = pages(operator, browser, "loans.html", record=proposal, queue=listed, job=job, amount=amount)

    show("list", toast=operator.case > 1 and operator.chance(0.7))
    operator.point(f"#r{proposal}")
    show("client")
    operator.point("#next")
    show("terms")
    if operator.chance(0.08):
        operator.point("#history")
        show("history")
        operator.point("#close")
        show("terms")
    operator.point("#next")
    show("documents")
    branch = operator.decide("guarantor" if job == "Autônomo" and amount > MOST_UNSECURED else "review")
    operator.point(f"#to-{branch}")
    if branch == "guarantor":
        show("guarantor")
        operator.point("#next")
    show("review")
    operator.point("#next")
